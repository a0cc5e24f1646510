"""Remake page.png with `python -m docs.images.remake`. It needs chromium, Playwright and Pillow."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import quotex
from tests.browser import OFFLINE

HERE = Path(__file__).resolve().parent
ARTICLES = HERE.parents[1] / "examples" / "articles.csv"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "page.html"
        quotex.extract_archive([ARTICLES], lang="en").write(path)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 728})
        page.goto(path.as_uri())
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # With 256 colours, the file is less than half the size.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(HERE / "page.png", optimize=True)


if __name__ == "__main__":
    main()
