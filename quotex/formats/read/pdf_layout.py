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
_USUAL_WIDTH = 70  # characters
_NEIGHBOURS = 4  # lines to each side that show a column's width and spacing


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
    is_marked = [
        _starts_paragraph(line, following, _leading(_near(lines, index), leading))
        for index, (line, following) in enumerate(pairwise(lines))
    ]
    # A heading does not show how the document parts its paragraphs, but a sentence's end does.
    marks_paragraphs = any(
        mark and wrapping.ends_sentence(line.text) for mark, line in zip(is_marked, lines, strict=False)
    )
    found = []
    for index, (line, following) in enumerate(pairwise(lines)):
        if is_marked[index]:
            found.append("\n\n")
            continue
        wrapped = [len(one.text) for one, after in pairwise(_near(lines, index)) if after.text[0].islower()]
        width = max(wrapped) if wrapped else max(page_widths[line.page], _USUAL_WIDTH)
        may_end_paragraph = not (marks_paragraphs and _is_below(line, following))
        found.append(wrapping.gap_after(line.text, following.text, width, may_end_paragraph))
    return found


def _near(lines: Sequence[Line], index: int) -> Sequence[Line]:
    return lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 2]


def _starts_paragraph(line: Line, following: Line, leading: float) -> bool:
    """Whether another size, a space or an indent sets the following line apart."""
    ends_sentence = wrapping.ends_sentence(line.text)
    if following.text[0].islower() and not ends_sentence:
        return False
    if abs(following.size - line.size) > 0.1 * line.size:
        return True
    is_spaced = following.top - line.top > 1.2 * leading * line.size
    is_indented = ends_sentence and following.left - line.left > 0.8 * line.size
    return _is_below(line, following) and (is_spaced or is_indented)


def _is_below(line: Line, following: Line) -> bool:
    """False where a new page or column begins."""
    return following.page == line.page and following.top > line.top


def _leading(lines: Sequence[Line], default: float = 1.3) -> float:
    """The usual distance between the lines of a paragraph, in font sizes."""
    distances = Counter(
        round((following.top - line.top) / line.size, 1)
        for line, following in pairwise(lines)
        if _is_below(line, following) and following.text[0].islower()
    )
    return distances.most_common(1)[0][0] if distances else default


def _in_margins(page: Sequence[Line], leading: float) -> list[Line]:
    """The lines near the top or bottom edge that a wide gap or a smaller size sets apart from the others."""
    downward = sorted(page, key=_height)
    found = []
    for from_edge in (downward, downward[::-1]):
        for count, (line, inner) in enumerate(pairwise(from_edge[:5]), 1):
            if _distance_to_edge(line) > _MARGIN:
                break
            if abs(inner.top - line.top) > 1.3 * leading * inner.size or line.size < 0.9 * inner.size:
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
