"""The Python interface. It imports NumPy and loads a model only when first used."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from quotex import systems
from quotex.document import Document
from quotex.extraction.quotations import Quotation, quotations
from quotex.support import parallel
from quotex.support.errors import QuotexError
from quotex.text.lang.guessing import likeliest

AUTO = "auto"  # in place of a language: choose one for each text
LANGUAGES = systems.SYSTEMS[systems.DEFAULT].languages
SYSTEMS = tuple(name for name, system in systems.SYSTEMS.items() if system.extracts)
LONGEST = 5_000_000  # characters in one document; War and Peace has about 3,200,000


System = systems.Predictor


@dataclass(frozen=True)
class ModelSpec:
    """Which model to use. It is small, so it is what travels to other processes."""

    lang: str = "pt"
    model: Path | None = None
    system: str = systems.DEFAULT
    min_name_confidence: float | None = None  # in place of the model's own threshold

    @classmethod
    def of(
        cls,
        lang: str,
        model: str | Path | None,
        system: str = systems.DEFAULT,
        min_name_confidence: float | None = None,
    ) -> "ModelSpec":
        """From what a user gives, where `model` may be a path or `large`."""
        if system not in SYSTEMS:
            raise QuotexError(f"There is no system {system!r}. Choose among {', '.join(SYSTEMS)}.")
        if min_name_confidence is not None and not 0 <= min_name_confidence <= 1:
            raise QuotexError(f"The least confidence in a name must be from 0 to 1, not {min_name_confidence}.")
        return cls(lang, systems.model_path(model) if model else None, system, min_name_confidence)

    @property
    def written_at(self) -> int | None:
        """When the model's file was written, by which a retrained model is told from the one before."""
        return self.model.stat().st_mtime_ns if self.model and self.model.exists() else None

    def load(self) -> System:
        """The model, which a process loads once. With `auto` it loads each language's, and gives the first."""
        if self.lang != AUTO:
            return _loaded(self, self.written_at)
        loaded = [replace(self, lang=lang).load() for lang in LANGUAGES]
        if tuple(model.lang for model in loaded) != LANGUAGES:
            only = loaded[0].lang
            raise QuotexError(f"The model {self.model} knows only the language {only!r}. Give that, and not {AUTO!r}.")
        return loaded[0]

    def for_text(self, text: str) -> "ModelSpec":
        """The same choice, with `auto` settled. A text that shows no language gets the first."""
        if self.lang != AUTO:
            return self
        self.load()
        return replace(self, lang=likeliest(text, LANGUAGES) or LANGUAGES[0])

    def predict(self, text: str) -> Document:
        """The text as a document, with its quotations and entities as spans."""
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        check_length(len(text))
        model = self.for_text(text).load()
        with _collector_paused():
            return model.predict(Document("", text=text))

    def extract(self, text: str) -> list[Quotation]:
        """The text's quotations, a piece each."""
        return quotations(self.predict(text))


def extract(
    text: str, lang: str = "pt", *, model: str | Path | None = None, min_name_confidence: float | None = None
) -> list[Quotation]:
    """The quotations in one document.

    `lang` may be `auto`. `model` is `large`, or a file from `quotex train`. A name with a confidence under
    `min_name_confidence` is withheld; by default, the model's own threshold holds.
    """
    return ModelSpec.of(lang, model, min_name_confidence=min_name_confidence).extract(text)


def extract_many(
    texts: Iterable[str],
    lang: str = "pt",
    *,
    model: str | Path | None = None,
    workers: int = 1,
    min_name_confidence: float | None = None,
) -> Iterator[list[Quotation]]:
    """What `extract` gives for each text, in order. Texts are read only as they are needed."""
    if isinstance(texts, str):
        raise TypeError("extract_many takes many texts; for one, use extract")
    spec = ModelSpec.of(lang, model, min_name_confidence=min_name_confidence)
    if workers > 1:
        spec.load()  # so that a download happens once, and not in each worker
    return parallel.ordered_map(spec.extract, texts, len, workers)


def check_length(characters: int) -> None:
    """Refuse a document that is longer than the limit."""
    if characters > LONGEST:
        raise QuotexError(f"the document is longer than the limit of {LONGEST:,} characters; split it")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A document's many short-lived objects would make Python search the caller's whole heap for cycles."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@cache
def _loaded(choice: ModelSpec, written_at: int | None) -> System:
    if choice.model is None and choice.lang not in LANGUAGES:
        raise QuotexError(
            f"No model ships for {choice.lang!r}. Choose {' or '.join(LANGUAGES)}, or give your own model."
        )
    predictor = systems.SYSTEMS[choice.system].load(choice.lang, choice.model)
    if choice.min_name_confidence is None:
        return predictor
    return systems.with_name_threshold(predictor, choice.min_name_confidence)
