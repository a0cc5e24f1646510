"""Templates C1 to C25 and S1 to S9. Each gives token `i`'s features, as strings that need differ only within it.

`d` is the document's analysis. A template that tests something gives "yes", or nothing.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.binning import interval, shape, stacked

_CUE_REACH = 50


def _window(d: Analysis, i: int, reach: int = 5) -> range:
    return range(max(i - reach, 0), min(i + reach + 1, d.size))


def _true(**tests: object) -> list[str]:
    return [name for name, passed in tests.items() if passed]


@cache
def _subsets(names: tuple[str, ...]) -> list[str]:
    return ["&".join(some) for size in range(1, len(names) + 1) for some in combinations(names, size)]


def c1_window(d: Analysis, i: int) -> list[str]:
    """The word, lemma and tag at each offset up to five."""
    sentence = d.sentences[i]
    tags = d.parse.tags
    found = []
    for at in _window(d, i):
        place = f"{at - i}{'' if sentence.start <= at < sentence.end else ' outside'}"
        found += [f"word {place} {d.words[at]}", f"lemma {place} {d.lemmas[at]}", f"tag {place} {tags[at]}"]
    return found


def c2_bigrams(d: Analysis, i: int) -> list[str]:
    """The word, lemma and tag bigrams that hold the token."""
    columns = {"word": d.words, "lemma": d.lemmas, "tag": d.parse.tags}
    firsts = [at for at in (i - 1, i) if 0 <= at < d.size - 1]
    return [f"{name} {at - i} {column[at]} {column[at + 1]}" for at in firsts for name, column in columns.items()]


def c3_shape(d: Analysis, i: int) -> list[str]:
    """The pattern of its capitals, small letters and digits."""
    return [shape(d.parse.words[i])]


def c4_neighbours_capitalised(d: Analysis, i: int) -> list[str]:
    """The offsets of its capitalised neighbours."""
    return [str(at - i) for at in _window(d, i, 1) if at != i and d.parse.words[at][0].isupper()]


def c5_entities_near(d: Analysis, i: int) -> list[str]:
    """The offsets, up to five, of tokens in named entities."""
    return [str(at - i) for at in _window(d, i) if d.parse.entities[at]]


def c6_marks(d: Analysis, i: int) -> list[str]:
    """Whether it opens, closes or lies within quotation marks."""
    return [d.marks[i]] if d.marks[i] else []


def c7_reporting_verb(d: Analysis, i: int) -> list[str]:
    """Whether it is a listed reporting verb."""
    return _true(yes=d.lemmas[i] in d.lists.reporting_verbs)


def c8_noun_cue(d: Analysis, i: int) -> list[str]:
    """Whether it is a listed noun cue."""
    return _true(yes=d.lemmas[i] in d.lists.noun_cues)


def c9_title(d: Analysis, i: int) -> list[str]:
    """Whether it is a title."""
    return _true(yes=d.parse.words[i].lower() in d.lists.titles)


def c10_person(d: Analysis, i: int) -> list[str]:
    """Whether WordNet has it as a kind of person."""
    return _true(yes=d.lemmas[i] in d.lists.persons)


def c11_organisation(d: Analysis, i: int) -> list[str]:
    """Whether WordNet has it as a kind of organisation."""
    return _true(yes=d.lemmas[i] in d.lists.organisations)


def c12_verb_classes(d: Analysis, i: int) -> list[str]:
    """Its VerbNet classes."""
    return d.lists.verb_classes.get(d.lemmas[i], [])


def c13_boundaries(d: Analysis, i: int) -> list[str]:
    """The sentences, paragraphs and document that begin or end at it or at a neighbour."""
    found = []
    for at in _window(d, i, 1):
        sentence = d.sentences[at]
        paragraph = d.paragraphs[at]
        if at in (sentence.start, sentence.end - 1):
            for unit, start, end in (
                ("sentence", sentence.start, sentence.end),
                ("paragraph", paragraph.start, paragraph.end),
                ("document", 0, d.size),
            ):
                found += [f"{unit} {edge} {at - i}" for edge in _true(begins=at == start, ends=at == end - 1)]
    return found


def c14_sentence_length(d: Analysis, i: int) -> list[str]:
    """The length of its sentence."""
    return [str(d.sentences[i].end - d.sentences[i].start)]


def c15_sentence_has(d: Analysis, i: int) -> list[str]:
    """Whether its sentence holds a pronoun, an entity or a mark."""
    return d.sentence_has[d.sentences[i]]


def c16_place_in_sentence(d: Analysis, i: int) -> list[str]:
    """Its distance from each end of its sentence, exact and binned."""
    begin = i - d.sentences[i].start
    end = d.sentences[i].end - 1 - i
    return [f"begin {begin}", f"begin {interval(begin)}", f"end {end}", f"end {interval(end)}"]


def c17_constituent_edges(d: Analysis, i: int) -> list[str]:
    """Whether a constituent starts or ends at it."""
    return _true(starts=i in d.highest[0], ends=i in d.highest[1])


def c18_level(d: Analysis, i: int) -> list[str]:
    """Its depth in the tree."""
    return [str(d.subtrees[i].level)]


def c19_highest_label(d: Analysis, i: int) -> list[str]:
    """The label of the highest constituent that starts at it."""
    top = d.highest[0].get(i)
    return [top.label] if top else []


def c20_highest_level(d: Analysis, i: int) -> list[str]:
    """The depth of the highest constituent that starts at it."""
    top = d.highest[0].get(i)
    return [str(top.level)] if top else []


def c21_highest_label_and_level(d: Analysis, i: int) -> list[str]:
    """C19 and C20 together."""
    return [f"{label} {level}" for label in c19_highest_label(d, i) for level in c20_highest_level(d, i)]


def c22_parent_constituent(d: Analysis, i: int) -> list[str]:
    """The label of the smallest constituent around it, alone and with its depth."""
    parent = d.subtrees[i if d.children[i] else d.parse.heads[i]]
    return [parent.label, f"{parent.label} {parent.level}"]


def c23_relation_to_parent(d: Analysis, i: int) -> list[str]:
    """Its dependency relation, alone and with its parent's word."""
    return [d.parse.relations[i], f"{d.parse.relations[i]} {d.words[d.parse.heads[i]]}"]


