"""Self-contained HTML pages. All that comes from a user's files is escaped."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise

from quotex.document import clean
from quotex.extraction.quotations import Quotation
from quotex.extraction.results import Result
from quotex.speakers.index import Ranked

_HUES = (205, 35, 130, 310, 60, 0, 170, 260)
_CHARTED = 40
_STYLE = """
body { font: 17px/1.6 Georgia, serif; color: #222; background: #fff; max-width: 48rem; margin: 0 auto; padding: 1rem }
h1, h2, .key, table, .note { font-family: system-ui, sans-serif }
h2 { font-size: 1.05rem; margin-top: 2.5rem; border-top: 1px solid #ccc; padding-top: 1rem; overflow-wrap: anywhere }
.text { white-space: pre-wrap; overflow-wrap: anywhere }
.key, .note, table { font-size: 14px }
.key span { display: inline-block; padding: 0 .5rem; margin: 0 .3rem .3rem 0; border-radius: .3rem }
.direct { background: hsl(var(--h) var(--s, 85%) 82%) }
.indirect { background: hsl(var(--h) var(--s, 85%) 94%); border-bottom: 1px dotted hsl(var(--h) var(--s, 70%) 35%) }
.speaker { font-weight: bold; color: hsl(var(--h) var(--s, 80%) 27%) }
table { border-collapse: collapse; width: 100% }
th, td { padding: .25rem .4rem; text-align: right; border-bottom: 1px solid #eee }
th:first-child, td:first-child { text-align: left }
td:last-child { width: 30% }
.bar { background: #1f6fb2; height: 1rem }
"""


def quotations_page(results: Iterable[Result]) -> Iterator[str]:
    yield _opening("Who said what")
    yield '<p class="note">Each speaker has a colour: strong for direct quotations, and pale for reported speech.</p>\n'
    for result in results:
        names = dict.fromkeys(filter(None, map(_who, result.quotations)))
        styles = {
            name: f"--h:{_HUES[number % len(_HUES)] + 17 * (number // len(_HUES))}" for number, name in enumerate(names)
        }
        styles |= {"": "--h:0;--s:0%"} if not all(map(_who, result.quotations)) else {}
        key = "".join(
            f'<span class="direct" style="{style}">{escape(name or "no speaker found")}</span>'
            for name, style in styles.items()
        )
        yield f'<h2>{escape(str(result.article.id))}</h2>\n<p class="key">{key or "No quotations."}</p>\n'
        yield f'<div class="text">{"".join(_marked(result, styles))}</div>\n'
    yield "</html>\n"


def speakers_page(ranking: Sequence[Ranked], footnote: str) -> Iterator[str]:
    yield _opening("Who is quoted")
    yield "<table><tr><th>Speaker</th><th>Quotations</th><th>Words</th><th>Articles</th><th></th></tr>\n"
    for place, row in enumerate(ranking):
        also = f"<br><small>also {escape(', '.join(row.also_written))}</small>" if row.also_written else ""
        bar = f'<div class="bar" style="width:{100 * row.quotations / ranking[0].quotations:.1f}%"></div>' * (
            place < _CHARTED
        )
        cells = (escape(row.name) + also, row.quotations, row.words, row.articles, bar)
        yield "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"
    yield f'</table>\n<p class="note">{escape(footnote)}</p></html>\n'


def _opening(title: str) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    return f'<!doctype html>\n<html lang="en">{head}<title>{title}</title><style>{_STYLE}</style>\n<h1>{title}</h1>\n'


def _who(quotation: Quotation) -> str:
    return clean(quotation.speaker.name or quotation.speaker.text) if quotation.speaker else ""


def _marked(result: Result, styles: dict[str, str]) -> Iterator[str]:
    """Spans may nest or cross, so the text is cut wherever one begins or ends, and the latest to begin shows."""
    text = result.article.text
    spans = [(q.start, q.end, q.kind, q) for q in result.quotations]
    spans += [(q.speaker.start, q.speaker.end, "speaker", q) for q in result.quotations if q.speaker]
    waiting = sorted(spans, key=lambda span: (span[0], -span[1]), reverse=True)
    active: list[tuple[int, int, str, Quotation]] = []
    for start, end in pairwise(sorted({0, len(text), *(edge for span in spans for edge in span[:2])})):
        while waiting and waiting[-1][0] <= start:
            active.append(waiting.pop())
        if active := [span for span in active if span[1] > start]:
            *_, kind, quotation = active[-1]
            sure = (
                "" if quotation.confidence is None or kind == "speaker" else f", confidence {quotation.confidence:.2f}"
            )
            title = escape((_who(quotation) or "no speaker found") + sure)
            style = styles[_who(quotation)]
            yield f'<span class="{kind}" style="{style}" title="{title}">{escape(text[start:end])}</span>'
        else:
            yield escape(text[start:end])
