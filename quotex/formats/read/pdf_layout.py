"""A PDF holds placed lines, not paragraphs. Find which lines are running text, and where paragraphs end."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from quotex.formats.read import wrapping

_MARGIN = 0.085  # of a page's height, at the top and the bottom
_PAGE_NUMBER = re.compile(
    r"\b(?:page|p[áa]gina|p[áa]g\.|p\.) ?\d+|\d+ ?(?:/|of|de) ?\d+$|^\d+ [|–—-]|[|–—-] \d+$", re.I
)
_ONLY_A_PAGE_NUMBER = re.compile(
    r"[–—\- ]*(?:(?:page|p[áa]gina|p[áa]g\.|p\.) ?)?\d{1,3}(?: ?(?:/|of|de) ?\d+)?[–—\- ]*", re.I
)
_NEIGHBOURS = 4  # lines to each side that show a column's width


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float  # in points, as are the rest
    top: float  # from the page's top edge down to the baseline
    size: float
    page_height: float


def running_text(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """The lines without page numbers, and without the headers and footers that pages repeat."""
    leading = _leading([line for page in pages for line in page])
    margins = [_in_margins(page, leading) for page in pages]
    repeats = Counter(key for margin in margins for key in set(map(_key, margin)))
    earlier: set[str] = set()  # a header may repeat the title
    kept = []
    for page, margin in zip(pages, margins, strict=True):
        furniture = {line for line in margin if repeats[_key(line)] > 1 or _repeats_title(line, earlier)}
        if len(page) > 1:
            outermost = (min(page, key=_height), max(page, key=_height))
            furniture.update(line for line in (*margin, *outermost) if _is_page_number(line))
        kept += [line for line in page if line not in furniture]
        earlier.update(line.text[:40] for line in page)
    return kept


def gaps(lines: Sequence[Line]) -> list[str]:
    """What stands after each line but the last: a space, a line break or a paragraph's end."""
    leading = _leading(lines)
    page_widths: Counter[int] = Counter()
    for line in lines:
        page_widths[line.page] = max(page_widths[line.page], len(line.text))
    found = []
    for index, (line, following) in enumerate(pairwise(lines)):
        near = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 2]
        wrapped = [len(one.text) for one, after in pairwise(near) if after.text[0].islower()]
        width = max(wrapped) if wrapped else max(page_widths[line.page], 70)
        found.append(_gap(line, following, leading, width))
    return found


def _gap(line: Line, following: Line, leading: float, width: int) -> str:
    drop = following.top - line.top
    is_below = following.page == line.page and drop > 0
    is_mid_sentence = following.text[0].islower() and not wrapping.ends_sentence(line.text)
    if is_mid_sentence:
        return " "
    if abs(following.size - line.size) > 0.1 * line.size:
        return "\n\n"
    if is_below and drop > 1.2 * leading * line.size:
        return "\n\n"
    if is_below and following.left - line.left > 0.8 * line.size and wrapping.ends_sentence(line.text):
        return "\n\n"  # an indented first line
    return wrapping.gap_after(line.text, following.text, width)


def _leading(lines: Sequence[Line]) -> float:
    """The usual distance between the lines of a paragraph, in font sizes."""
    distances = Counter(
        round((following.top - line.top) / line.size, 1)
        for line, following in pairwise(lines)
        if following.page == line.page and following.top > line.top and following.text[0].islower()
    )
    return distances.most_common(1)[0][0] if distances else 1.3


def _in_margins(page: Sequence[Line], leading: float) -> list[Line]:
    """The lines near the top or bottom edge that a wide gap sets apart from the others."""
    downward = sorted(page, key=_height)
    found = []
    for from_edge in (downward, downward[::-1]):
        for count, (line, inner) in enumerate(pairwise(from_edge[:5]), 1):
            if _distance_to_edge(line) > _MARGIN:
                break
            if abs(inner.top - line.top) > 1.3 * leading * inner.size:
                found += from_edge[:count]
    return found


def _is_page_number(line: Line) -> bool:
    return _distance_to_edge(line) < 2 * _MARGIN and bool(_ONLY_A_PAGE_NUMBER.fullmatch(line.text))


def _repeats_title(line: Line, earlier: set[str]) -> bool:
    return line.top < line.page_height / 2 and line.text[:40] in earlier


def _key(line: Line) -> tuple[str, int]:
    return _PAGE_NUMBER.sub("#", line.text), round(line.top)


def _height(line: Line) -> float:
    return line.top


def _distance_to_edge(line: Line) -> float:
    return min(line.top, line.page_height - line.top) / line.page_height
