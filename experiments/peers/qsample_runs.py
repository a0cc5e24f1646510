"""`make qsample`: one job trains the three detectors, and leaves a record for each."""

import time
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from experiments.runs import layout
from experiments.runs.data import data_hash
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
    return ["wordnet", "verbnet" if corpora.language(job.corpus) == "en" else "omw"]


def inputs(job: Job) -> dict[str, Any]:
    if job.corpus not in ("polnear", "webquotes"):
        raise QuotexError("QSample needs raw text with indirect quotations. Choose CORPUS=polnear or CORPUS=webquotes.")
    meta = parsing.pipeline(corpora.language(job.corpus)).meta
    settings = {"crf iterations": crf.ITERATIONS, "draws": [semimarkov.TRAINING_DRAWS, semimarkov.PREDICTION_DRAWS]}
    return {"data": data_hash(job.corpus), "parser": f"{meta['name']} {meta['version']}", "settings": settings}


def execute(job: Job, key: str) -> Outcome:
    lang, documents = corpora.language(job.corpus), corpora.load(job.corpus)
    parses = {d.id: _parsed(d, lang, inputs(job)["parser"]) for d in tqdm(documents, "Parsing", disable=None)}
    folders = {name: sources.locate(name) for name in sources_needed(job)}
    print("Training the cue and boundary classifiers, the semi-Markov model and the CRF", flush=True)
    detector, seconds = model.fit(
        lang, [(d, parses[d.id]) for d in corpora.in_split(documents, "train")], folders, job.seed
    )
    outcome = Outcome({}, models={Path(model.file_name(lang)): layout.as_bytes(detector.save)})
    for system in model.SYSTEMS:
        folder = replace(job, system=system).folder
        outcome.records[folder] = {"training seconds": round(seconds[system])}
        for split in ("dev", "test"):
            gold, started = corpora.in_split(documents, split), time.process_time()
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
