"""The Python interface. It imports NumPy and loads a model only when first used."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quotex import systems
from quotex.document import Document
from quotex.extraction.quotations import Quotation, quotations
from quotex.support import parallel
from quotex.support.errors import QuotexError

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

    def load(self) -> System:
        return _loaded(self, self.model.stat().st_mtime_ns if self.model and self.model.exists() else None)

    def predict(self, text: str) -> Document:
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}")
        check_length(len(text))
        return self.load().predict(Document("", text=text))

    def extract(self, text: str) -> list[Quotation]:
        return quotations(self.predict(text))


def extract(text: str, lang: str = "pt", *, model: str | Path | None = None) -> list[Quotation]:
    """The quotations in one document. `model` is a file from `quotex train`, in place of the shipped one."""
    return ModelSpec(lang, systems.model_path(model) if model else None).extract(text)


def extract_many(
    texts: Iterable[str], lang: str = "pt", *, model: str | Path | None = None, workers: int = 1
) -> Iterator[list[Quotation]]:
    """One list for each text, in order. Texts are read only as they are needed."""
    if isinstance(texts, str):
        raise TypeError("extract_many takes many texts; for one, use extract")
    return parallel.ordered_map(
        ModelSpec(lang, systems.model_path(model) if model else None).extract, texts, len, workers
    )


def check_length(characters: int) -> None:
    if characters > LONGEST:
        raise QuotexError(f"the document is longer than the limit of {LONGEST:,} characters; split it")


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
