"""The words of HTML, as a browser shows them."""

import html
import re
from collections.abc import Container
from typing import Any

from quotex.document import folded
from quotex.formats.read import typography
from quotex.support.errors import QuotexError

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre section summary table "
    "tbody td tfoot th thead tr ul".split()
)
UNSEEN = frozenset("audio canvas datalist head iframe noscript rp script select style svg template title video".split())
_INLINE = "a abbr b big cite code del em font i ins label mark q s small span strong sub sup time u".split()
_NAMES = "|".join([*BLOCKS, *UNSEEN, *_INLINE])
# An opening tag alone counts only if it needs no end or has attributes, so that "choose <a> or <b>" stays text.
_TAG = re.compile(rf"</(?:{_NAMES})\s*>|<(?:p|br|hr|li)\s*/?>|<(?:{_NAMES}|br|img)\s+[\w:-]+\s*=[^<>]*>", re.I)
_ENTITY = re.compile(r"&#?\w{2,8};")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "screen-reader-text"}
_PULL_QUOTE = re.compile(r"pull-?_?quote|\bolho\b", re.I)
_QUOTED = re.compile(r"[“\"«]([^“”\"«»]+)[”\"»]")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CREDIT_WORDS = 8
_PARAGRAPH = "\u2029"


def has_tags(text: str) -> bool:
    return bool(_TAG.search(text))


def has_entities(text: str) -> bool:
    return any(html.unescape(entity) != entity for entity in _ENTITY.findall(text))


def parse(text: str) -> Any:
    """The tree of a page or a fragment."""
    import lxml.etree
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    text = _NOT_IN_XML.sub(" ", text)
    text = re.sub(r"</(html|body)\s*>", "", text, flags=re.I)  # a browser reads on after these, and lxml does not
    try:
        root = lxml.html.document_fromstring(text.encode(), parser)
    except lxml.etree.LxmlError as error:
        raise QuotexError(f"its HTML cannot be read ({error})") from None
    if any(problem.level_name == "FATAL" for problem in parser.error_log):
        raise QuotexError(f"its HTML cannot be read to the end ({parser.error_log.last_error.message.strip()})")
    return root


def cell_text(text: str) -> str:
    """The words of a cell that has tags."""
    if not re.search(r"<(p|div|br)\b", text, re.I):
        text = re.sub(r"\n\s*\n", "<p>", text)  # publishing systems store paragraphs so, and add the tags later
    root = parse(text)
    drop_pull_quotes(root)
    return shown(root)


def shown(element: Any) -> str:
    """The element's words, with an empty line between blocks."""
    text = re.sub(" {2,}", " ", words(element))
    return typography.joined(re.split(rf"{_PARAGRAPH}|\n ?\n", text))


def is_unseen(element: Any) -> bool:
    if element.tag in UNSEEN or element.get("hidden") is not None:
        return True
    is_for_screen_readers = not _FOR_SCREEN_READERS.isdisjoint(element.get("class", "").split())
    return is_for_screen_readers or bool(_NOT_DISPLAYED.search(element.get("style", "")))


def put_marks(element: Any) -> None:
    """Write out the marks that a browser draws around a `q`, before its tag is dropped."""
    if element.tag != "q":
        return
    opening, closing = _marks(element)
    element.text = opening + (element.text or "")
    element.tail = closing + (element.tail or "")


def is_pull_quote(element: Any) -> bool:
    return bool(_PULL_QUOTE.search(element.get("class", "")))


def drop_pull_quotes(root: Any) -> None:
    """Remove each displayed quotation whose words also stand in the running text."""
    displayed = [element for element in root.iterdescendants() if _is_displayed(element)]
    if not displayed:
        return
    left_out = {*displayed, *root.iter("h1")}  # a headline may be all that repeats a real quotation
    running = f" {folded(words(root, left_out))} "
    for element in displayed:
        if all(" " in part and f" {part} " in running for part in _main_parts(element)):  # one word proves nothing
            element.drop_tree()


def _is_displayed(element: Any) -> bool:
    if element.tag == "figure":
        return element.find(".//blockquote") is not None
    return element.tag in ("blockquote", "aside") or (element.tag in BLOCKS and is_pull_quote(element))


def _main_parts(element: Any) -> list[str]:
    """What a repeat must share with the running text. A short credit may differ."""
    paragraphs = shown(element).split("\n\n")
    is_marked = any(is_pull_quote(inner) or inner.tag == "aside" for inner in element.iter())
    quoted = _QUOTED.findall("\n".join(paragraphs))
    if is_marked and quoted:
        return [folded(part) for part in quoted]
    return [folded(part) for part in paragraphs if part is paragraphs[0] or len(part.split()) > _CREDIT_WORDS]


def words(root: Any, left_out: Container[Any] = ()) -> str:
    """The element's words with their spaces. It walks without recursion, because unclosed tags nest deeply."""
    from lxml.etree import iterwalk

    walk = iterwalk(root, events=("start", "end"))
    pieces: list[list[str]] = [[]]  # for each element that is open, its words so far
    for event, element in walk:
        is_skipped = element is not root and (element in left_out or is_unseen(element))
        if event == "start":
            pieces.append([_spaced(element.text, element)])
            if is_skipped:
                walk.skip_subtree()
            continue
        inner = "".join(pieces.pop())
        if not is_skipped:
            pieces[-1].append(_with_effect(element, inner))
        if element is not root:
            pieces[-1].append(_spaced(element.tail, element.getparent()))
    return "".join(pieces[0])


def _with_effect(element: Any, inner: str) -> str:
    if element.tag in BLOCKS:
        return _PARAGRAPH + inner + _PARAGRAPH
    if element.tag == "br":
        return "\n"
    if element.tag == "sup":
        return typography.raised(inner)
    if element.tag == "sub":
        return typography.lowered(inner)
    if element.tag == "q":
        opening, closing = _marks(element)
        return opening + inner + closing
    return inner


def _marks(quotation: Any) -> tuple[str, str]:
    depth = len(list(quotation.iterancestors("q")))
    return ("‘", "’") if depth % 2 else ("“", "”")


def _spaced(text: str | None, parent: Any) -> str:
    if parent.tag == "pre":
        return text or ""
    return _SPACE.sub(" ", text or "")