def c24_relations_to_children(d: Analysis, i: int) -> list[str]:
    """Each child's relation, alone and with the child's word."""
    relations = d.parse.relations
    return sorted({feature for at in d.children[i] for feature in (relations[at], f"{relations[at]} {d.words[at]}")})


def c25_conjunctions(d: Analysis, i: int) -> list[str]:
    """Every combination of the features of C6, C15 and C17."""
    return _subsets((*c6_marks(d, i), *c15_sentence_has(d, i), *c17_constituent_edges(d, i)))


def s1_below_reporting_verb(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether a listed reporting verb stands above it."""
    return _true(yes=d.below_reporting_verb[i])


def s2_below_noun_cue(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether a listed noun cue stands above it."""
    return _true(yes=d.below_noun_cue[i])


def s3_below_according_to(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether "according to" stands above it."""
    return _true(yes=d.below_according_to[i])


def s4_below_cue(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether a predicted cue stands above it."""
    return _true(yes=cues.below[i])


def s5_child_of_cue(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether its parent is a cue."""
    return _true(yes=d.parse.heads[i] != i and d.parse.heads[i] in cues.chosen)


def s6_cues_near(d: Analysis, cues: Cues, i: int) -> list[str]:
    """The offsets, up to five, of cues, and whether there is any."""
    offsets = [str(at - i) for at in _window(d, i) if at in cues.chosen]
    return offsets + _true(any=offsets)


def s7_distance_to_cues(d: Analysis, cues: Cues, i: int) -> list[str]:
    """The binned distances to the previous cue and the next."""
    found = []
    for side, cue in (("previous", cues.before(i)), ("next", cues.after(i))):
        if cue is not None and abs(cue - i) <= _CUE_REACH:
            found += _distance(side, abs(cue - i))
    return found


@cache
def _distance(side: str, tokens: int) -> list[str]:
    return [f"{side} {name}" for name in (*stacked(tokens), interval(tokens))]


def s8_sentence_has_cue(d: Analysis, cues: Cues, i: int) -> list[str]:
    """Whether its sentence holds a cue."""
    return _true(yes=cues.count(d.sentences[i].start, d.sentences[i].end))


def s9_conjunctions_with_cue(d: Analysis, cues: Cues, i: int) -> list[str]:
    """C25, in a sentence that holds a cue."""
    return c25_conjunctions(d, i) if s8_sentence_has_cue(d, cues, i) else []


def numbered(namespace: dict[str, Callable[..., Sequence[str]]], letter: str) -> list[Callable[..., Sequence[str]]]:
    """The templates of one family, in the order of their definitions."""
    return [template for name, template in namespace.items() if name[0] == letter and name[1].isdigit()]


CUE_TEMPLATES = numbered(globals(), "c")
SPAN_TEMPLATES = numbered(globals(), "s")
