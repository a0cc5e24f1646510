"""Templates G1 to G19. Each gives the features of a whole span."""

from quotex.document import Span
from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.binning import interval
from quotex.qsample.token_templates import numbered
from quotex.scoring.content import type_of


def g1_counts_inside(d: Analysis, cues: Cues, span: Span) -> list[str]:
    inside = slice(span.start + 1, span.end - 1)
    words, entities = d.parse.words[inside], d.parse.entities[inside]
    counts = {
        "entities": len(entities) - entities.count(""),
        "lowercase": sum(map(str.islower, words)),
        "commas": words.count(","),
        "pronouns": d.parse.classes[inside].count("PRON"),
    }
    return [f"{name} {count}" for name, count in counts.items()]


def g2_share_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [interval(100 * sum(cues.below[span.slice]) / (span.end - span.start))]


def g3_ends_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """The supplement words G3 and G10 alike. This one tells which of the two ends does."""
    return [f"{cues.below[span.start]} {cues.below[span.end - 1]}"]


def g4_side_of_closest_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    cue = cues.closest(span)
    return ["none" if cue is None else "left" if cue < span.start else "right"]


def g5_share_below_closest_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    if (cue := cues.closest(span)) is None:
        return []
    subtree = d.subtrees[cue].span
    return [
        interval(100 * max(min(subtree.end, span.end) - max(subtree.start, span.start), 0) / (span.end - span.start))
    ]


def g6_cues_inside(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(cues.count(span.start, span.end))]


def g7_cue_before(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(cues.count(d.sentences[span.start].start, span.start) > 0)]


def g8_cue_after(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(cues.count(span.end, d.sentences[span.end - 1].end) > 0)]


def g9_cue_before_and_after(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [" ".join(g7_cue_before(d, cues, span) + g8_cue_after(d, cues, span))]


def g10_both_ends_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(cues.below[span.start] and cues.below[span.end - 1])]


def g11_length(d: Analysis, cues: Cues, span: Span) -> list[str]:
    length = span.end - span.start
    return [interval(length), str(length)] if length <= 5 else [interval(length)]


def g12_sentences_covered(d: Analysis, cues: Cues, span: Span) -> list[str]:
    count, at = 0, span.start
    while at < span.end:
        count, at = count + 1, d.sentences[at].end
    return [str(count)]


def g13_is_a_sentence(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(d.sentences[span.start] == span)]


def g14_is_a_sentence_but_its_last_token(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(d.sentences[span.start] == Span(span.start, span.end + 1))]


def g15_is_a_constituent(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(span.end in d.constituent_ends.get(span.start, ()))]


def g16_is_several_constituents(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether the largest constituents that fit tile it, two or more of them."""
    count, at = 0, span.start
    while at < span.end and (ends := [end for end in d.constituent_ends.get(at, ()) if end <= span.end]):
        count, at = count + 1, max(ends)
    return [str(at == span.end and count > 1)]


def g17_type(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [type_of(d.parse.words, span)]


def g18_parity_of_marks(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return ["odd" if d.parse.words[span.slice].count('"') % 2 else "even"]


def g19_direct_with_more_marks(d: Analysis, cues: Cues, span: Span) -> list[str]:
    return [str(d.parse.words[span.slice].count('"') > 2 and type_of(d.parse.words, span) == "direct")]


GLOBAL_TEMPLATES = numbered(globals(), "g")
