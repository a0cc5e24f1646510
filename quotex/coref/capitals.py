"""Find a document's names, and decide which are shorter forms of which."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from quotex.document import Span
from quotex.text.lang.lexicon import ARTICLES, NAME_LINKS, PREPOSITIONS, PRONOUNS, TITLES

_RIVALS = 40  # longer names that a short one is compared with; it keeps time linear
_LONGEST = 14  # tokens

_ACCENTS = re.compile("[\u0300-\u036f]")

Key = tuple[str, ...]


@dataclass(eq=False)
class Person:
    """Whoever or whatever bears a name, and the mentions linked to it so far."""

    name: Span
    named: list[Span] = field(default_factory=list)
    unnamed: list[Span] = field(default_factory=list)


def name_in(words: Sequence[str], mention: Span, lang: str) -> Span | None:
    """A Portuguese mention is a name or is not. An English one is a phrase: "Mayor Dana Whitlock, a Democrat"."""
    end = mention.end
    if lang != "pt":
        end = next((at for at in range(mention.start + 1, end) if words[at] in (",", "(", "-", "who")), end)
        run = next((run for run in runs(words, Span(mention.start, end)) if run.end == end), None)
        if run is None or (run.start > mention.start and words[run.start - 1].lower() in PREPOSITIONS):
            return None
        mention = run
    first, last = words[mention.start], words[end - 1]
    alone = end - mention.start == 1
    is_name = first[0].isupper() and last[0].isupper() and not (alone and first.lower() in _NO_NAMES)
    return without_titles(words, mention) if is_name else None


_NO_NAMES = frozenset([*PRONOUNS, *ARTICLES, *TITLES])


def without_titles(words: Sequence[str], name: Span) -> Span:
    """A title with a link after it, as in "Secretary of State", is part of the name only if nobody's name follows."""
    start = name.start + (words[name.start].lower() in ARTICLES and name.end - name.start > 1)
    for at in range(start, name.end - 1):
        after = at + 1 + (words[at + 1] == ".")
        if words[at].lower() in TITLES and after < name.end:
            if words[after] not in NAME_LINKS:
                start = after
            elif name.end - after > 3:
                start = after + 2
    return Span(start, name.end)


def runs(words: Sequence[str], within: Span) -> Iterator[Span]:
    """The longest runs of capitalised words, with the small words, initials' stops and titles' stops inside them."""
    start = end = within.start
    for at in [at for at in range(within.start, within.end) if words[at][0].isupper()]:
        between = words[end] if at == end + 1 else None
        abbreviated = between == "." and (len(words[end - 1]) == 1 or words[end - 1].lower() in _ABBREVIATED)
        if start < end and at - start < _LONGEST and (at == end or abbreviated or between in _RUN_LINKS):
            end = at + 1
            continue
        if start < end:
            yield Span(start, end)
        start, end = at, at + 1
    if start < end:
        yield Span(start, end)


_RUN_LINKS = NAME_LINKS - {"e", "and"}
_ABBREVIATED = frozenset(["mr", "mrs", "ms", "dr", "prof", "rev", "sen", "rep", "gov", "gen", "sr", "sra"])


def key_of(words: Sequence[str]) -> Key:
    """A name's words without case, accents, hyphens and small words."""
    return _key(tuple(words))


@lru_cache(maxsize=1 << 12)
def _key(words: tuple[str, ...]) -> Key:
    kept = " ".join(word for word in words if word.lower() not in NAME_LINKS and word not in ARTICLES)
    return tuple(re.findall(r"\w+", _ACCENTS.sub("", unicodedata.normalize("NFD", kept.lower()))))


def shortens(short: Key, full: Key) -> bool:
    """Whether its words stand in the fuller name in the same order, as "Lula" in "Luiz Inácio Lula da Silva"."""
    rest = iter(full)
    return len(short) < len(full) and all(word in rest for word in short)


def _initials(key: Key) -> str:
    return "".join(word[0] for word in key)


def people(words: Sequence[str], names: Sequence[Span], all_runs: Sequence[Span] | None = None) -> list[Person]:
    """Group the `names`. A fuller form may also come from elsewhere in the text, where it was taken for no mention.

    `all_runs` are the text's `runs`, if the caller has them already.
    """
    keys = {name: key for name in sorted(names) if (key := key_of(words[name.slice]))}
    taken = {at for name in names for at in range(name.start, name.end)}
    ordinary = set(filter(str.islower, words)) - ARTICLES.keys()  # capitalised only to begin a sentence
    spare = {
        (name := without_titles(words, run)): key_of(words[name.slice])
        for run in all_runs or runs(words, Span(0, len(words)))
        if run.end - run.start > 1
        and words[run.start].lower() not in ordinary
        and taken.isdisjoint(range(run.start, run.end))
    }
    spelled_out = {words[run.end + 1]: run for run in [*spare, *keys] if words[run.end : run.end + 3 : 2] == ("(", ")")}
    groups: dict[Key, Person] = {}
    index: dict[str, list[Key]] = defaultdict(list)  # the fullest names, by each word and by their initials
    fuller: dict[Key, list[Key]] = {}
    wanted = {word for key in keys.values() for word in key} | {words[name.start].lower() for name in keys}
    useful = {name: key for name, key in spare.items() if key and (wanted & {key[0], key[-1], _initials(key)})}
    useful |= {name: key_of(words[name.slice]) for short, name in spelled_out.items() if short.lower() in wanted}
    for name, key in sorted((useful | keys).items(), key=lambda item: (-len(item[1]), item[0] not in keys, item[0])):
        if key and key not in fuller:
            fuller[key] = _fuller(key, name, words, index, spelled_out, groups, keys) or [key]
            if fuller[key] == [key]:
                groups[key] = Person(name)
                for entry in {*key, _initials(key) if len(key) > 1 else ""}:
                    index[entry].append(key)
    latest: dict[Key, int] = {}
    for name, key in keys.items():
        chosen = max(
            fuller[key], key=lambda full: (latest.get(full, -1), groups[full].name in keys, -groups[full].name.start)
        )
        groups[chosen].named.append(name)
        latest[chosen] = name.start
    return [person for person in groups.values() if person.named]


def _fuller(
    key: Key,
    name: Span,
    words: Sequence[str],
    index: dict[str, list[Key]],
    spelled_out: dict[str, Span],
    groups: dict[Key, Person],
    mentions: dict[Span, Key],
) -> list[Key]:
    written = words[name.start]
    if name.end - name.start == 1 and written in spelled_out:
        spelled = key_of(words[spelled_out[written].slice])
        if found := [full for full in index[spelled[0]][:_RIVALS] if full == spelled or shortens(spelled, full)]:
            return found
    return [
        full
        for full in index[key[0]][:_RIVALS]
        if (len(key) == 1 and written.isupper() and key[0] == _initials(full))
        # A run of capitals that is no mention may be a street or a law that bears the name: trust it less.
        or (shortens(key, full) and (groups[full].name in mentions or (len(full) <= 3 and key == full[-1:])))
    ]
