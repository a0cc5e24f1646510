"""The thesis's data figures. Each has its plotted values as rows."""

from collections import Counter
from collections.abc import Iterator, Mapping

from experiments.tables import charts
from experiments.tables.source import RunSet
from experiments.tables.table import Table

_NEAR = 20  # candidates on each side of a quotation that have a bar each
_NOTE = "Regenerated on the training set. The thesis gives this as an image only; for its text's numbers, see Prose."


def figures(source: RunSet) -> Iterator[Table]:
    """Figures 3.1 to 3.5, 4.17 and 4.19."""
    reason = "cannot be run: the categories are those of Globocom, the unlabelled collection, which cannot be had"
    yield Table("Figure 3.1", "News categories", ("Status",), [[reason]])
    histograms = {name: dict(pairs) for name, pairs in source.statistics()["histograms"].items()}

    def table(number: str, name: str, counted: str, rows: Mapping[str, int], chart: str, note: str = "") -> Table:
        cells = [[label, str(count)] for label, count in rows.items()]
        title = f"{name.capitalize()}, on {source.title}"
        return Table(f"Figure {number}", title, (name, counted), cells, f"{note} {_NOTE}".strip(), chart)

    for number, name, counted, width in (
        ("3.2", "document length", "documents", 100),
        ("3.3", "quotation length", "quotations", 5),
    ):
        bins = _ranges(histograms[name], width)
        chart = charts.columns({f"{low}-{high}": n for (low, high), n in bins.items()}, f"{name}, in tokens", counted)
        yield table(number, name, counted, {f"{low} to {high} tokens": n for (low, high), n in bins.items()}, chart)

    authors = _each_distance(histograms["author distance"])
    chart = charts.distances(authors, "author distance, in mentions", "quotations")
    note = "Distances count mentions: -1 is the nearest before the quotation, and +1 the nearest after it."
    yield table("3.4", "author distance", "quotations", _signed(authors), chart, note)

    types = histograms["mention type"]
    yield table("3.5", "mention type", "mentions", types, charts.columns(types, "mention type", "mentions"))

    name = "distance in candidates"
    near = {steps: count for steps, count in _each_distance(histograms[name]).items() if abs(steps) <= _NEAR}
    before = sum(count for steps, count in histograms[name].items() if steps < -_NEAR)
    after = sum(count for steps, count in histograms[name].items() if steps > _NEAR)
    rows = {f"-{_NEAR + 1} or less": before, **_signed(near), f"+{_NEAR + 1} or more": after}
    note = f"The chart leaves out the {before} mentions further before a quotation, and the {after} further after it."
    yield table("4.17", name, "mentions", rows, charts.distances(near, name, "mentions"), note)

    frequencies = histograms["bigram frequency"]
    rows = {str(times): frequencies.get(times, 0) for times in range(1, max(frequencies, default=0) + 1)}
    yield table("4.19", "bigram frequency", "bigrams", rows, charts.columns(rows, "times seen", "bigrams"))


def _ranges(lengths: Mapping[int, int], width: int) -> dict[tuple[int, int], int]:
    """The count in each range of lengths, by its lowest and highest. Nothing has length 0."""
    bins: Counter[int] = Counter()
    for length, count in lengths.items():
        bins[length // width] += count
    numbers = range(max(bins, default=0) + 1)
    return {(max(number * width, 1), (number + 1) * width - 1): bins[number] for number in numbers}


def _each_distance(counts: Mapping[int, int]) -> dict[int, int]:
    """With the distances that never occur too. There is no distance 0."""
    reach = range(min(counts, default=0), max(counts, default=0) + 1)
    return {steps: counts.get(steps, 0) for steps in reach if steps != 0}


def _signed(counts: Mapping[int, int]) -> dict[str, int]:
    return {f"{steps:+}": count for steps, count in counts.items()}
