"""A verdict on each claim of the thesis, by rules that say no more than the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from experiments.runs import plan
from experiments.runs.records import Job
from experiments.runs.uncertainty import Comparison
from experiments.tables import gap
from experiments.tables.source import (
    BASELINES,
    NOT_RUN,
    Batch,
    Row,
    RunSet,
    f1s,
    mean_score,
    paired,
    paired_on_folds,
    span,
)
from experiments.tables.table import Table
from experiments.thesis import reported
from quotex.corpora.globoquotes_checks import LARGE
from quotex.scoring import percent

SUPPORTED = "supported"
CONTRADICTED = "contradicted"
INCONCLUSIVE = "inconclusive"
UNTESTABLE = "not testable here"
_OUTCOMES = (SUPPORTED, CONTRADICTED, INCONCLUSIVE, UNTESTABLE, NOT_RUN)
_CLOSE = 1.0  # points below a printed figure that still count as reaching it
_AGREEING_FOLDS = 4
_HEADLINE = f"The whole system reaches F1 {gap.PRINTED} on GloboQuotes"
# The network's count and the baselines', for each way of comparing them.
_CONDITIONS = {
    "as the thesis compares them: only they get gold mentions": ("pairs", "pairs, gold mentions"),
    "when all get gold mentions": ("pairs, gold mentions", "pairs, gold mentions"),
    "when all get predicted mentions": ("pairs", "pairs"),
}
# The ablation that tests each claim, and the count that it is judged by.
_DESIGN = {
    "Multitask learning helps to find quotations": ("quote-alone", "quote"),
    "Multitask learning helps to find mentions": ("mention-alone", "mention"),
    "Multitask learning helps attribution": ("attribution-alone", "attribution"),
    "Pretrained vectors help the whole system": ("no-pretraining", "pairs"),
    "The bigram feature helps to find mentions": ("no-bigrams", "mention"),
}
_NOTE = (
    "Differences are in points of F1, with a 95% interval from resampling documents, not adjusted for the number of "
    "claims. A claim is supported if the interval lies above zero, and contradicted if it lies below; on the folds, "
    f"{_AGREEING_FOLDS} of the {plan.FOLDS} must also agree. A claim about three baselines fails if it fails for one. "
    "The baselines are reconstructions, and may be stronger or weaker than the originals."
)
_PRINTED_NOTE = (
    f" A printed figure is supported if the seeds' mean is at most {_CLOSE:g} point below it, and contradicted if "
    "every seed and the whole interval lie below it."
)


def table(source: RunSet) -> Table:
    """Each claim, its outcome and the evidence."""
    original = source.corpus == plan.ORIGINAL
    rows = [
        *(_printed_figures(source) if original else [_untested_headline(source)]),
        *_against_baselines(source),
        *_design(source),
        *_corpus(source),
    ]
    note = _NOTE + (_PRINTED_NOTE if original else "")
    tally = Counter(row[1] for row in rows)
    counts = ", ".join(f"{tally[word]} {word}" for word in _OUTCOMES if tally[word])
    title = f"The thesis's claims, on {source.title}"
    return Table(
        "Verdict", title, ("Claim", "Outcome", "Evidence"), rows, note, summary=f"{len(rows)} claims: {counts}."
    )


def outcome(comparisons: Sequence[Comparison]) -> str:
    """The verdict on a claim that every one of these differences is above zero."""
    if any(comparison.high < 0 for comparison in comparisons):
        return CONTRADICTED
    if all(comparison.low > 0 for comparison in comparisons):
        return SUPPORTED
    return INCONCLUSIVE


def outcome_on_folds(comparison: Comparison, by_fold: Sequence[float]) -> str:
    """Resampling documents ignores the luck of training, so the folds' own differences must agree with it."""
    found = outcome([comparison])
    agreeing = [difference for difference in by_fold if difference * comparison.difference > 0]
    return found if len(agreeing) >= _AGREEING_FOLDS else INCONCLUSIVE


def outcome_of_figure(estimate: gap.Estimate, printed: float) -> str:
    """The verdict on a claim that a score reaches the printed one."""
    if estimate.mean >= printed - _CLOSE:
        return SUPPORTED
    if max(*estimate.values, estimate.interval[1]) < printed:
        return CONTRADICTED
    return INCONCLUSIVE


def _effect(comparison: Comparison) -> str:
    if comparison.low <= 0 <= comparison.high:
        allowed = f"a loss of {abs(comparison.low):.1f} to a gain of {abs(comparison.high):.1f}"
        return f"{comparison.difference:+.1f}, which could be anything from {allowed}"
    word = "gain" if comparison.difference > 0 else "loss"
    least, most = sorted([abs(comparison.low), abs(comparison.high)])
    return f"a {word} of {abs(comparison.difference):.1f} ({span(least, most)})"


def _waiting(claim: str, *batches: Batch) -> Row | None:
    """The row for a claim whose runs are not all there, or None if they are."""
    missing = [batch for batch in batches if not batch.runs]
    if not missing:
        return None
    needed = Batch([run for batch in missing for run in batch.found], sum(batch.wanted for batch in missing))
    return [claim, NOT_RUN, f"It has {needed.progress}; `make experiments` makes the rest."]


