"""`make qsample`: one job trains the three detectors, and leaves a record for each."""

import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from experiments.runs import layout
from experiments.runs.data import CONTENT_CORPORA, data_hash
from experiments.runs.records import Job, Outcome, by_document
from quotex import corpora
from quotex.corpora import sources
from quotex.document import Document
from quotex.qsample import crf, model, parsing, semimarkov
from quotex.qsample.parsing import Parse
from quotex.scoring import content
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, read_json, write_json


def sources_needed(job: Job) -> list[str]:
    """The sources of the word lists."""
    return ["wordnet", "verbnet" if corpora.language(job.corpus) == "en" else "omw"]


def inputs(job: Job) -> dict[str, Any]:
    """What the job's key hashes."""
    if job.corpus not in CONTENT_CORPORA.values():
        choices = " or ".join(f"CORPUS={corpus}" for corpus in CONTENT_CORPORA.values())
        raise QuotexError(f"QSample needs raw text with indirect quotations. Choose {choices}.")
    meta = parsing.pipeline(corpora.language(job.corpus)).meta
    settings = {"crf iterations": crf.ITERATIONS, "draws": [semimarkov.TRAINING_DRAWS, semimarkov.PREDICTION_DRAWS]}
    return {"data": data_hash(job.corpus), "parser": f"{meta['name']} {meta['version']}", "settings": settings}


def execute(job: Job, key: str) -> Outcome:
    """One model file, and each detector's record and test predictions."""
    lang = corpora.language(job.corpus)
    documents = corpora.load(job.corpus)
    parser = inputs(job)["parser"]
    parses = {document.id: _parsed(document, lang, parser) for document in tqdm(documents, "Parsing", disable=None)}
    folders = {name: sources.locate(name) for name in sources_needed(job)}
    print("Training the cue and boundary classifiers, the semi-Markov model and the CRF", flush=True)
    training = [(document, parses[document.id]) for document in corpora.in_split(documents, "train")]
    detector, seconds = model.fit(lang, training, folders, job.seed)
    outcome = Outcome({}, models={Path(model.file_name(lang)): layout.as_bytes(detector.save)})
    for system in model.SYSTEMS:
        folder = replace(job, system=system).folder
        outcome.records[folder] = {"training seconds": round(seconds[system])}
        for split in ("dev", "test"):
            gold = corpora.in_split(documents, split)
            started = time.process_time()
            predicted = [replace(detector, system=system).predict(document, parses[document.id]) for document in gold]
            outcome.records[folder]["prediction seconds"] = round(time.process_time() - started, 1)
            outcome.records[folder][split] = by_document(gold, map(content.count, gold, predicted))
        outcome.predictions[folder / "test.jsonl"] = predicted
    return outcome


def _parsed(document: Document, lang: str, parser: str) -> Parse:
    aligned = parsing.tokenised(document)
    path = paths.build() / "parsed" / f"{fingerprint([parser, aligned.text, aligned.tokens])}.json"
    if not path.exists():
        write_json(path, "parse", {"parse": asdict(parsing.parse(aligned, lang))})
    return Parse(**read_json(path, "parse", "Delete it.")["parse"])
