"""`make CORPUS=globoquotes` from end to end, on invented files in that corpus's format."""

import csv
from dataclasses import replace

import pytest

from experiments import __main__ as make
from experiments.runs import data, jobs, plan
from experiments.tables import verdicts
from experiments.tables.source import RunSet
from experiments.thesis import breakdown, prepared
from quotex import corpora
from quotex.corpora import download, globoquotes, globoquotes_checks, sources
from quotex.text import candidates
from tests.corpora.test_globoquotes import HEADER


def lines_of(document):
    chains = {
        at: f"ref{number:02}"
        for number, entity in enumerate(document.entities)
        for mention in entity.mentions
        for at in range(mention.start, mention.end)
    }
    quotes = candidates.gold_quotes(document)
    heads = candidates.outside(candidates.gold_heads(document), quotes)
    quoted = {}
    for span, author in quotes.items():
        steps = candidates.distance(heads, span, author)
        tag = f"r{abs(steps)}{'+' if steps > 0 else '-'}" if steps else "O"
        quoted |= {at: (tag, "S" if at == span.start else "-", "q") for at in range(span.start, span.end)}
    for at, word in enumerate(document.words):
        if at in document.sentence_starts:
            yield ""
        gpq, start, inside = quoted.get(at, ("O", "-", "-"))
        tags = f"{document.pos[at]} {document.chunks[at]} {document.names[at].replace('B-', 'I-')} O O"
        yield f"{word} {tags} {gpq} {chains.get(at, 'O')} {start} - {inside}"


@pytest.fixture
def invented(tagged_sample, tmp_path, monkeypatch):
    """The files, with the checksum and the published figures changed to theirs, but for one token."""
    root = tmp_path / "data"
    source = sources.SOURCES["globoquotes"]
    (root / source.folder).mkdir(parents=True)
    for split, members in (("train", ("train", "dev")), ("test", ("test",))):
        documents = corpora.in_split(tagged_sample, *members)
        texts = [f"#{2 * n}\n#{2 * n + 1}\n" + "\n".join(lines_of(d)) + "\n" for n, d in enumerate(documents)]
        (root / source.folder / globoquotes.FILES[split]).write_text(HEADER + "".join(texts), encoding="utf-8")
        sizes = {"documents": len(documents), "tokens": sum(len(document.words) for document in documents) + 1}
        monkeypatch.setitem(globoquotes.PUBLISHED, split, sizes)
    monkeypatch.setitem(sources.SOURCES, "globoquotes", replace(source, checksum=sources.checksum(source, root)))
    monkeypatch.setenv("QUOTEX_DATA", str(root))
    monkeypatch.setattr(download, "fetch", lambda *_: None)
    yield
    for cached in (prepared.tagged, breakdown._test_documents, data.data_hash):
        cached.cache_clear()


def test_the_run_checks_its_reader_and_gives_verdicts_on_the_printed_figures(
    invented, build, quick_training, tiny_file, monkeypatch, capfd
):
    monkeypatch.setitem(jobs.SYSTEMS, "thesis", replace(jobs.SYSTEMS["thesis"], seeds=2))
    monkeypatch.setattr(plan, "FOLDS", 1)
    status = make.main(["all", "--corpus", "globoquotes", "--settings", str(tiny_file)])
    out, err = capfd.readouterr()
    assert status == 0, err
    assert "train tokens" in out and "small mismatch" in out
    assert "The run goes on" in err
    page = (build / "results/report.html").read_text(encoding="utf-8")
    assert "the thesis's own corpus. Its reader" in page
    assert 'id="globoquotes-reader-checks"' in page and "small mismatch" in page
    assert "not run yet" not in (build / "results/globoquotes/csv/table-5.11.csv").read_text(encoding="utf-8")

    # The invented files have far fewer mentions than the real ones, so no printed figure is judged by them.
    with (build / "results/globoquotes/csv/verdict.csv").open(encoding="utf-8") as file:
        headline = list(csv.reader(file))[1]
    assert headline[1] == verdicts.INCONCLUSIVE and "may be misread" in headline[2]

    statistics = build / "results/globoquotes/corpus.json"
    statistics.write_text(statistics.read_text().replace(globoquotes_checks.LARGE, globoquotes_checks.SMALL))
    rows = verdicts.table(RunSet(build / "results", "globoquotes", complete=False)).rows
    assert "89.43" in rows[0][0] and rows[0][1] == verdicts.CONTRADICTED  # twelve rounds of a tiny network
    assert verdicts.UNTESTABLE not in [row[1] for row in rows]
