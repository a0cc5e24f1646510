"""The numbers in the thesis's prose."""

from collections.abc import Iterator

import numpy as np

from experiments.tables.histograms import figures
from experiments.tables.source import COLUMNS, Row, RunSet, f1s
from experiments.tables.table import Table
from experiments.thesis import audit, reported
from quotex.scoring import percent

__all__ = ["figures", "numbers"]


def numbers(source: RunSet) -> Table:
    """Each number that the thesis's text gives, beside ours."""
    note = (
        "Error reductions set our system with predicted mentions against SP-WIS with gold ones, as the thesis does. "
        "FolhaQuotes keeps out of its splits the documents with a quotation that lost its marks, so its candidate "
        "recall is high by construction."
    )
    return Table(
        "Prose",
        f"Numbers in the thesis's text, on {source.title}",
        COLUMNS,
        [*_corpus(source), *_results(source)],
        note,
    )


def _corpus(source: RunSet) -> Iterator[Row]:
    statistics = source.statistics()
    sizes = statistics["training"]
    histograms = {name: dict(pairs) for name, pairs in statistics["histograms"].items()}

    def share(quantity: str, cited: float | None, part: int, whole: int) -> Row:
        return source.row(quantity, cited, percent(part, whole), f"{part} of {whole}")

    for name, mean, ends in (
        ("document", reported.MEAN_DOCUMENT_LENGTH, reported.DOCUMENT_LENGTHS),
        ("quotation", reported.MEAN_QUOTATION_LENGTH, reported.QUOTATION_LENGTHS),
    ):
        lengths = histograms[f"{name} length"]
        yield source.row(f"Mean {name} length", mean, round(np.average(list(lengths), weights=list(lengths.values()))))
        yield source.row(f"Shortest {name}", ends[0], min(lengths))
        yield source.row(f"Longest {name}", ends[1], max(lengths))
    yield source.row("Quotations", reported.QUOTATIONS, sizes["quotations"])
    yield source.row(
        "Documents with quotations", reported.DOCUMENTS_WITH_QUOTATIONS, sizes["documents with quotations"]
    )
    yield source.row(
        "Most quotations in a document", reported.MOST_QUOTATIONS, max(histograms["quotations in a document"])
    )
    yield source.row("Mentions that are authors", reported.DISTINCT_AUTHORS, sizes["distinct authors"])
    distances = histograms["author distance"]
    for steps, cited in reported.DISTANCE_SHARES.items():
        yield share(f"Authors at distance {steps:+}, %", cited, distances.get(steps, 0), sum(distances.values()))
    others = sum(count for steps, count in distances.items() if steps not in reported.DISTANCE_SHARES)
    yield share("Authors at other distances, %", reported.OTHER_DISTANCES, others, sum(distances.values()))
    yield source.row("Mentions", reported.MENTIONS, sizes["mentions"])
    for kind, cited in reported.MENTION_SHARES.items():
        yield share(f"Mentions that are {kind}, %", cited, histograms["mention type"].get(kind, 0), sizes["mentions"])
    found = sizes["quotations among candidates"]
    yield share("Recall of quotation candidates", reported.CANDIDATE_RECALL, found, sizes["quotations"])
    false = sizes["quotation candidates"] - found
    yield source.row(
        "False candidates for each true one",
        reported.FALSE_CANDIDATES_PER_TRUE,
        false / max(found, 1),
        f"{false} to {found}",
    )
    yield share(
        "Authors among mention candidates, %",
        None,
        sizes["authors among candidates"],
        sizes["quotations with an author"],
    )
    nominal = sum(frequency * count for frequency, count in histograms["bigram frequency"].items())
    yield source.row("Nominal bigrams near a quotation", reported.BIGRAMS, nominal)
    yield source.row("Tokens of pretraining text", reported.PRETRAINING_TOKENS, statistics["pretraining tokens"])


def _results(source: RunSet) -> Iterator[Row]:
    ours = source.system("thesis")
    for quantity, cited, count, rival, their_count in (
        ("Error reduction over ETL, quotations", reported.QUOTE_ERROR_REDUCTION, "quote", "etl", "spans"),
        (
            "Error reduction over SP-WIS, whole system",
            reported.SYSTEM_ERROR_REDUCTION,
            "pairs",
            "sp-wis",
            "pairs, gold mentions",
        ),
    ):
        theirs = f1s(source.system(rival), their_count)
        yield source.row(quantity, cited, audit.error_reduction(f1s(ours, count)[0], theirs[0]) if theirs else None)
    for task, (some, errors) in reported.ERRORS_WITH_UNKNOWN.items():
        matrix = np.array(ours[0].get("test", "matrices", task))
        name = task.capitalize()
        for what, cited_share, whole in (
            ("errors", percent(some, errors), matrix.sum() - matrix.trace()),
            ("examples", None, matrix.sum()),
        ):
            part = ours[0].get("test", "tally", f"{task} {what} with #UNK")
            yield source.row(
                f"{name} {what} with #UNK in the window, %",
                cited_share,
                percent(part, int(whole)),
                f"{part} of {whole}",
            )
    listed = ours[0].get("test", "tally", "false mentions on a listed bigram")
    yield source.row("False mentions on a listed bigram", reported.BIGRAM_ERRORS, listed)
