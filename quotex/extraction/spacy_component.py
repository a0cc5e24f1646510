"""`nlp.add_pipe("quotex")`: it fills `doc._.quotations` and `doc.spans["quotations"]`."""

from collections.abc import Callable
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc

from quotex.extraction.interface import extract
from quotex.extraction.quotations import Quotation

_KEY = "quotex"


@Language.factory("quotex", default_config={"lang": None, "model": None, "min_name_confidence": None})
def make_component(
    nlp: Language, name: str, lang: str | None, model: str | None, min_name_confidence: float | None = None
) -> Callable[[Doc], Doc]:
    """The component. Its settings are those of `quotex.extract`, and `lang` is the pipeline's unless it is given."""
    # Stored as plain data, so that a Doc can still be serialised and sent between processes.
    Doc.set_extension("quotations", getter=_stored, force=True)
    return _Component(lang or nlp.lang, model, min_name_confidence)


@dataclass
class _Component:
    lang: str
    model: str | None
    min_name_confidence: float | None

    def __call__(self, doc: Doc) -> Doc:
        found = extract(doc.text, self.lang, model=self.model, min_name_confidence=self.min_name_confidence)
        doc.user_data[_KEY] = [quotation.to_json() for quotation in found]
        doc.spans["quotations"] = [doc.char_span(q.start, q.end, q.kind, alignment_mode="expand") for q in found]
        return doc


def _stored(doc: Doc) -> list[Quotation]:
    return [Quotation.from_json(item) for item in doc.user_data.get(_KEY, ())]
