"""Where things live."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
MODELS = PACKAGE / "models"


def checkout() -> Path:
    """The source checkout, or the working directory where the package was installed from a wheel."""
    return PACKAGE.parent if (PACKAGE.parent / "setup.py").exists() else Path.cwd()


def build() -> Path:
    """The folder for everything that can be made again. `QUOTEX_BUILD` moves it."""
    return Path(os.environ.get("QUOTEX_BUILD") or checkout() / "build").resolve()
