"""`make audit`: what the thesis's printed numbers imply. A finding whose arithmetic fails is dropped."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from experiments.thesis import reported
from experiments.thesis.reported import Scores
from quotex.scoring import Counts

CAVEAT = (
    "These follow from printed numbers alone. Nobody on this project has seen the corpus or the author's code, "
    "and strong evidence is not proof. A printed figure may be rounded or truncated."
)


class Finding(NamedTuple):
    claim: str
    arithmetic: str
    holds: bool


def prints_as(value: float, printed: float, decimals: int = 2) -> bool:
    """Whether the value gives the printed figure, by rounding or by truncation."""
    unit = 10.0**-decimals
    return printed - unit / 2 - 1e-9 <= value < printed + unit - 1e-9


def harmonic(precision: float, recall: float) -> float:
    """F1, and 0 where it is undefined."""
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def product(quote: Scores, mention_recall: float, accuracy: float) -> Scores:
    """The formula that gives the thesis's headline from its subtask scores."""
    precision = quote.precision * accuracy / 100
    recall = quote.recall * mention_recall * accuracy / 100**2
    return Scores(precision, recall, harmonic(precision, recall))


def fitting_counts(scores: Scores, golds: range) -> list[Counts]:
    """Every count of TP, FP and FN that prints as these scores."""
    found = []
    for gold in golds:
        for tp in {math.floor(gold * scores.recall / 100), math.ceil(gold * scores.recall / 100)}:
            made = round(100 * tp / scores.precision)
            for counts in (Counts(tp, fp, gold - tp) for fp in range(max(made - tp - 1, 0), made - tp + 2)):
                if prints_as(counts.precision, scores.precision) and prints_as(counts.recall, scores.recall):
                    found.append(counts)
    return found


def findings() -> list[Finding]:
    """The findings whose arithmetic holds."""
    return [finding for finding in (*_headline(), *_denominators(), *_slips()) if finding.holds]


def _headline() -> Iterator[Finding]:
    system = reported.SYSTEM["thesis"]
    quote = reported.QUOTE_TEST["thesis"]
    mention = reported.MENTION_TEST
    accuracy = reported.ATTRIBUTION["test"]
    gold = reported.CORPUS_QUOTATIONS["test"]
    formula = product(quote, mention.recall, accuracy)
    rates = [*quote, *mention, *reported.ATTRIBUTION.values(), reported.AUTHOR_RECALL["test"]]
    rates += [*reported.VALIDATION["quote"]]
    products = [
        100 * math.prod(rate / 100 for rate in some) for size in (2, 3, 4) for some in combinations(rates, size)
    ]
    matches = len([value for value in products if prints_as(value, system.recall)])
    yield Finding(
        "The headline equals a product of subtask scores, though §5.4 describes counted pairs",
        f"Precision: {quote.precision} × {accuracy}% = {formula.precision:.4f}. Recall: {quote.recall} × "
        f"{mention.recall}% × {accuracy}% = {formula.recall:.4f}. Their F1 is {formula.f1:.4f}. Of {len(products)} "
        f"products of two to four reported rates, the recall matches {matches}. "
        f"The formula leaves out mention precision, {mention.precision}.",
        all(map(prints_as, formula, system)),
    )
    below = math.floor(gold * system.recall / 100)
    smallest = fitting_counts(system, range(1, 1000))[0]
    right = int(np.trace(reported.MATRICES["attribution"]))
    yield Finding(
        f"The headline cannot be a count over the test set's {gold} quotations",
        f"{below}/{gold} = {100 * below / gold:.2f} and {below + 1}/{gold} = {100 * (below + 1) / gold:.2f}, not "
        f"{system.recall:.2f}. The fewest gold pairs that fit are {smallest.tp + smallest.fn}. Table 5.12 has {right} "
        f"right attributions, which is {100 * right / gold:.2f}% of {gold}.",
        not fitting_counts(system, range(gold, gold + 1)),
    )


