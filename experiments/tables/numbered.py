"""The thesis's numbered tables."""

from collections.abc import Iterator, Sequence

from experiments.runs.records import Run
from experiments.tables.source import BASELINES, COLUMNS, MEASURES, RECONSTRUCTED, REGENERATED, Row, RunSet, spread
from experiments.tables.table import Table
from experiments.thesis import audit, reported
from experiments.thesis.reported import Scores
from quotex.corpora import sample
from quotex.scoring import Counts
from quotex.text import candidates
from quotex.text.alignment import Aligned
from quotex.thesis.windows import DISTANCES

_SETTINGS = {
    "rate": "Learning rate",
    "batch_size": "Mini-batch size",
    "l2": "L2 (λ)",
    "hidden_units": "Hidden layer size",
    "rho": "AdaDelta ρ",
    "epsilon": "AdaDelta ε",
}
_TASKS = {
    "quote": "Quote identification",
    "mention": "Author candidates identification",
    "attribution": "Quote attribution",
}
_GOLD_STAGES = "This stage is given the gold output of those before it, and is scored among its candidates (§5.2)."


def tables(source: RunSet) -> Iterator[Table]:
    """Every table of the thesis, by its number."""
    ours = source.system("thesis")
    system = _system(source)

    def table(number: str, title: str, rows: Sequence[Row], note: str = "") -> Table:
        return Table(f"Table {number}", f"{title}, on {source.title}", COLUMNS, rows, note)

    yield table("1.1", "Whole-system F1", [row for row in system if row[0].endswith("F1")], "From table 5.11.")
    yield from illustrations()
    sizes = source.statistics()
    note = (
        "The training set is the `train` and `dev` splits together, and the folds are cut from both. The final "
        "model learns from `train` alone, and `dev` tells it when to stop."
    )
    yield table("5.1", "Corpus sizes", _sizes(source, ours[0]), note)
    yield table("5.2", f"{_TASKS['quote']}, settings", _settings(source, ours[0], "quote"))
    yield table("5.3", f"{_TASKS['quote']}, five folds", _validation(source, "quote"), _GOLD_STAGES)
    yield table(
        "5.4", f"{_TASKS['quote']}, test", _quotes(source, sizes["test"]), "Here the rules accept every candidate."
    )
    yield table("5.5", f"{_TASKS['mention']}, settings", _settings(source, ours[0], "mention"))
    yield table("5.6", f"{_TASKS['mention']}, five folds", _validation(source, "mention"), _GOLD_STAGES)
    rows = list(source.scores("This work", reported.MENTION_TEST, ours, "mention"))
    yield table("5.7", f"{_TASKS['mention']}, test", rows, _GOLD_STAGES)
    note = "Of the gold authors that are among the candidates."
    yield table("5.8", "Authors retrieved", _both(source, "recall", reported.AUTHOR_RECALL, "authors"), note)
    yield table("5.9", f"{_TASKS['attribution']}, settings", _settings(source, ours[0], "attribution"))
    note = "With gold quotations and mentions, over the four classes. A mistake counts as both FP and FN."
    yield table("5.10", _TASKS["attribution"], _both(source, "accuracy", reported.ATTRIBUTION, "attribution"), note)
    note = (
        "A pair is an exact span with the first token of its author, and recall is over every gold pair. The thesis "
        "sets its system with predicted mentions against baselines with gold ones, so each cited figure stands on that "
        "line. The product is quotation precision × attribution accuracy, and quotation recall × mention recall × "
        "attribution accuracy: it is no count, and is here because it gives the thesis's headline (see the audit)."
    )
    yield table("5.11", "The whole system", system, note)
    yield _matrix(source, "5.12", "attribution", [f"{steps:+}" for steps in DISTANCES])
    yield _matrix(source, "5.13", "mention", ["False", "True"])


def illustrations() -> Iterator[Table]:
    """The two tables that hold examples, and no results."""
    kinds = [
        ["Direct", "GAZETA: Quando reabre a biblioteca do bairro?"],
        ["Direct", '"O telhado já foi trocado", disse ela.'],
        ["Indirect", "Irene Falcão afirmou que a biblioteca reabre em maio."],
        ["Mixed", 'A prefeitura informou que a obra segue "dentro do prazo".'],
    ]
    yield Table("Table 2.1", "Quote types, in invented sentences", ("Type", "Example"), kinds)
    document = Aligned.of(sample.parse('{a1|Lemos} critica {b|Prates} e avisa "[1|falta verba]"')).in_tokens()
    ((span, author),) = candidates.gold_quotes(document).items()
    steps = candidates.distance(candidates.gold_heads(document), span, author)
    inside = range(span.start, span.end)
    tags = {
        "Coref": {entity.mentions[0].start: f"ref{number:02}" for number, entity in enumerate(document.entities)},
        "QS": {span.start: "S"},
        "QE": {span.end - 1: "E"},
        "Quote": dict.fromkeys(inside, "q"),
        "AD": dict.fromkeys(inside, str(steps)),
    }
    rows = [[name, *(row.get(at, "-") for at in range(len(document.words)))] for name, row in tags.items()]
    yield Table("Table 3.1", "Author distance, in an invented sentence", ("Word", *document.words), rows)


