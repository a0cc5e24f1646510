"""RTF files. striprtf gives the characters, after the file is rewritten so that it reads as a word processor shows it.

Left alone, the library keeps deleted and hidden text, adds each link's address, and drops text boxes and footnotes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from quotex.extraction.articles import Article
from quotex.formats.read import encoding, nexis, typography
from quotex.formats.read.sources import Source, reading_as
from quotex.support.errors import QuotexError

_TOKEN = re.compile(rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d+)? ?|\\'[0-9a-fA-F]{2}|\\\r\n|\\.|[{}]|[^\\{}]+", re.S)
_PARAGRAPH_ENDS = {b"par", b"cell", b"nestcell", b"row", b"sect", b"page"}
_BREAK = rb"\par\par "
_HIDING = {b"v", b"deleted", b"mvf"}  # hidden, deleted and moved-away text
_POSITIONS = {b"super": typography.raised, b"sub": typography.lowered}
_STATE_WORDS = {b"f", b"uc"}  # which outlast hidden text
_CODE_PAGES = {b"\\mac": "mac_roman", b"\\ansicpg10000": "mac_roman", b"\\pca": "cp850", b"\\pc": "cp437"}


@dataclass(frozen=True)
class _Group:
    out: list[bytes]  # where its tokens go
    hidden_by: frozenset[bytes] = frozenset()
    position: bytes | None = None
    is_ignored: bool = False


def read(source: Source) -> Iterator[Article]:
    from striprtf.striprtf import rtf_to_text

    data = source.path.read_bytes().removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.startswith(b"{\\rtf"):
        raise QuotexError("it is not an RTF document; give it the right suffix, or give --input-format")
    code_page = next((name for word, name in _CODE_PAGES.items() if word in data[:40]), "cp1252")
    rewritten = _Rewriter().rewrite(data.replace(b"\\ansicpg10000", b"", 1))
    with reading_as("RTF document"):
        # RTF is ASCII with escapes, but some programs write accents as they are.
        text = rtf_to_text(rewritten.decode(encoding.choose(source, rewritten)), code_page)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji is written in two halves
    yield from nexis.documents(source, typography.joined(text.split("\n\n")))


class _Rewriter:
    def __init__(self) -> None:
        self.body: list[bytes] = []
        self.boxes: list[bytes] = []  # they follow the paragraph that they are anchored in
        self.notes: list[bytes] = []
        self.groups = [_Group(self.body)]

    def rewrite(self, data: bytes) -> bytes:
        position = 0
        while token := _TOKEN.match(data, position):
            position = token.end()
            if token["word"] == b"bin":
                position += abs(int(token["number"] or 0))
            elif token[0] == b"{":
                self.groups[-1].out.append(b"{")
                self.groups.append(self.groups[-1])
            elif token[0] != b"}":
                self._add(token)
            elif len(self.groups) > 2:
                self._close()
            else:
                return b"".join([*self.body, _BREAK, *self.boxes, *self.notes, b"}"])
        raise QuotexError("the RTF document is cut short; save or fetch it again")

    def _close(self) -> None:
        closed = self.groups.pop()
        if closed.out is not self.groups[-1].out:
            closed.out.append(b"}" + _BREAK)
        self.groups[-1].out.append(b"}")

    def _add(self, token: re.Match[bytes]) -> None:
        word = token["word"]
        if word and self._changes_group(word, is_on=token["number"] != b"0"):
            return
        group = self.groups[-1]
        if group.is_ignored or (group.hidden_by and word not in _STATE_WORDS):
            return
        if word in _PARAGRAPH_ENDS or token[0] in (b"\\\n", b"\\\r", b"\\\r\n"):
            group.out.append(_BREAK)
            if group.out is self.body:
                self.body.extend(self.boxes)
                self.boxes.clear()
        elif group.position and token[0].isascii() and not token[0].startswith(b"\\"):
            group.out.append(_escaped(_POSITIONS[group.position](token[0].decode())))
        elif word and not token[0].endswith(b" "):
            group.out.append(token[0] + b" ")  # so that it cannot run into text from which it was parted
        else:
            group.out.append(token[0])

    def _changes_group(self, word: bytes, is_on: bool) -> bool:
        """Apply a control word that decides how the group's text is shown, and say whether it was one."""
        group = self.groups[-1]
        if word in (b"shptxt", b"footnote") and not group.is_ignored and not group.hidden_by:
            group = _Group(self.boxes if word == b"shptxt" else self.notes)
            group.out.append(b"{")
        elif word in (b"pict", b"fldinst", b"listtext", b"shprslt") or word.startswith((b"header", b"footer")):
            is_setting = word in (b"headery", b"footery")
            group = group if is_setting else replace(group, is_ignored=True)
        elif word in _HIDING:
            group = replace(group, hidden_by=group.hidden_by | {word} if is_on else group.hidden_by - {word})
        elif word in _POSITIONS or word == b"nosupersub":
            group = replace(group, position=word if is_on and word in _POSITIONS else None)
        elif word == b"plain":
            group = replace(group, hidden_by=frozenset(), position=None)
        else:
            return False
        self.groups[-1] = group
        return True


def _escaped(text: str) -> bytes:
    if text.isascii():
        return text.encode()
    characters = (character if character.isascii() else f"\\u{ord(character)} " for character in text)
    return f"{{\\uc0 {''.join(characters)}}}".encode()
