"""Results built by hand, so that tests of what follows extraction do not depend on a model's weights."""

import json

from quotex.extraction.articles import Article
from quotex.extraction.quotations import Excerpt, Quotation, Speaker, sentence_around
from quotex.extraction.results import Result
from quotex.formats.saved.records import to_record


def piece(text, kind, words, cue="disse", speaker="Rui", name=None, confidence=0.9, **facts):
    """A piece of `text`, whose parts are found by their words."""

    def place(part):
        return text.index(part), text.index(part) + len(part), part

    start, end, _ = place(words)
    who = Speaker(*place(speaker), name, **facts) if speaker else None
    cue = Excerpt(*place(cue)) if cue else None
    return Quotation(kind, start, end, words, confidence, cue, who, sentence_around(text, start, end))


def result(name, *short_forms, id="a", words="Não há atraso", extra=None, nouns=(), **facts):
    """An article with one quotation, whose speaker is `name`, and is also called by the short forms."""
    mention = name or "ele"
    text = f'Choveu. "{words}", disse {mention}.'
    quotation = piece(text, "direct", words, speaker=mention, name=name, **facts)
    forms = [(short, name) for short in short_forms]
    names = {name: facts.get("type")} if name else {}
    return Result(Article(id, text, extra or {}), [quotation], forms, list(nouns), names, "pt")


def save(path, results, with_text=False):
    """Write results as `quotex extract` does."""
    path.write_text("".join(json.dumps(to_record(item, with_text)) + "\n" for item in results))
    return path


def lines(out):
    return [json.loads(line) for line in out.decode().splitlines()]
