"""The published report, in a browser."""

import re

import pytest

from experiments.runs import layout
from experiments.tables import report
from experiments.tables.table import Table
from tests.browser import LAPTOP, PHONE, browser, overflows, visit  # noqa: F401

REPORT = layout.published() / "report.html"
A4_WIDTH = 703  # pixels, inside the page's margins


@pytest.mark.parametrize("width", [PHONE, LAPTOP])
def test_every_link_lands_and_nothing_overflows(visit, width):
    page = visit(REPORT, width)
    astray = page.evaluate("""() => [...document.querySelectorAll('nav a, .jump a')].filter(link => {
        link.click()
        const top = document.querySelector(':target')?.getBoundingClientRect().top
        return location.hash !== link.hash || !(top > -2 && top < innerHeight - 40)
    }).map(link => link.hash)""")
    assert astray == []
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert not overflows(page)


def test_the_verdicts_and_the_gap_come_first_and_every_table_is_in_the_contents_in_the_thesis_s_order(visit):
    page = visit(REPORT)
    addresses = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(addresses) == len(set(addresses))
    blocks = page.evaluate("[...document.querySelectorAll('section, nav')].map(element => element.id)")
    assert blocks[:4] == ["folhaquotes-verdict", "folhaquotes-gap", "terms", "contents"]
    listed = page.evaluate("[...document.querySelectorAll('nav li a')].map(link => link.hash.slice(1))")
    assert listed == blocks[:2] + blocks[4:]
    headings = sum(path.read_text(encoding="utf-8").count("\n## ") for path in REPORT.parent.glob("*/tables.md"))
    assert len(listed) == headings
    numbers = [tuple(map(int, found)) for found in re.findall(r"table-(\d+)\.(\d+)", " ".join(listed))]
    assert numbers == sorted(numbers) and len(numbers) == 16


def test_on_a_phone_a_swiped_table_keeps_its_names_and_charts_can_be_read(visit):
    page = visit(REPORT, PHONE, touch=True)
    page.locator("nav a", has_text="Table 5.11").tap()
    box = page.locator('[id="folhaquotes-table-5.11"] .scroll')
    box.evaluate("box => box.scrollTo(box.scrollWidth, box.scrollHeight)")
    assert box.evaluate("box => box.scrollLeft > 300 && box.scrollTop > 300")
    frame = box.bounding_box()
    assert box.locator("thead th").last.bounding_box()["y"] == pytest.approx(frame["y"], abs=2)
    name = box.locator("tbody th").last.bounding_box()
    assert name["x"] == pytest.approx(frame["x"], abs=2) and name["width"] < frame["width"] / 2
    smallest = page.evaluate("""() => Math.min(...[...document.querySelectorAll('svg text')].map(text => {
        const {a, b} = text.getScreenCTM()
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b)
    }))""")
    assert 11 <= smallest < 20
    cut = page.evaluate("""() => [...document.querySelectorAll('svg text')].filter(text => {
        const inner = text.getBoundingClientRect(), outer = text.ownerSVGElement.getBoundingClientRect()
        return inner.left < outer.left - 1 || inner.right > outer.right + 1
    }).map(text => text.textContent)""")
    assert cut == []


def test_the_keyboard_scrolls_a_wide_table(visit):
    page = visit(REPORT, PHONE)
    page.locator("nav a", has_text="Table 5.11").press("Enter")
    page.keyboard.press("Tab")  # the heading's own link
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert page.evaluate("document.activeElement.closest('section').id") == "folhaquotes-table-5.11"


def test_in_print_every_column_fits_a4(visit):
    page = visit(REPORT, A4_WIDTH)
    page.emulate_media(media="print")
    wrong = page.evaluate("""() => [...document.querySelectorAll('table, th')].filter(element =>
        element.getBoundingClientRect().right > innerWidth || getComputedStyle(element).position !== 'static'
    ).map(element => element.closest('section').id)""")
    assert wrong == []


def test_a_table_s_text_stays_text(visit, tmp_path):
    odd = "<img src=x> & `make`"
    table = Table("Odd", odd, (odd,), [[odd]], odd, summary=odd)
    (tmp_path / "page.html").write_text(report.report({odd: [table]}), encoding="utf-8")
    page = visit(tmp_path / "page.html")
    assert page.locator("img").count() == 0
    assert page.locator("tbody th").inner_text() == "<img src=x> & make"
