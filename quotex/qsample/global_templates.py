"""Templates G1 to G19. Each gives the features of a whole span, as strings. `d` is the document's analysis."""

from quotex.document import Span
from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.binning import interval
from quotex.qsample.token_templates import numbered
from quotex.scoring.content import type_of


def g1_counts_inside(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """How many entities, lower-case words, commas and pronouns lie between the span's ends."""
    inside = slice(span.start + 1, span.end - 1)
    words = d.parse.words[inside]
    entities = d.parse.entities[inside]
    counts = {
        "entities": len(entities) - entities.count(""),
        "lowercase": sum(map(str.islower, words)),
        "commas": words.count(","),
        "pronouns": d.parse.classes[inside].count("PRON"),
    }
    return [f"{name} {count}" for name, count in counts.items()]


def g2_share_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """The binned share of its tokens that have a cue above them."""
    return [interval(100 * sum(cues.below[span.slice]) / (span.end - span.start))]


def g3_ends_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Which of its two ends have a cue above them. The supplement words G3 and G10 alike."""
    return [f"{cues.below[span.start]} {cues.below[span.end - 1]}"]


def g4_side_of_closest_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """The side on which the closest cue lies."""
    cue = cues.closest(span)
    if cue is None:
        return ["none"]
    return ["left" if cue < span.start else "right"]


def g5_share_below_closest_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """The binned share of its tokens in the closest cue's subtree."""
    cue = cues.closest(span)
    if cue is None:
        return []
    subtree = d.subtrees[cue].span
    overlap = min(subtree.end, span.end) - max(subtree.start, span.start)
    return [interval(100 * max(overlap, 0) / (span.end - span.start))]


def g6_cues_inside(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """How many cues it holds."""
    return [str(cues.count(span.start, span.end))]


def g7_cue_before(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether a cue precedes it in its first sentence."""
    return [str(cues.count(d.sentences[span.start].start, span.start) > 0)]


def g8_cue_after(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether a cue follows it in its last sentence."""
    return [str(cues.count(span.end, d.sentences[span.end - 1].end) > 0)]


def g9_cue_before_and_after(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """G7 and G8 together."""
    return [" ".join(g7_cue_before(d, cues, span) + g8_cue_after(d, cues, span))]


def g10_both_ends_below_a_cue(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether both its ends have a cue above them."""
    return [str(cues.below[span.start] and cues.below[span.end - 1])]


def g11_length(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Its binned length, and the exact one if it is short."""
    length = span.end - span.start
    return [interval(length), str(length)] if length <= 5 else [interval(length)]


def g12_sentences_covered(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """How many sentences it touches."""
    count = 0
    at = span.start
    while at < span.end:
        count += 1
        at = d.sentences[at].end
    return [str(count)]


def g13_is_a_sentence(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it is exactly one sentence."""
    return [str(d.sentences[span.start] == span)]


def g14_is_a_sentence_but_its_last_token(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it is a sentence without the final stop."""
    return [str(d.sentences[span.start] == Span(span.start, span.end + 1))]


def g15_is_a_constituent(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it is exactly one subtree."""
    return [str(span.end in d.constituent_ends.get(span.start, ()))]


def g16_is_several_constituents(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether the largest constituents that fit tile it, two or more of them."""
    count = 0
    at = span.start
    while at < span.end:
        ends = [end for end in d.constituent_ends.get(at, ()) if end <= span.end]
        if not ends:
            break
        count += 1
        at = max(ends)
    return [str(at == span.end and count > 1)]


def g17_type(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it is direct, indirect or mixed."""
    return [type_of(d.parse.words, span)]


def g18_parity_of_marks(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it holds an odd or an even number of marks."""
    return ["odd" if d.parse.words[span.slice].count('"') % 2 else "even"]


def g19_direct_with_more_marks(d: Analysis, cues: Cues, span: Span) -> list[str]:
    """Whether it is direct and has further marks inside."""
    return [str(d.parse.words[span.slice].count('"') > 2 and type_of(d.parse.words, span) == "direct")]


GLOBAL_TEMPLATES = numbered(globals(), "g")