def _denominators() -> Iterator[Finding]:
    gold = reported.CORPUS_QUOTATIONS["test"]
    quote = reported.QUOTE_TEST
    ours = fitting_counts(quote["thesis"], range(1, 300))
    theirs = [fitting_counts(quote[system], range(gold, gold + 1)) for system in ("etl", "rules")]
    implied = ours[0].tp + ours[0].fn
    widened = Counts(ours[0].tp, ours[0].fp, gold - ours[0].tp)
    yield Finding(
        f"Table 5.4's own row implies {implied} gold quotations, while its baselines fit {gold}",
        f"{ours[0]} is the only fit below 300 gold quotations; ETL fits {theirs[0][0]} and the rules {theirs[1][0]}. "
        f"If the other {gold - implied} were misses, F1 would be {widened.f1:.2f}, against ETL's {quote['etl'].f1}. "
        "The reason for the gap is unknown.",
        len(ours) == 1 and implied != gold,
    )
    matrix = np.array(reported.MATRICES["attribution"])
    right = int(matrix.trace())
    count = int(matrix.sum())
    accuracy = reported.ATTRIBUTION["test"]
    yield Finding(
        "Table 5.12 disagrees with table 5.10",
        f"{right}/{count} = {100 * right / count:.2f}, and no count out of {count} prints as {accuracy}.",
        not any(prints_as(100 * k / count, accuracy, 1) for k in range(count + 1)),
    )
    yield Finding(
        "The test set has several sizes",
        f"{gold} in the corpus's README, {implied} in table 5.4, and {count} in table 5.12. Rare distances, at "
        f"{reported.OTHER_DISTANCES}%, explain about {gold * reported.OTHER_DISTANCES / 100:.0f} of {gold - count}.",
        len({gold, implied, count}) == 3,
    )
    listed = reported.CORPUS_QUOTATIONS["training"]
    yield Finding(
        "So has the training set",
        f"{reported.QUOTATIONS} quotations in §3.3, and {listed} in the corpus's README.",
        listed != reported.QUOTATIONS,
    )
    low, high = _wilson(right, count)
    yield Finding(
        "No variance is reported, and the test set is small",
        f"The 95% Wilson interval of {right}/{count} is {low:.1f} to {high:.1f}.",
        high - low > 2,
    )


def _wilson(right: int, count: int) -> tuple[float, float]:
    """The 95% interval of a share, in percent (Wilson 1927)."""
    z = 1.96
    share = right / count
    centre = share + z * z / (2 * count)
    half = z * math.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2)
    scale = 100 / (1 + z * z / count)
    return scale * (centre - half), scale * (centre + half)


def _slips() -> Iterator[Finding]:
    validation = reported.VALIDATION["mention"]
    test = reported.MENTION_TEST
    mentions = np.array(reported.MATRICES["mention"])
    yield Finding(
        "Mention scores fall far from validation to test",
        f"Precision goes from {validation.precision} to {test.precision}. Equal precision, recall and F1 is what "
        f"accuracy gives, and table 5.13's is {100 * mentions.trace() / mentions.sum():.2f}. That cause is a guess.",
        len(set(validation)) == 1 and validation.precision - test.precision > 10,
    )
    rival = reported.SYSTEM["sp-wis"]
    ours = reported.SYSTEM["thesis"]
    f1 = harmonic(rival.precision, rival.recall)
    yield Finding(
        "SP-WIS's F1 does not follow from its precision and recall",
        f"They give {f1:.2f}, not {rival.f1:.2f}; the error reduction would be {error_reduction(ours.f1, f1):.2f}.",
        abs(f1 - rival.f1) > 0.02,
    )
    quote = reported.VALIDATION["quote"]
    yield Finding(
        "§5.3.1 gives table 5.3's precision as its F1",
        f"The text has {reported.QUOTE_VALIDATION_F1_IN_PROSE}; the table's F1 is {quote.f1:.2f}.",
        reported.QUOTE_VALIDATION_F1_IN_PROSE == quote.precision != quote.f1,
    )
    sizes = reported.SIZES["training"]
    yield Finding(
        "The mean document length does not follow from table 5.1",
        f"{sizes['tokens']:,}/{sizes['documents']} = {sizes['tokens'] / sizes['documents']:.0f}, not "
        f"{reported.MEAN_DOCUMENT_LENGTH}.",
        abs(sizes["tokens"] / sizes["documents"] - reported.MEAN_DOCUMENT_LENGTH) > 1,
    )
    shares = [*reported.DISTANCE_SHARES.values(), reported.OTHER_DISTANCES]
    totals = reported.QUOTATIONS, reported.CORPUS_QUOTATIONS["training"]
    yield Finding(
        "The shares of author distance fit neither size of the training set",
        f"They sum to {sum(shares):.2f}, and no whole counts out of {totals[0]} or {totals[1]} print as them.",
        not any(all(any(prints_as(100 * k / n, share) for k in range(n)) for share in shares) for n in totals),
    )
    some, errors = reported.ERRORS_WITH_UNKNOWN["mention"]
    yield Finding(
        "§5.5 says that most mention errors are near #UNK, but counts fewer than half",
        f"{some}/{errors} = {100 * some / errors:.0f}%.",
        2 * some < errors,
    )


def error_reduction(f1: float, rival_f1: float) -> float:
    """The share of the rival's distance from 100 that `f1` removes, in percent."""
    return 100 * (f1 - rival_f1) / (100 - rival_f1) if rival_f1 < 100 else 0.0
