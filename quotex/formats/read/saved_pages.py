"""Saved web pages. trafilatura finds the article, in a page that was first simplified so that it drops no word."""

import datetime
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from quotex.extraction.articles import Article
from quotex.extraction.interface import LONGEST, check_length
from quotex.formats.read import encoding, markup, typography
from quotex.formats.read.sources import Source, converted, reading_as
from quotex.support.errors import QuotexError

_LONGEST_PAGE = 20 * LONGEST  # a page is mostly markup, and may hold its pictures
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url:\s*)(https?://\S+)")
_DATE_NAMES = frozenset(
    "article:published_time og:published_time datepublished date pubdate publishdate publish-date publish_date "
    "publication_date dc.date dc.date.issued dcterms.date dcterms.issued parsely-pub-date sailthru.date".split()
)
_DATE_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_SHORT = 250  # characters, below which trafilatura does not trust its own result
_PARAGRAPHS = ("p", "li", "dd", "dt", "td", "th", "blockquote", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6")
_FOUND_BLOCKS = {"head": "p", "item": "p", "cell": "p", "quote": "p", "code": "pre", "lb": "br"}  # trafilatura's tags


def read(source: Source) -> Iterator[Article]:
    page = encoding.read_whole(source, _LONGEST_PAGE + 1)
    if len(page) > _LONGEST_PAGE:
        raise QuotexError(f"the page is longer than the limit of {_LONGEST_PAGE:,} characters; save its text instead")
    if not page.strip():
        yield Article(source.name, page)
        return
    with reading_as("web page"):
        text, columns = _article(page)
    if not text:
        raise QuotexError("no article was found in the page; save its text instead")
    check_length(len(text))
    yield converted(source.name, text, columns)


def _article(page: str) -> tuple[str, dict[str, str | None]]:
    """The article's text, and its title, address and date."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is never used, asks for more packages
        import trafilatura

    root = markup.parse(page)
    about = trafilatura.extract_metadata(root, extensive=False)
    saved_from = _SAVED_FROM.search(page[:2000])
    url = about.url or (saved_from[1] if saved_from else None)
    columns = {"title": about.title, "url": url, "date": _stated_date(root)}

    _simplify(root)
    found: Any = trafilatura.bare_extraction(root, include_comments=False)
    text = _text(found.body) if found else ""
    if len(text) < _SHORT:
        text = _short_article(root) or text
    return text, columns


def _stated_date(root: Any) -> str | None:
    """The day of publication that the markup states. trafilatura would also take one that the article mentions."""
    stated = [meta.get("content", "") for meta in root.iter("meta") if _DATE_NAMES & set(map(str.lower, meta.values()))]
    for script in root.xpath("//script[@type='application/ld+json']/text()"):
        stated += _DATE_PUBLISHED.findall(script)
    stated += root.xpath("//*[@itemprop='datePublished']/@datetime")
    stated += root.xpath("(//article//time[@datetime])[1]/@datetime" if root.xpath("//article") else "//time/@datetime")
    for value in stated:
        with suppress(ValueError):
            return datetime.date.fromisoformat(value.strip()[:10].replace("/", "-")).isoformat()
    return None


def _short_article(root: Any) -> str | None:
    """Where it finds little, trafilatura runs all the page's words together. A short page is better read as it is."""
    for tag in ("article", "main", "body"):
        containers = root.findall(f".//{tag}")
        text = markup.shown(containers[0]) if len(containers) == 1 else ""
        if 0 < len(text) < 2 * _SHORT:
            return typography.joined(text.split("\n"))
    return None


def _simplify(root: Any) -> None:
    for element in root.xpath("body//*"):
        if markup.is_unseen(element) and element.tag not in ("script", "noscript") and not _holds_article(element):
            element.drop_tree()
    for menu in root.xpath("//nav[not(.//article or .//main)]"):
        menu.drop_tree()
    markup.drop_pull_quotes(root)
    for figure in root.xpath("//p//figure[not(.//figcaption or .//blockquote)]"):
        figure.tag = "span"
    for element in root.xpath("//figure | //article//aside[.//blockquote] | //article//*[self::div or self::aside]"):
        if element.tag == "figure" or markup.is_pull_quote(element) or element.find("blockquote") is not None:
            element.tag = "div"
            element.attrib.clear()
    for element in root.xpath("//figcaption | //blockquote/footer"):
        element.tag = "div" if _has_blocks(element) else "p"
        element.attrib.clear()
    for element in root.xpath("body//*"):
        if element.tag in _PARAGRAPHS or (element.tag == "div" and _has_own_words(element)):
            _flatten(element)


def _holds_article(element: Any) -> bool:
    """Pages hide their article until a script shows it, and are saved so."""
    return element.tag in ("article", "main") or bool(element.xpath(".//article | .//main | self::*[count(.//p) > 2]"))


def _flatten(paragraph: Any) -> None:
    """Turn inline elements into plain words. Links stay, because their share tells a menu from an article."""
    if markup.is_pull_quote(paragraph):
        paragraph.attrib.clear()
    for child in list(paragraph):
        if child.tag in markup.BLOCKS or child.tag in ("br", "script", "noscript") or _has_blocks(child):
            continue
        if child.find(".//br") is not None or child.find(".//a") is not None:
            _flatten(child)
            markup.put_marks(child)
            if child.tag != "a":
                child.drop_tag()
            continue
        words = markup.words(child)
        child.clear(keep_tail=True)
        child.text = words
        if child.tag == "a" and not _has_own_words(paragraph):
            child.set("href", "#")
        else:
            child.drop_tag()


def _has_blocks(element: Any) -> bool:
    return any(inner.tag in markup.BLOCKS for inner in element.iterdescendants())


def _has_own_words(element: Any) -> bool:
    """Whether it has a few words outside its children, as a sentence has and a menu has not."""
    own = " ".join(element.xpath("text()"))
    return len(re.findall(r"\w+", own)) >= 3 or bool(re.search(r'[“”"«»]', own))


def _text(body: Any) -> str:
    for element in body.iter():
        element.tag = _FOUND_BLOCKS.get(element.tag, element.tag)
    return typography.joined(markup.shown(body).split("\n"))
