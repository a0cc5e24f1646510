"""What a user means by a speaker: a ranked name, or words of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from quotex.extraction.filters import Filter, several
from quotex.speakers.groups import name_key
from quotex.speakers.ranking import Ranked

_SUGGESTIONS = 3


def with_groups(keep: Filter, rows: Sequence[Ranked], whole_groups: bool = False) -> Filter:
    """The same filter, where each `speaker` that is a ranked name has become that group.

    With `whole_groups`, other words become the groups that have them in one of their names.
    """
    ranked = {name_key(row.name): row.name for row in rows if row.name}
    groups = list(keep.groups)
    words = []
    for asked in several(keep.speaker):
        if name_key(asked) in ranked:
            groups.append(ranked[name_key(asked)])
        elif whole_groups:
            groups += names_with(asked, rows) or [asked]  # words that nobody has select nobody, not everybody
        else:
            words.append(asked)
    return replace(keep, speaker=tuple(words), groups=tuple(dict.fromkeys(groups)))


def names_with(words: str, rows: Iterable[Ranked]) -> list[str]:
    """The ranked names of the speakers who have these words in one of their names."""
    wanted = Filter(words)
    return [row.name for row in rows if row.name and wanted.names(row.name, *row.also_written)]


def explain(asked: str, rows: Sequence[Ranked], is_mentioned: Callable[[str], bool]) -> str | None:
    """What to tell a user whose `speaker` selects nobody, or fewer than its words suggest; otherwise None.

    `is_mentioned` says whether the words stand in how the text refers to some speaker.
    """
    names = names_with(asked, rows)
    others = [name for name in names if name_key(name) != name_key(asked)]
    if len(others) < len(names):
        if not others:
            return None
        return f"{asked!r} is a ranked name, so it selects that speaker alone, and not {_listed(others)}"
    if is_mentioned(asked):
        return None
    near = names or _near_names(asked, rows)
    return f"no speaker matches {asked!r}" + (f"; did you mean {_listed(near)}?" if near else "")


def _near_names(asked: str, rows: Sequence[Ranked]) -> list[str]:
    bearers: dict[str, str] = {}  # each name and each word of one, with the most quoted speaker who has it
    for row in rows:
        for spelling in [row.name or "", *row.also_written]:
            key = name_key(spelling)
            for part in [key, *key.split()]:
                bearers.setdefault(part, row.name or "")
    wanted = name_key(asked)
    near = get_close_matches(wanted, bearers, _SUGGESTIONS, cutoff=0.7)
    near += [word for word in reversed(wanted.split()) if word in bearers and len(word) > 3]
    return list(dict.fromkeys(bearers[part] for part in near))[:_SUGGESTIONS]


def _listed(names: Sequence[str]) -> str:
    shown = " or ".join(map(repr, names[:_SUGGESTIONS]))
    return shown if len(names) <= _SUGGESTIONS else f"{shown} or {len(names) - _SUGGESTIONS} more"
