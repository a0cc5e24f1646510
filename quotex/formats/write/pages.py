"""The self-contained HTML page. A user's text reaches it only as escaped JSON, or through autoescape."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from quotex.extraction.quotations import DOUBTFUL_BELOW
from quotex.extraction.results import Result
from quotex.formats.saved import columns
from quotex.formats.write.page_data import PageData
from quotex.formats.write.page_rows import Row
from quotex.formats.write.report import Report
from quotex.speakers.ranking import Ranked

if TYPE_CHECKING:
    from jinja2 import Environment


def archive_page(report: Report) -> Iterator[str]:
    """The page that explores a report, in parts."""
    data = PageData.of(report)
    filters = report.filters.described()
    about = {
        "fields": Row._fields,
        "speakers": data.speakers,
        "by": report.ranking.by,
        "filters": filters,
        "ofSpeakers": report.of_speakers,
        "passedPrefix": columns.PASSED,
    }
    template = _templates().get_template("page.html")
    return template.generate(
        title="Who is quoted" if report.of_speakers else "Who said what",
        lang=data.lang,
        ranking=report.ranking,
        filters=filters,
        data=data,
        about=about,
        articles=map(vars, data.articles),
        doubtful_below=DOUBTFUL_BELOW,
    )


def quotations_page(results: Iterable[Result]) -> Iterator[str]:
    """The page for plain results, whose speakers are yet to be grouped."""
    return archive_page(Report.of(results))


def speakers_page(ranking: Sequence[Ranked], footnote: str) -> Iterator[str]:
    """A ranking alone, as a table with no quotations behind it."""
    template = _templates().get_template("ranking.html")
    return template.generate(title="Who is quoted", lang="en", rows=ranking, footnote=footnote)


@cache
def _templates() -> "Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
