"""The three detectors, with the cue and boundary classifiers that they share, and their file."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from quotex.document import Document, Quote, Span
from quotex.qsample import crf, greedy, parsing, semimarkov
from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.lists import Lists
from quotex.qsample.parsing import Parse
from quotex.qsample.perceptron import Rows, classifier, hashed
from quotex.qsample.semimarkov import Candidate
from quotex.qsample.token_templates import CUE_TEMPLATES, SPAN_TEMPLATES
from quotex.scoring import content
from quotex.support import paths
from quotex.support.storage import read_arrays, write_arrays

GREEDY = "qsample-greedy"
SEMIMARKOV = "qsample-semimarkov"
CRF = "qsample-crf"
SYSTEMS = (GREEDY, SEMIMARKOV, CRF)


def file_name(lang: str) -> str:
    """The name of the file that holds a language's three detectors."""
    return f"qsample-{lang}.npz"


@dataclass(frozen=True)
class Detector:
    system: str
    lang: str
    lists: Lists
    weights: Mapping[str, np.ndarray]  # of all three systems

    @classmethod
    def load(cls, system: str, lang: str, path: Path | None = None) -> "Detector":
        """One of SYSTEMS, from `path` or else from the file that `make qsample` left in `build/`."""
        path = path or paths.build() / "models" / file_name(lang)
        header, weights = read_arrays(path, "QSample model", "Run `make qsample`, or give its file with --model.")
        parsing.pipeline(header["lang"])
        return cls(system, header["lang"], Lists(**header["lists"]), weights)

    def save(self, path: Path) -> None:
        """Write the lists, and the weights of all three systems, to one file."""
        write_arrays(path, "QSample model", {"lang": self.lang, "lists": asdict(self.lists)}, self.weights)

    def predict(self, document: Document, parse: Parse | None = None) -> Document:
        """The document with content and cues, and no speakers. `parse` saves parsing it again.

        Spans include their marks, and mixed ones are stored as indirect.
        """
        aligned = parsing.tokenised(document.unlabelled())
        if not aligned.tokens:
            return aligned.source
        analysis = Analysis(parse or parsing.parse(aligned, self.lang), self.lists)
        cues, rows = _with_cues(analysis, _cue_rows(analysis), self.weights["cue"])
        if self.system == CRF:
            labelling = crf.best_labels(rows.times(self.weights["crf"]), self.weights["transitions"])
            spans = crf.spans_of(labelling)
        else:
            candidate, spans = _greedy(analysis, cues, rows, self.weights)
            if self.system == SEMIMARKOV:
                spans = semimarkov.spans(candidate, spans, self.weights["semimarkov"])
        quotes = tuple(_quote(analysis, cues, span) for span in spans if span.end - span.start > 1)
        return aligned.restored(replace(document, entities=(), quotes=quotes))


def fit(
    lang: str, labelled: Sequence[tuple[Document, Parse]], folders: dict[str, Path], seed: int
) -> tuple[Detector, dict[str, float]]:
    """The detector, and the processor seconds that each system took to train, the stages before it included."""
    started = time.process_time()
    random = np.random.default_rng(seed)
    documents = [(parsing.tokenised(document).in_tokens(), parse) for document, parse in labelled if parse.words]
    gold = [content.spans(document) for document, _ in documents]
    marked = [(parse, sorted({quote.cue for quote in document.quotes if quote.cue})) for document, parse in documents]
    lists = Lists.build(lang, marked, folders)
    analyses = [Analysis(parse, lists) for parse, _ in marked]
    rows = [_cue_rows(analysis) for analysis in analyses]
    verbs = [_verbs_in(parse, cue_spans) for parse, cue_spans in marked]
    weights = {"cue": classifier(list(zip(rows, verbs, strict=True)), random)}
    cues = []
    for number, analysis in enumerate(analyses):  # the later stages learn from predicted cues, not gold ones
        found, rows[number] = _with_cues(analysis, rows[number], weights["cue"])
        cues.append(found)
    shared_seconds = time.process_time() - started
    first_tokens = [{span.start for span in spans} for spans in gold]
    last_tokens = [{span.end - 1 for span in spans} for spans in gold]
    weights["begin"] = classifier(list(zip(rows, first_tokens, strict=True)), random)
    weights["end"] = classifier(list(zip(rows, last_tokens, strict=True)), random)
    seconds = {GREEDY: time.process_time() - started}
    starts = [
        (*_greedy(analysis, found, features, weights), set(spans))
        for analysis, found, features, spans in zip(analyses, cues, rows, gold, strict=True)
    ]
    weights["semimarkov"] = semimarkov.fit(starts, random)
    seconds[SEMIMARKOV] = time.process_time() - started
    del starts, analyses
    weights["crf"], weights["transitions"] = crf.fit(list(zip(rows, gold, strict=True)))
    seconds[CRF] = shared_seconds + time.process_time() - started - seconds[SEMIMARKOV]
    return Detector(SEMIMARKOV, lang, lists, weights), seconds


def _verbs_in(parse: Parse, spans: Sequence[Span]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end) if parse.classes[at] == "VERB"}


def _cue_rows(analysis: Analysis) -> Rows:
    return Rows.of(hashed(CUE_TEMPLATES, 0, analysis, at) for at in range(analysis.size))


def _with_cues(analysis: Analysis, rows: Rows, weights: np.ndarray) -> tuple[Cues, Rows]:
    cues = Cues(analysis, np.flatnonzero(rows.times(weights) > 0).tolist())
    # A row's first column is the bias, which `Rows.of` adds again.
    wider = (rows[at][1:].tolist() + hashed(SPAN_TEMPLATES, 1, analysis, cues, at) for at in range(len(rows)))
    return cues, Rows.of(wider)


def _greedy(
    analysis: Analysis, cues: Cues, rows: Rows, weights: Mapping[str, np.ndarray]
) -> tuple[Candidate, list[Span]]:
    candidate = Candidate(analysis, cues, rows, rows.times(weights["begin"]), rows.times(weights["end"]))
    return candidate, greedy.spans(cues.places, candidate.begins, candidate.ends)


def _quote(analysis: Analysis, cues: Cues, span: Span) -> Quote:
    kind = "direct" if content.type_of(analysis.parse.words, span) == "direct" else "indirect"
    cue = cues.closest(span)
    if cue is not None and span.start - greedy.CUE_REACH <= cue < span.end + greedy.CUE_REACH:
        return Quote(kind, (span,), Span(cue, cue + 1))
    return Quote(kind, (span,))
