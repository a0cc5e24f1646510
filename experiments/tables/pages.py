"""Fill the HTML templates. Whatever is put into one is escaped, unless the template says otherwise."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape


def rendered(template: str, **values: object) -> str:
    """The text of one of `templates/`, filled with the values."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["with_code"] = _with_code
    environment.filters["with_ids_of"] = _with_ids_of
    return environment


def _with_code(text: str) -> Markup:
    """Notes are written for Markdown too, where backticks mark a command."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _with_ids_of(svg: str, address: str) -> Markup:
    """Charts give their marks the same ids, and a page may hold an id once."""
    return Markup(re.sub(r'( id="|href="#)', rf"\g<1>{escape(address)}-", svg))
