"""The word lists of the supplement's §2. The original ones could not be had."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quotex.document import Span
from quotex.qsample.parsing import Parse
from quotex.text.lang import RELEASED

# How often a lemma must be a cue, to be listed as one.
_LEAST_COUNT = 2
_LEAST_SHARE = 0.15


@dataclass(frozen=True)
class Lists:
    """Of lemmas. They are mappings, so that JSON can hold them as they are."""

    reporting_verbs: dict[str, int]  # induced from the training split
    noun_cues: dict[str, int]  # likewise
    titles: dict[str, int]  # written for this project
    persons: dict[str, int]  # WordNet
    organisations: dict[str, int]
    verb_classes: dict[str, list[str]]  # VerbNet, which has no Portuguese counterpart

    @classmethod
    def build(cls, lang: str, training: Sequence[tuple[Parse, Sequence[Span]]], folders: dict[str, Path]) -> "Lists":
        """The lists for a language.

        `training` pairs each parse with its gold cues, and `folders` locates wordnet, and verbnet or omw.
        """
        persons, organisations = _hyponyms(lang, folders)
        classes = _verb_classes(folders["verbnet"]) if lang == "en" else {}
        return cls(
            induced(training, "VERB"),
            induced(training, "NOUN"),
            _listed(RELEASED.titles),
            persons,
            organisations,
            classes,
        )


def induced(training: Sequence[tuple[Parse, Sequence[Span]]], word_class: str) -> dict[str, int]:
    """The lemmas of one universal part of speech that are cues often enough in the training documents."""
    everywhere: Counter[str] = Counter()
    as_cue: Counter[str] = Counter()
    for parse, cues in training:
        in_cues = [at for cue in cues for at in range(cue.start, cue.end)]
        everywhere.update(lemma for at, lemma in enumerate(parse.lemmas) if parse.classes[at] == word_class)
        as_cue.update(parse.lemmas[at] for at in in_cues if parse.classes[at] == word_class)
    return _listed(
        lemma for lemma, count in as_cue.items() if count >= max(_LEAST_COUNT, _LEAST_SHARE * everywhere[lemma])
    )


def _hyponyms(lang: str, folders: dict[str, Path]) -> list[dict[str, int]]:
    from nltk.corpus.reader import WordNetCorpusReader

    with warnings.catch_warnings(action="ignore"):  # that it has no other language yet
        wordnet = WordNetCorpusReader(_opened(folders["wordnet"]), None)
    if lang == "pt":
        with (folders["omw"] / "por" / "wn-data-por.tab").open(encoding="utf-8") as table:
            wordnet.custom_lemmas(table, "por")
    wordnet_code = "eng" if lang == "en" else "por"
    found = []
    for top in map(wordnet.synset, ("person.n.01", "organization.n.01")):
        synsets = [top, *top.closure(lambda synset: synset.hyponyms())]
        found.append(_listed(name.lower() for synset in synsets for name in synset.lemma_names(wordnet_code)))
    return found


def _verb_classes(folder: Path) -> dict[str, list[str]]:
    from nltk.corpus.reader import VerbnetCorpusReader

    verbnet = VerbnetCorpusReader(_opened(folder), r"(?!\.).*\.xml")
    return {lemma: sorted(verbnet.classids(lemma)) for lemma in verbnet.lemmas()}


def _opened(folder: Path) -> str:
    """NLTK reads corpora only below its data path."""
    import nltk

    nltk.data.path.append(str(folder.parents[1]))
    return str(folder)


def _listed(words: Iterable[str]) -> dict[str, int]:
    return dict.fromkeys(sorted(word for word in words if "_" not in word), 1)
