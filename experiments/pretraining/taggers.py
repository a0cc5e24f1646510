"""`make taggers`: train the POS and name taggers, and measure them and the chunk grammar."""

import random
from collections.abc import Sequence
from itertools import pairwise

from nltk.tag.perceptron import PerceptronTagger

from experiments.pretraining import texts
from experiments.runs import layout
from experiments.runs.data import THESIS_CORPUS
from quotex import corpora
from quotex.corpora import sources, treebanks
from quotex.scoring import Counts, count_sets, total
from quotex.support.storage import write_json
from quotex.text import taggers
from quotex.text.tokens import sentence_starts

POS_PASSAGES = 900  # about 400,000 tokens; more would mostly make the file larger


def run() -> None:
    """Write the taggers and their scores below `build/`."""
    held_out = texts.held_out()
    passages = [
        (words, tags)
        for _, words, tags in texts.mac_morpho_passages(sources.locate("mac_morpho"))
        if not held_out.found_in(words)
    ]
    tagged_sentences = [
        list(zip(words[start:end], tags[start:end], strict=True))
        for words, tags in random.Random(0).sample(passages, POS_PASSAGES)
        for start, end in pairwise((*sentence_starts(words), len(words)))
    ]
    print("Training the POS tagger on Mac-Morpho")
    pos = taggers.train(PerceptronTagger, tagged_sentences, epochs=4)
    print("Training the name tagger on UNER Portuguese-Bosque")
    named_sentences = [
        list(zip(taggers.name_tokens(words, taggers.tag_pos(pos, words)), tags, strict=True))
        for words, tags in treebanks.uner_sentences(sources.locate("uner"), "train")
        if not held_out.found_in(words)
    ]
    trained = taggers.Taggers(pos, taggers.train(taggers.NameTagger, named_sentences, epochs=8))
    trained.save(layout.fresh_models() / taggers.SHIPPED.name)
    scores = measure(trained)
    for name, counts in scores.items():
        print(f"  {name}: P {counts.precision:.1f}, R {counts.recall:.1f}, F1 {counts.f1:.1f} ({counts})")
    stored = {name: [counts.tp, counts.fp, counts.fn] for name, counts in scores.items()}
    write_json(layout.fresh() / "taggers.json", "tagger scores", stored)


def measure(trained: taggers.Taggers) -> dict[str, Counts]:
    """The counts of each tagger on held-out text, by the title of its row."""
    pos = total(
        count_sets(enumerate(document.pos), enumerate(taggers.tag_pos(trained.pos, document.words)))
        for document in corpora.in_split(corpora.load(THESIS_CORPUS), "test")
    )
    chunks = total(
        count_sets(starts, _starts(taggers.tag_chunks(taggers.tag_pos(trained.pos, words)), ["B-NP"]))
        for words, starts in treebanks.floresta_sentences(sources.locate("floresta"))
    )
    names = total(
        count_sets(
            _starts(tags, ["B-PER", "B-ORG"]),
            _starts(trained.tag_names(words, taggers.tag_pos(trained.pos, words)), ["B-PER", "B-ORG"]),
        )
        for words, tags in treebanks.uner_sentences(sources.locate("uner"), "test")
    )
    return {
        "POS tags, Mac-Morpho (FolhaQuotes' test documents)": pos,
        "First tokens of noun phrases, Floresta": chunks,
        "First tokens of persons and organisations, UNER Portuguese-Bosque test": names,
    }


def _starts(tags: Sequence[str], wanted: Sequence[str]) -> list[int]:
    return [index for index, tag in enumerate(tags) if tag in wanted]
