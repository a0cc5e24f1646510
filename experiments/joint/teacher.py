"""`make teacher`: the large model gives silver labels to unlabelled articles, for the small models to learn from."""

import gzip
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from tqdm import tqdm

from experiments.joint import encoder, material
from experiments.pretraining import texts
from experiments.runs import layout
from experiments.runs.records import Job, Outcome
from quotex import corpora
from quotex.corpora import newsquotes
from quotex.corpora.records import read_records, text_hash, to_line
from quotex.document import Document
from quotex.joint.model import Encode, Model
from quotex.support import paths
from quotex.text import lang as languages
from quotex.text.overlap import Overlap

LONGEST = 1000  # words: a long article costs more than it teaches
_WORDS = 160_000  # that are labelled in each language
_SHORTEST = 120


def file_name(lang: str) -> str:
    """The name of a language's file of silver labels."""
    return f"taught-{lang}.jsonl.gz"


FILE = file_name("pt")


def published_path(lang: str) -> Path:
    """Where a language's silver labels are committed."""
    return paths.checkout() / "experiments" / "joint" / file_name(lang)


def labels_path(lang: str = "pt") -> Path:
    """The labels of `make teacher` if it has run, and otherwise the published ones."""
    fresh = layout.fresh_models() / file_name(lang)
    return fresh if fresh.exists() else published_path(lang)


def taught(lang: str = "pt") -> list[Document]:
    """The articles with their silver labels."""
    return corpora.with_text(material.NAMED[lang], records(lang))


def records(lang: str = "pt") -> list[Document]:
    """The silver labels, without their text."""
    return read_records(labels_path(lang))


def unlabelled(lang: str = "pt") -> Iterator[Document]:
    """The articles to label, from each source in turn, and those with the most speech first.

    None is labelled already, or shares a long run of words with a dev or test document, or with one chosen before it.
    """
    corpus = material.NAMED[lang]
    loaded = {name: corpora.load(name) for name in material.families()[corpus]}
    everything = list(chain.from_iterable(loaded.values()))
    held_out = corpora.in_split(everything, "dev", "test")
    seen = Overlap(texts.words_of(document, lang) for document in held_out)
    ours = [document for name, own in loaded.items() if corpora.get(name).own_rules for document in own]
    ours += material.added(lang) + material.long_articles(lang)
    taken = {text_hash(document.text) for document in (*ours, *held_out) if document.text}
    openings = set()
    by_source = [_by_speech(source, lang) for source in corpora.get(corpus).sources]
    room = _WORDS
    for article in filter(None, chain.from_iterable(zip_longest(*by_source))):
        words = (article.text or "").split()
        is_new = text_hash(article.text or "") not in taken and tuple(words[:20]) not in openings
        if is_new and not seen.found_in(texts.words_of(article, lang)):
            openings.add(tuple(words[:20]))
            yield replace(article, id=f"t{len(openings)}", split="taught")
            room -= len(words)
        if room <= 0:
            return


def label(model: Model, encode: Encode) -> bytes:
    """The silver labels for the model's language: offsets only, compressed."""
    # It names a speaker however unsure it is, since naming none would teach that there is none.
    sure = model.with_name_threshold(0.0)
    lines = []
    for document in tqdm(list(unlabelled(model.lang)), "Labelling", unit="article", disable=None):
        found = sure.predict(document, encode)
        quotes = tuple(replace(quote, confidence=None, name_confidence=None) for quote in found.quotes)
        lines.append(to_line(replace(found, quotes=quotes)) + "\n")
    return gzip.compress("".join(lines).encode(), mtime=0)


def execute(job: Job, model: Model) -> Outcome:
    """The silver labels of both languages, and a record of how many there are."""
    outcome = Outcome({})
    for lang, corpus in material.NAMED.items():
        labels = label(model.in_language(lang), encoder.rough_features)
        outcome.models[Path(file_name(lang))] = labels
        outcome.records[replace(job, corpus=corpus).folder] = {"articles": gzip.decompress(labels).count(b"\n")}
    return outcome


def _by_speech(source: str, lang: str) -> list[Document]:
    verbs = languages.get(lang).speech_verbs

    def share(article: Document) -> float:
        words = (article.text or "").lower().split()
        return sum(word.strip(".,:") in verbs for word in words) / len(words)

    fitting = [item for item in newsquotes.articles(source) if _SHORTEST <= len((item.text or "").split()) <= LONGEST]
    return sorted(fitting, key=share, reverse=True)