def _untested_headline(source: RunSet) -> Row:
    evidence = (
        f"That needs GloboQuotes: `make CORPUS={plan.ORIGINAL}`. On {source.short_title} it counts "
        f"{mean_score(f1s(source.system('thesis'), 'pairs'))}. The headline equals a product of the thesis's subtask "
        "scores, and cannot be a count over its test set (see the Audit)."
    )
    return [_HEADLINE, UNTESTABLE, evidence]


def _printed_figures(source: RunSet) -> Iterator[Row]:
    seeds = source.batch(source.seeds("thesis"))
    quote = reported.QUOTE_TEST["thesis"].f1
    accuracy = reported.ATTRIBUTION["test"]
    claims = {
        f"{_HEADLINE}, counted": ("pairs", gap.PRINTED),
        f"{_HEADLINE}, by the product formula": (None, gap.PRINTED),
        f"It finds quotations with F1 {quote}": ("quote", quote),
        f"It finds mentions with F1 {reported.MENTION_TEST.f1}": ("mention", reported.MENTION_TEST.f1),
        f"It attributes with accuracy {accuracy}": ("attribution", accuracy),
    }
    for claim, (count, printed) in claims.items():
        waiting = _waiting(claim, seeds)
        if waiting:
            yield waiting
            continue
        found = gap.counted_f1(seeds.runs, count) if count else gap.product_f1(seeds.runs)
        evidence = f"Here {mean_score(found.values)}, with a 95% interval of {span(*found.interval)}."
        yield _unless_misread(source, [claim, outcome_of_figure(found, printed), evidence])


def _unless_misread(source: RunSet, row: Row) -> Row:
    """A printed figure is neither confirmed nor refuted on files that the reader may have misunderstood."""
    checks = source.statistics().get("reader checks", [])
    doubts = [check["quantity"] for check in checks if check["outcome"] == LARGE]
    if not doubts:
        return row
    claim, _, evidence = row
    return [claim, INCONCLUSIVE, f"{evidence} The files may be misread: see {doubts[0]!r} in the Reader checks."]


def _against_baselines(source: RunSet) -> Iterator[Row]:
    seeds = source.batch(source.seeds("thesis"))
    baselines = {name: source.batch([Job(source.corpus, system)]) for system, name in BASELINES.items()}
    for condition, counts in _CONDITIONS.items():
        yield _beats(f"The whole system beats the three baselines, {condition}", seeds, baselines, *counts)
    yield _beats("It finds quotations better than ETL", seeds, {"ETL": baselines["ETL"]}, "spans", "spans")
    counted = source.counted(source.seeds("thesis"))
    claim = "It finds quotations better than accepting every candidate"
    rules = {"every candidate": Batch(counted.runs[:1], 1)}
    yield _waiting(claim, counted) or _beats(claim, counted, rules, "spans", "every candidate")


def _beats(claim: str, seeds: Batch, rivals: dict[str, Batch], count: str, their_count: str) -> Row:
    waiting = _waiting(claim, seeds, *rivals.values())
    if waiting:
        return waiting
    found = {name: paired(seeds.runs, count, rival.runs, their_count) for name, rival in rivals.items()}
    evidence = " ".join(f"Against {name}: {_effect(comparison)}." for name, comparison in found.items())
    return [claim, outcome(list(found.values())), evidence]


def _design(source: RunSet) -> Iterator[Row]:
    full = source.batch(plan.folds(source.base))
    for claim, (name, count) in _DESIGN.items():
        ablated = source.batch(plan.folds(plan.ablation(source.base, name)))
        waiting = _waiting(claim, full, ablated)
        if waiting:
            yield waiting
            continue
        comparison = paired_on_folds(full.runs, ablated.runs, count)
        sides = zip(f1s(full.runs, count, "validation"), f1s(ablated.runs, count, "validation"), strict=True)
        by_fold = [kept - dropped for kept, dropped in sides]
        better = len([difference for difference in by_fold if difference > 0])
        evidence = f"On the folds: {_effect(comparison)}. It helps in {better} of {len(by_fold)}."
        yield [claim, outcome_on_folds(comparison, by_fold), evidence]


def _corpus(source: RunSet) -> Iterator[Row]:
    statistics = source.statistics()
    distances = dict(statistics["histograms"]["author distance"])
    covered = sum(distances.get(steps, 0) for steps in reported.DISTANCE_SHARES)
    share = percent(covered, sum(distances.values()))
    evidence = f"{share:.1f}% in the training set of {source.short_title}: {covered} of {sum(distances.values())}."
    claim = "Four distances cover over 98% of authors"
    yield _unless_misread(source, [claim, SUPPORTED if share > 98 else CONTRADICTED, evidence])

    claim = f"The candidate rules find {reported.CANDIDATE_RECALL}% of quotations"
    if source.corpus != plan.ORIGINAL:
        yield [claim, UNTESTABLE, "This corpus's splits hold only quotations that lie between marks."]
        return
    proposed = statistics["training"]["quotations among candidates"]
    quotations = statistics["training"]["quotations"]
    reached = percent(proposed, quotations) >= reported.CANDIDATE_RECALL - _CLOSE
    evidence = f"{percent(proposed, quotations):.1f}% in the training set: {proposed} of {quotations}."
    yield _unless_misread(source, [claim, SUPPORTED if reached else CONTRADICTED, evidence])
