"""DOCX files: the text as Word shows it with all changes accepted, tables, text boxes and notes included."""

from collections.abc import Iterator
from typing import Any

from quotex.extraction.articles import Article
from quotex.formats.read import archives, nexis, typography
from quotex.formats.read.sources import Source, reading_as

# Elements are known by their local names, which Strict Open XML shares with the usual form.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}  # a Fallback repeats a text box for older programs
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def read(source: Source) -> Iterator[Article]:
    from docx.opc.package import OpcPackage
    from docx.oxml import parse_xml

    with source.path.open("rb") as file, reading_as("DOCX document"):
        archives.check_size(source)
        (main,) = _related(OpcPackage.open(file), "officeDocument")
        parts = [main, *_related(main, "footnotes"), *_related(main, "endnotes")]
        text = typography.joined(paragraph for part in parts for paragraph in _paragraphs(parse_xml(part.blob)))
        has_embedded_text = bool(_related(main, "aFChunk"))
    if has_embedded_text:
        source.warn("a part of it is embedded in another format, and was not read; open it in Word and save it again")
    elif not text:
        source.warn("it has no text; if it holds scanned pages, they need OCR")
    yield from nexis.documents(source, text)


def _related(owner: Any, kind: str) -> list[Any]:
    return [link.target_part for link in owner.rels.values() if link.reltype.endswith(f"/{kind}")]


def _paragraphs(container: Any) -> Iterator[str]:
    """A text box follows the paragraph that it is anchored in."""
    unfinished = ""
    for child in container:
        if _name(child) in _UNSEEN or _is_deleted(child, "trPr"):
            continue
        if _name(child) != "p":
            yield from _paragraphs(child)
            continue
        boxes: list[Any] = []
        unfinished += _words(child, boxes)
        if not _is_deleted(child, "pPr/{*}rPr"):  # with its mark deleted, a paragraph runs into the next
            yield unfinished
            unfinished = ""
        for box in boxes:
            yield from _paragraphs(box)
    yield unfinished


def _words(element: Any, boxes: list[Any]) -> str:
    """The words inside a paragraph. Its text boxes are added to `boxes`."""
    name = _name(element)
    if name in _UNSEEN or _run_property(element, "vanish") not in (None, *_OFF):
        return ""
    if name == "txbxContent":
        boxes.append(element)
        return ""
    if name == "t":
        return element.text or ""
    if name in _CHARACTERS:
        return _CHARACTERS[name]
    words = "".join(_words(child, boxes) for child in element)
    position = _run_property(element, "vertAlign")
    if position == "superscript":
        return typography.raised(words)
    return typography.lowered(words) if position == "subscript" else words


def _run_property(run: Any, name: str) -> str | None:
    """Its value, which is "" where it is only switched on, or None where the run lacks it."""
    found = run.find(f"{{*}}rPr/{{*}}{name}") if _name(run) == "r" else None
    return None if found is None else next(iter(found.attrib.values()), "")


def _is_deleted(element: Any, properties: str) -> bool:
    return any(element.find(f"{{*}}{properties}/{{*}}{change}") is not None for change in ("del", "moveFrom"))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
