"""The group that each name of an archive belongs to: from its articles, the aliases and saved results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from quotex.document import folded
from quotex.extraction.quotations import Speaker
from quotex.extraction.results import Result
from quotex.speakers.merging import Evidence, Merger, usual

name_key = lru_cache(maxsize=1 << 16)(folded)
# Somebody who is quoted in this many articles is discussed in many more, and draws others' words to their name.
MUCH_QUOTED = 50


class NameGroups:
    """Add every article, and then ask for groups. The order of the articles makes no difference."""

    def __init__(self, aliases: Mapping[str, str] | None = None) -> None:
        self.aliases = _followed({name_key(alias): name for alias, name in (aliases or {}).items()})
        self._evidence: dict[str, Evidence] = defaultdict(Evidence)
        self._titles: dict[str, str] | None = None
        self._quoted_in: Counter[str] = Counter()  # for each name, the articles that quote it beyond doubt
        self._quoted_groups: Counter[str | None] | None = None

    def add(self, result: Result) -> None:
        """Take in one article, before any filter, so that filters never change the groups."""
        speakers = [piece.speaker for piece in result.quotations if piece.speaker]
        self.add_names(speakers, result.forms, result.names)

    def add_names(
        self, speakers: Iterable[Speaker], forms: Iterable[tuple[str, str]], names: Mapping[str, str | None]
    ) -> None:
        """Take in one article's speakers, its short names with their full ones, and its other names' types."""
        self._titles = None
        self._quoted_groups = None
        speakers = list(speakers)
        sure = {speaker.group or speaker.name for speaker in speakers if not speaker.is_name_doubtful}
        self._quoted_in.update(filter(None, sure))
        forms = list(forms)
        types = dict.fromkeys(full for _, full in forms) | dict(names)
        genders: dict[str, str | None] = {}
        for speaker in speakers:
            if speaker.name and speaker.group:
                self._evidence[name_key(speaker.name)].filed_under.add(name_key(speaker.group))
            if name := speaker.group or speaker.name:
                types[name] = speaker.type or types.get(name)
                genders[name] = speaker.gender or genders.get(name)
        for name, kind in types.items():
            evidence = self._evidence[name_key(name)]
            evidence.spellings[name] += 1
            evidence.alone += 1
            if kind:
                evidence.types[kind] += 1
            if gender := genders.get(name):
                evidence.genders[gender] += 1
        for short, full in {(name_key(short), name_key(full)) for short, full in forms}:
            if short != full:
                self._evidence[short].links[full] += 1

    def group_of(self, name: str | None, saved_group: str | None = None, is_noun: bool = False) -> str | None:
        """The ranked name that a speaker's name belongs under, or None if it names nobody across articles."""
        if name and name_key(name) in self.aliases:
            return self.aliases[name_key(name)]
        if saved_group:
            return self._title(saved_group)
        if name is None or is_noun:
            return None
        evidence = self._evidence.get(name_key(name))
        if evidence and len(evidence.filed_under) == 1 and not evidence.links:
            return self._title(*evidence.filed_under)  # a name typed into a sheet goes where its other rows are
        return self._title(name)

    def is_held_back(self, group: str | None, saved_group: str | None, is_doubtful: bool) -> bool:
        """Whether a quotation stays out of its name's group, as a doubtful one of a much-quoted speaker does."""
        if saved_group or not is_doubtful or group is None:
            return False
        if self._quoted_groups is None:
            self._quoted_groups = Counter()
            for name, articles in self._quoted_in.items():
                self._quoted_groups[self.group_of(name)] += articles
        return self._quoted_groups[group] >= MUCH_QUOTED

    def grouped(self, result: Result) -> Result:
        """The same result, with each speaker's `group` filled in."""

        def with_group(speaker: Speaker) -> Speaker:
            group = self.group_of(speaker.name, speaker.group, speaker.name in result.nouns)
            is_held_back = self.is_held_back(group, speaker.group, speaker.is_name_doubtful)
            return replace(speaker, group=None if is_held_back else group)

        return result.with_speakers(with_group)

    def reason(self, name: str, group: str) -> str:
        """Why a name is in a group, in a few words."""
        key = name_key(name)
        if key == name_key(group):
            return "spelling"
        if key in self.aliases:
            return "alias"
        links = self._evidence[key].links if key in self._evidence else {}
        count = sum(articles for full, articles in links.items() if self._title(full) == group)
        if not count:
            return "grouped so in the saved results"
        return f"linked in {count} article{'s' if count > 1 else ''}"

    def _usual_spelling(self, key: str) -> str:
        return self.aliases.get(key) or usual(self._evidence[key].spellings) or key

    def _title(self, name: str) -> str:
        if self._titles is None:
            fixed = {key: name_key(name) for key, name in self.aliases.items()}
            roots = Merger(self._evidence, fixed).roots()
            self._titles = {key: self._usual_spelling(root) for key, root in roots.items()}
        return self._titles.get(name_key(name), name)


def _followed(aliases: Mapping[str, str]) -> dict[str, str]:
    """Each alias with the name at the end of its chain, and each such name with itself."""
    ends: dict[str, str] = {}
    for alias, name in aliases.items():
        chain = {alias}
        while name_key(name) in aliases and name_key(name) not in chain and name_key(name) not in ends:
            chain.add(name_key(name))
            name = aliases[name_key(name)]
        name = ends.setdefault(name_key(name), name)
        ends |= dict.fromkeys(chain, name)
    return ends