def by_product(run: Run) -> Scores:
    """A run's whole-system scores by the formula that gives the thesis's headline."""
    quote = run.counts("test", "quote")
    mention = run.counts("test", "mention")
    attribution = run.counts("test", "attribution")
    return audit.product(Scores(quote.precision, quote.recall, quote.f1), mention.recall, attribution.f1)


def _sizes(source: RunSet, run: Run) -> list[Row]:
    sizes = source.statistics()
    training, test = (
        [source.row(f"{part.capitalize()}: {what}", cited, sizes[part][what]) for what, cited in counts.items()]
        for part, counts in reported.SIZES.items()
    )
    stopping = len(run.get("dev", "documents"))
    used = [
        source.row(
            "Training: documents that the final model learns from", None, sizes["training"]["documents"] - stopping
        ),
        source.row("Training: documents that it stops on", None, stopping),
    ]
    return [*training, *used, *test]


def _system(source: RunSet) -> list[Row]:
    ours = source.system("thesis")
    cited = reported.SYSTEM["thesis"]
    rows = list(source.scores("This work, counted", cited, ours, "pairs"))
    for word, figure, values in zip(MEASURES.values(), cited, zip(*map(by_product, ours), strict=True), strict=True):
        rows.append(source.row(f"This work, product formula: {word}", figure, values[0], "", "", spread(values)))
    rows.append(source.score("This work, any mention of the entity: F1", None, ours, "pairs by entity", "f1"))
    rows += source.scores("This work, gold mentions", None, ours, "pairs, gold mentions")
    for system, name in BASELINES.items():
        runs = source.system(system)
        rows += source.scores(
            f"{name}, gold mentions", reported.SYSTEM[system], runs, "pairs, gold mentions", RECONSTRUCTED
        )
        rows += source.scores(f"{name}, predicted mentions", None, runs, "pairs", RECONSTRUCTED)
    return rows


def _quotes(source: RunSet, sizes: dict[str, int]) -> list[Row]:
    cited = reported.QUOTE_TEST
    ours = source.system("thesis")
    found = sizes["quotations among candidates"]
    everything = Counts(found, sizes["quotation candidates"] - found, sizes["quotations"] - found)
    return [
        *source.scores("This work, among candidates", cited["thesis"], ours, "quote"),
        *source.scores("This work, all gold and no overlaps", None, ours, "spans"),
        *source.scores("ETL", cited["etl"], source.system("etl"), "spans", RECONSTRUCTED),
        *(
            source.row(f"Rules: {word}", figure, getattr(everything, measure), str(everything), status=REGENERATED)
            for (measure, word), figure in zip(MEASURES.items(), cited["rules"], strict=True)
        ),
    ]


def _settings(source: RunSet, run: Run, task: str) -> list[Row]:
    named = [(_SETTINGS[name], reported.SETTINGS[task][name], run.get("settings", task, name)) for name in _SETTINGS]
    for name, size in reported.WINDOWS[task].items():
        named.append((f"Window size, {name.split('_')[-1]}", size, run.get("settings", "windows", name)))
    return [source.row(*values, status="regenerated (as used; the search grid is not given)") for values in named]


def _validation(source: RunSet, task: str) -> list[Row]:
    pairs = zip(MEASURES.items(), reported.VALIDATION[task], strict=True)
    return [source.fold_mean(f"This work: {word}", cited, task, measure) for (measure, word), cited in pairs]


def _both(source: RunSet, word: str, cited: dict[str, float], count: str) -> list[Row]:
    return [
        source.fold_mean(f"Validation {word}", cited["validation"], count, "recall"),
        source.score(f"Test {word}", cited["test"], source.system("thesis"), count, "recall"),
    ]


def _matrix(source: RunSet, number: str, task: str, classes: list[str]) -> Table:
    obtained = source.system("thesis")[0].get("test", "matrices", task)
    name = source.short_title
    rows = [
        [label, *(f"{ours} ({cited}; {ours - cited:+})" for ours, cited in zip(*cells, strict=True)), name, REGENERATED]
        for label, *cells in zip(classes, obtained, reported.MATRICES[task], strict=True)
    ]
    note = "Rows are gold, and columns predicted. Each cell: obtained (reported, cited; difference)."
    return Table(
        f"Table {number}",
        f"{_TASKS[task]}, confusions, on {source.title}",
        ("Gold", *classes, "Corpus", "Status"),
        rows,
        note,
    )
