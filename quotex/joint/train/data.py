"""What the joint network is shown in each epoch."""

import random
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from quotex.document import Document
from quotex.joint.model import Encode, Model
from quotex.joint.recipe import Recipe
from quotex.joint.train import augmentation, batches, layouts, patterns, speaker_labels
from quotex.joint.train.batches import Example, Part
from quotex.joint.train.speaker_labels import Phrases, SpeakerLabels
from quotex.text.alignment import Aligned

LONGEST = 20_000  # characters that are learned from in one piece
_SHORT = 700  # characters of a document that is too short to take excerpts from


def example(
    model: Model,
    aligned: Aligned,
    encoded: np.ndarray | None = None,
    phrases: Phrases = frozenset(),
    complete: bool = True,
    chance: random.Random | None = None,
) -> Example:
    """What a labelled document teaches this model. `phrases` and `complete` are as for `SpeakerLabels.of`."""
    page = model.reader.page(aligned)
    labels = aligned.in_tokens()
    if not model.links_names:
        return Example.of(page, labels, encoded, augmentation.decoys(labels.words, chance) if chance else ())
    speakers = SpeakerLabels.of(page, labels, model.lists[model.lang], phrases, complete, model.meanings(page, encoded))
    return Example.of(page, labels, encoded).with_speakers(speakers.as_if_tagged(chance) if chance else speakers)


@dataclass(frozen=True)
class TrainingData:
    """The batches of each epoch. They depend on the seed and the epoch alone, so a resumed run sees the same ones."""

    model: Model
    labelled: Sequence[Document]
    taught: Sequence[Document]  # with silver labels, from a teacher
    recipe: Recipe
    seed: int
    encode: Encode | None = None
    mentors: Sequence[Model] = ()  # trained models whose tags are soft targets; they must have the same words
    complete: Container[str] | None = None  # the ids of the documents with every name labelled, if that is known
    languages: Mapping[str, str] = field(default_factory=dict)  # by id, for documents not in the model's language

    @property
    def epochs(self) -> list[list[Document]]:
        """Each epoch's documents. Those with silver labels also have ours, so that both kinds of text stay familiar."""
        first = [[*self.taught, *self.labelled]] * (self.recipe.taught_epochs if self.taught else 0)
        return first + [list(self.labelled)] * self.recipe.epochs

    def batches(self, epoch: int) -> list[list[Part]]:
        """An epoch's batches. A document's parts stay together, since its pronouns are linked across them."""
        chance = np.random.default_rng([self.seed, epoch])
        examples = list(self._examples(epoch))
        groups: list[list[Part]] = []
        room = 0
        for number in chance.permutation(len(examples)):
            if room <= 0:
                groups.append([])
                room = self.recipe.batch_tokens
            groups[-1] += batches.stretches(examples[number], self.recipe.stretch, chance)
            room -= len(examples[number].page)
        return groups

    def is_complete(self, document: Document) -> bool:
        """Whether every name in the document is labelled."""
        return speaker_labels.has_names(document) if self.complete is None else document.id in self.complete

    def model_for(self, document: Document) -> Model:
        """The model, set to the document's language."""
        return self._models[self.languages.get(document.id, self.model.lang)]

    @cached_property
    def _models(self) -> dict[str, Model]:
        return {lang: self.model.in_language(lang) for lang in (self.model.lang, *self.model.lists)}

    @cached_property
    def _phrases(self) -> dict[str, Phrases]:
        complete = list(filter(self.is_complete, self.labelled))
        return {
            lang: speaker_labels.author_phrases([d for d in complete if self.model_for(d).lang == lang], lang)
            for lang in self._models
        }

    @cached_property
    def _stock(self) -> patterns.Stock:
        distinct = {document.id: document for document in self.labelled if self.is_complete(document)}
        return patterns.Stock.of(distinct.values(), self.model.lang)

    @cached_property
    def _name_words(self) -> list[str]:
        return sorted({word for document in self.labelled for word in augmentation.name_words(document)})

    def _examples(self, epoch: int) -> Iterator[Example]:
        chance = random.Random(f"{self.seed} {epoch}")
        for number, document in enumerate(self.epochs[epoch]):
            model = self.model_for(document)
            for variant in self._variants(document, chance):
                aligned = model.aligned(variant)
                if aligned.tokens:
                    encoded = self.encode(aligned) if self.encode else None
                    made = example(
                        model, aligned, encoded, self._phrases[model.lang], self.is_complete(document), chance
                    )
                    yield self._with_soft_targets(made, epoch + number)
        yield from self._from_patterns(chance)

    def _from_patterns(self, chance: random.Random) -> Iterator[Example]:
        source = patterns.source(self.model.lang)
        for _ in range(self.recipe.patterns if source and self.recipe.patterns and self._stock.is_full else 0):
            document = patterns.filled(chance.choice(source), self._stock, chance)
            if chance.random() < 0.25:
                document = self._among_others(document, chance)
            aligned = self.model.aligned(document)
            yield example(self.model, aligned, None, self._phrases[self.model.lang], True, chance)

    def _variants(self, document: Document, chance: random.Random) -> Iterator[Document]:
        if document.text is None or self.encode:
            yield document
            return
        for section in augmentation.sections(document, LONGEST):
            yield from filter(None, self._augmented(section, chance)) if self.recipe.augment else [section]

    def _augmented(self, document: Document, chance: random.Random) -> Iterator[Document | None]:
        varied = augmentation.varied(document, self._name_words, chance)
        if len(document.text or "") < _SHORT:
            yield self._among_others(varied, chance) if chance.random() < 0.3 else varied
            return
        yield varied
        for _ in range(self.recipe.unmarked_repeats if augmentation.has_unmarked_speech(document) else 0):
            yield augmentation.varied(document, self._name_words, chance)
        yield augmentation.excerpt(varied, chance)
        if not self.is_complete(document):
            yield augmentation.excerpt(varied, chance)
            yield augmentation.interview(document, self._name_words, chance) if chance.random() < 0.1 else None
        elif chance.random() < 0.4 and (opening := augmentation.excerpt(document, chance)):
            laid_out = layouts.with_layout(opening, document, chance)
            yield self._among_others(laid_out, chance) if laid_out and chance.random() < 0.5 else laid_out

    def _among_others(self, document: Document, chance: random.Random) -> Document:
        """The document, with a few sentences of another before or after it."""
        other = chance.choice(self.labelled)
        filler = augmentation.excerpt(other, chance) if other.text and self.is_complete(other) else None
        if filler is None or filler.quotes:
            return document
        return layouts.joined(document, filler) if chance.random() < 0.6 else layouts.joined(filler, document)

    def _with_soft_targets(self, made: Example, turn: int) -> Example:
        """Mentors take turns. The loss is linear in its target, so that teaches their mean at the cost of one."""
        if not self.mentors:
            return made
        mentor = self.mentors[turn % len(self.mentors)]
        return replace(made, advice=mentor.decoder.tag_probabilities(made.page))
