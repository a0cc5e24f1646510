from collections import Counter
from dataclasses import replace

import pytest

from experiments.joint import material, teacher
from experiments.pretraining import pretrain, texts
from experiments.runs.records import Job
from experiments.thesis import thesis_runs
from quotex import corpora
from quotex.corpora import polnear, sources, treebanks
from quotex.corpora.corpus import OurLabels
from quotex.corpora.records import read_records
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json
from quotex.text.overlap import Overlap
from tests.conftest import needs


def test_polnear_direct_quotations_come_from_the_marks_inside_content(tmp_path):
    text = "Vale said it was “a shame.” “Go home,” he added."
    files = {
        "text/a.txt": text,
        "attributions/a_1.ann": "T1\tSource 0 4\tx\nT2\tCue 5 9\tx\nT3\tContent 10 27\tx\n"
        "E1\tAttribution:T2 Content:T3 Cue:T2 Source:T1\n"
        "T4\tContent 28 38\tx\nT5\tCue 42 47\tx\nE2\tAttribution-no-source:T5 Content:T4 Cue:T5\n",
        "attributions/a_2.ann": "",
    }
    for name, content in files.items():
        (tmp_path / "dev" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "dev" / name).write_text(content, encoding="utf-8")
    (document,) = polnear.documents(tmp_path)
    found = [(q.kind, document.written(q.content[0]), q.author and document.written(q.author)) for q in document.quotes]
    assert found == [
        ("direct", "a shame.", "Vale"),
        ("indirect", "it was “a shame.”", "Vale"),
        ("direct", "Go home,", None),
    ]


@needs("litbank")
def test_litbank_has_its_published_number_of_quotations():
    assert sum(len(document.quotes) for document in corpora.load("litbank")) == 1765


def test_our_labels_have_their_documented_sizes():
    pieces = Counter(d.split for d in corpora.labels("folhaquotes") for _ in d.pieces("direct"))
    assert pieces == {"train": 708, "dev": 140, "test": 231, "damaged": 371}


def test_pretraining_leaves_out_whatever_repeats_a_test_document():
    secret = texts.words_of(corpora.in_split(corpora.load("sample"), "test")[0])
    stream, tally = [("copy", ["Leia", ":", *(word.upper() for word in secret)]), ("other", ["Choveu", "ontem"])], {}
    assert list(pretrain.kept_texts({"news": iter(stream)}, Overlap([secret]), tally)) == [["Choveu", "ontem"]]
    assert tally["news"]["left_out"] == ["copy"]


def test_the_published_vectors_and_taught_labels_saw_no_test_article():
    files = {
        split: {d.origin.file for d in corpora.labels("webquotes") if d.split == split} for split in ("dev", "test")
    }
    record = read_json(paths.checkout() / "embeddings" / "pt.json", "pretraining", "")
    assert files["test"] <= set(record["texts"]["fakebr"]["left_out"])


@needs("fakebr", "news-pt-br", "floresta", "mac_morpho", "quotrees", "bbc", "onestop", "wikinews", "polnear", "litbank")
@pytest.mark.parametrize("lang", ["pt", "en"])
def test_no_added_article_repeats_a_dev_or_test_document(lang):
    family = [document for name in material.families()[material.NAMED[lang]] for document in corpora.load(name)]
    held_out = Overlap(texts.words_of(document, lang) for document in corpora.in_split(family, "dev", "test"))
    added = material.added(lang) + material.long_articles(lang)
    assert len(added) > 600
    assert [document.id for document in added if held_out.found_in(texts.words_of(document, lang))] == []


@needs("fakebr")
def test_long_articles_join_training_and_development_and_never_both():
    own = material.with_long_articles(material.Material([], {}, set()), "pt")
    development = own.development["long articles"]
    assert (len(own.training), len(development), len(own.complete)) == (535, 147, 682)
    assert {document.text for document in own.training}.isdisjoint(document.text for document in development)


def test_floresta_s_sentences_are_joined_into_their_extracts(tmp_path):
    lines = ["#Floresta", "#1 CP1-1 Um título", "(UTT+np)", "#2 CP1-2 «Não», diz.", "#3 CP1-3 Fim.", "#4 CF1-1 Outro."]
    (tmp_path / "a.ptb").write_text("\n".join(lines), encoding="latin-1")
    assert treebanks.floresta_extracts(tmp_path / "a.ptb") == ["Um título\n\n«Não», diz. Fim.", "Outro."]


@pytest.mark.parametrize("lang", ["pt", "en"])
def test_the_teacher_labels_no_article_that_has_labels(lang):
    names = [name for name, corpus in corpora.CORPORA.items() if isinstance(corpus.reader, OurLabels)]
    labelled = {record.origin.sha1 for name in names for record in corpora.labels(name)}
    labelled |= {record.origin.sha1 for record in read_records(material.added_path(lang))}
    labelled |= {record.origin.sha1 for record in read_records(material.long_path("pt"))}
    taught = teacher.records(lang)
    assert len(taught) >= 150
    assert labelled.isdisjoint(record.origin.sha1 for record in taught)
    assert not any("PolNeAR/data/test" in record.origin.file for record in taught)


@needs("bbc", "onestop", "wikinews", "polnear", "fakebr", "news-pt-br")
@pytest.mark.parametrize(("corpus", "count"), [("newsquotes-en", 80), ("newsquotes-pt", 76)])
def test_newsquotes_finds_its_text_in_files_and_in_rows(corpus, count):
    tested = corpora.with_text(corpus, corpora.in_split(corpora.labels(corpus), "test"))
    assert len(tested) == count
    wrong = replace(tested[0], text=None, origin=replace(tested[0].origin, sha1="0" * 12))
    with pytest.raises(QuotexError, match="does not match its checksum"):
        corpora.with_text(corpus, [wrong])


def test_an_overlay_replaces_entities_and_leaves_quotations():
    plain = corpora.labels("webquotes")[0]
    (described,) = corpora.with_speakers("webquotes", [plain])
    assert described.quotes == plain.quotes
    assert [entity.name is not None for entity in (plain.entities[0], described.entities[0])] == [False, True]


@needs("mac_morpho")
def test_no_test_passage_reaches_pretraining():
    held_out = Overlap(d.words for d in corpora.in_split(corpora.load("folhaquotes"), "test"))
    stream, tally = texts.READERS["pt"]["mac_morpho"](sources.locate("mac_morpho")), {}
    assert sum(map(len, pretrain.kept_texts({"all": stream}, held_out, tally))) > 1_000_000
    # Test passages are cut out by position first, so only the few near-copies remain to be caught by their words.
    assert len(tally["all"]["left_out"]) < 50


def test_folds_cover_the_training_documents_and_no_run_learns_from_what_it_scores(build):
    divisions = [thesis_runs.division(Job("sample", "thesis", fold=fold)) for fold in (None, *range(5))]
    for learned, stopping, scored in divisions:
        final = scored.get("test") or scored["validation"]
        identifiers = [document.id for document in learned + stopping + final]
        assert len(identifiers) == len(set(identifiers))
        assert "test" not in {document.split for document in learned + stopping}
    validated = sorted(document.id for _, _, scored in divisions[1:] for document in scored["validation"])
    assert validated == sorted(document.id for document in divisions[0][0] + divisions[0][1])
    assert list(thesis_runs.division(Job("sample", "thesis", variant="ablation"))[2]) == ["dev"]
