"""Where an article came from: its title, outlet, date and address, and the links that are safe to offer."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from quotex.document import clean, folded
from quotex.formats.read.inputs import SUFFIXES
from quotex.speakers.splits import DATE_COLUMNS

_USUAL_COLUMNS = {
    "title": ("title", "headline", "titulo", "manchete"),
    "outlet": ("outlet", "publication", "newspaper", "source", "veiculo", "jornal", "fonte", "site"),
    "date": DATE_COLUMNS,
    "url": ("url", "link", "address", "endereco", "permalink", "web_url", "source_url", "source", "fonte"),
}
_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+\S*", re.IGNORECASE)
_URL_PUNCTUATION = "%/:?#@!$&'()*+,;=~"


def citation(extra: Mapping[str, Any]) -> dict[str, str]:
    """Whichever of `title`, `outlet`, `date` and `url` an article's columns give, under a usual name."""
    cells = {folded(name): clean(str(cell)) for name, cell in extra.items() if isinstance(cell, str | int)}
    found = {}
    for part, names in _USUAL_COLUMNS.items():
        values = [cells[name] for name in names if cells.get(name)]
        if part == "url":
            values = [address for address in map(web_address, values) if address]
        if values:
            found[part] = values[0]
    return found


def web_address(text: str) -> str | None:
    """The text as a link, if it is wholly an http or https address. Other schemes can run programs."""
    address = text.strip()
    if not _WEB_ADDRESS.fullmatch(address):
        return None
    return quote(address, safe=_URL_PUNCTUATION, errors="replace")


def file_address(document: str) -> str | None:
    """A link to the file that a document is named after, if it is on this computer and of a kind that quotex reads."""
    path = Path(document)
    is_on_network = document.replace("\\", "/").startswith("//")
    if is_on_network or path.suffix.lower() not in SUFFIXES:
        return None
    try:
        return path.absolute().as_uri() if path.is_file() else None
    except OSError:  # an id need not be a possible name for a file
        return None
