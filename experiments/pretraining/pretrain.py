"""`make pretrain`: skip-gram vectors from the text at hand, and a record of which texts went in."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from experiments.pretraining import texts
from experiments.runs import layout
from experiments.runs.data import CONTENT_CORPORA, is_invented, stands_alone
from quotex import corpora
from quotex.corpora import sources
from quotex.document import Document
from quotex.support.errors import QuotexError
from quotex.support.settings import Settings
from quotex.support.storage import fingerprint, write_json
from quotex.text.overlap import RUN, Overlap

# The sample's thousand tokens would not survive the thresholds meant for millions.
_SAMPLE_SETTINGS = {"pretrain.min_count": 2, "pretrain.subsampling": 0.01}
# There is a third as much English text, and no thesis to be faithful to.
_ENGLISH_SETTINGS = {"pretrain.min_count": 4, "pretrain.subsampling": 1e-4, "pretrain.window": 3, "pretrain.epochs": 10}


def run(corpus: str, settings: Settings, user_text: Path | None = None) -> None:
    """Write the vectors that serve a corpus, unless they are up to date. `user_text` is a folder of more text."""
    if is_invented(corpus):
        settings = settings.changed(_SAMPLE_SETTINGS)
    elif corpora.language(corpus) == "en":
        settings = settings.changed(_ENGLISH_SETTINGS)
    streams, checksums = _at_hand(corpus, user_text)
    output = layout.fresh_vectors(corpus)
    record = output.with_suffix(".json")
    key = fingerprint([asdict(settings.pretrain), checksums, RUN])
    if output.exists() and layout.is_current(record, "pretraining", key):
        print(f"The vectors in {output} are up to date.")
        return
    from quotex.text import skipgram

    print(f"Pretraining on: {', '.join(streams)}")
    record.unlink(missing_ok=True)
    tally: dict[str, dict[str, Any]] = {}
    size = skipgram.pretrain(kept_texts(streams, _held_out(corpus), tally), settings.pretrain, output)
    for name, counts in tally.items():
        counts["checksum"] = checksums[name]
        print(f"  {name}: {counts['tokens']:,} tokens; {len(counts['left_out'])} texts left out for test overlap")
    content = {"key": key, "settings": asdict(settings.pretrain), "words": size, "texts": tally}
    write_json(record, "pretraining", content)
    print(f"Wrote {size:,} vectors to {output}")


def kept_texts(
    streams: dict[str, Iterator[texts.Text]], held_out: Overlap, tally: dict[str, dict[str, Any]]
) -> Iterator[Sequence[str]]:
    """The texts that share no long run of words with a test document. `tally` receives what was kept and left."""
    for source, stream in streams.items():
        tally[source] = {"texts": 0, "tokens": 0, "left_out": []}
        for name, words in stream:
            if held_out.found_in(words):
                tally[source]["left_out"].append(name)
            else:
                tally[source]["texts"] += 1
                tally[source]["tokens"] += len(words)
                yield words


def _at_hand(corpus: str, user_text: Path | None) -> tuple[dict[str, Iterator[texts.Text]], dict[str, str]]:
    """Each source's texts, not read yet, and its checksum."""
    streams = {}
    checksums = {}
    lang = corpora.language(corpus)
    if not is_invented(corpus):
        for name, read in texts.READERS.get(lang, {}).items():
            folder = sources.find(name)
            if folder:
                streams[name] = read(folder)
                checksums[name] = sources.SOURCES[name].checksum
    if stands_alone(corpus):
        documents = corpora.in_split(corpora.load(corpus), "train", "dev")
        own = [(document.id, texts.words_of(document, lang)) for document in documents]
        streams[corpus] = iter(own)
        checksums[corpus] = fingerprint(own)
    if user_text:
        streams["user"] = texts.user_texts(user_text, partial(texts.words_in, lang=lang))
        checksums["user"] = fingerprint([fingerprint(path.read_bytes()) for path in texts.user_files(user_text)])
    if not streams:
        raise QuotexError("There is no text to pretrain on. Run `make data`, or give TEXT=folder.")
    return streams, checksums


def _held_out(corpus: str) -> Overlap:
    lang = corpora.language(corpus)
    own = _test_documents(corpus) if stands_alone(corpus) else []
    if is_invented(corpus):
        documents = own
    elif lang == "pt":
        return texts.held_out(also=own)
    elif lang in CONTENT_CORPORA:
        documents = own + _test_documents(CONTENT_CORPORA[lang])
    else:
        documents = _test_documents(corpus)
    return Overlap(texts.words_of(document, lang) for document in documents)


def _test_documents(corpus: str) -> list[Document]:
    return corpora.in_split(corpora.load(corpus), "test")
