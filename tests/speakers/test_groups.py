import random
from dataclasses import replace

import pytest

from quotex.speakers import SpeakerIndex, groups
from quotex.speakers.groups import NameGroups
from quotex.speakers.ranking import Merged, SpeakerCounts
from tests.invented import result

LULA = "Luiz Inácio Lula da Silva"


def ranking(results, aliases=None):
    names = NameGroups(aliases)
    counts = SpeakerCounts()
    for item in results:
        names.add(item)
        counts.add(item)
    return counts.ranking(names)


def ranked(results, aliases=None):
    return {row.name: row.quotations for row in ranking(results, aliases).rows}


def times(number, *arguments, **facts):
    return [result(*arguments, **facts)] * number


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        pytest.param(times(5, "Lula") + times(1, LULA, "Lula"), {LULA: 6}, id="a linked surname"),
        pytest.param(times(1, "Lula") + times(1, LULA), {"Lula": 1, LULA: 1}, id="no article links them"),
        pytest.param(times(2, "Sérgio Reis") + times(1, "SERGIO REIS"), {"Sérgio Reis": 3}, id="spellings"),
        pytest.param(times(3, "PF") + times(1, "Polícia Federal", "PF"), {"Polícia Federal": 4}, id="initials"),
        pytest.param(times(2, "Zico") + times(2, "Artur Antunes", "Zico"), {"Artur Antunes": 4}, id="a nickname"),
        pytest.param(
            times(2, "Lula") + times(1, "Luiz Inácio Lula", "Lula") + times(1, LULA, "Lula", "Luiz Inácio Lula"),
            {LULA: 4},
            id="a chain of forms",
        ),
        pytest.param(
            times(3, "Lula") + times(8, LULA, "Lula") + times(1, "Fábio Lula", "Lula"),
            {LULA: 11, "Fábio Lula": 1},
            id="one stray link does not keep them apart",
        ),
        pytest.param(
            times(1, "Silva") + times(3, "Ana Silva", "Silva") + times(1, "Rui Silva", "Silva"),
            {"Silva": 1, "Ana Silva": 3, "Rui Silva": 1},
            id="namesakes",
        ),
        pytest.param(
            times(1, "Silva") + times(1, "Ana Silva", "Silva") + times(2, "Rui Silva"),
            {"Silva": 1, "Ana Silva": 1, "Rui Silva": 2},
            id="a namesake who is never shortened",
        ),
        pytest.param(
            times(1, "Rui") + times(1, "Rui Lemos", "Rui") + times(2, "Rui Prado"),
            {"Rui": 1, "Rui Lemos": 1, "Rui Prado": 2},
            id="a shared first name",
        ),
        pytest.param(
            times(1, "Ana Prado") + times(1, "Rui Costa Lemos", "Ana Prado"),
            {"Ana Prado": 1, "Rui Costa Lemos": 1},
            id="one article links two people",
        ),
        pytest.param(
            times(1, "Ana Prado") + times(1, "Rui Lemos") + times(1, "Ana Prado Rui Lemos", "Ana Prado", "Rui Lemos"),
            {"Ana Prado": 1, "Rui Lemos": 1, "Ana Prado Rui Lemos": 1},
            id="one article runs two names together",
        ),
        pytest.param(
            times(3, "Ana Prado") + times(1, "Ana Prado Reis", "Ana Prado"),
            {"Ana Prado": 3, "Ana Prado Reis": 1},
            id="one article against a full name that stands alone",
        ),
        pytest.param(
            times(1, "Rui Lemos") + times(1, "Rui Lemos Filho", "Rui Lemos"),
            {"Rui Lemos": 1, "Rui Lemos Filho": 1},
            id="father and son",
        ),
        pytest.param(
            times(1, "Vega", type="organisation") + times(3, "Rui Vega", "Vega", type="person"),
            {"Vega": 1, "Rui Vega": 3},
            id="a firm and its founder",
        ),
        pytest.param(
            times(1, "Vega", gender="f") + times(3, "Rui Vega", "Vega", gender="m"),
            {"Vega": 1, "Rui Vega": 3},
            id="another gender",
        ),
    ],
)
def test_names_are_merged_on_the_weight_of_evidence_in_any_order(results, expected):
    assert ranked(results) == expected
    assert ranked(random.Random(0).sample(results, len(results))) == expected


def test_a_row_says_what_was_merged_and_why():
    results = times(2, "Lula") + times(3, LULA, "Lula") + times(1, LULA.upper()) + times(1, "Presidente L.")
    (row,) = ranking(results, {"presidente l": LULA}).rows
    assert row.merged == [
        Merged(LULA.upper(), 1, "spelling"),
        Merged("Lula", 2, "linked in 3 articles"),
        Merged("Presidente L.", 1, "alias"),
    ]


def test_aliases_prevail_follow_chains_and_can_keep_a_name_apart():
    results = times(1, "Lula") + times(1, LULA, "Lula")
    assert ranked(results, {LULA: "Lula"}) == {"Lula": 2}
    assert ranked(results, {"Lula": "Lula"}) == {"Lula": 1, LULA: 1}
    assert ranked(results, {"Lula": LULA, LULA: "L. I. Lula"}) == {"L. I. Lula": 2}
    assert list(ranked(results, {"Lula": LULA, LULA: "Lula"}).values()) == [2]


def test_a_noun_names_nobody_unless_it_is_an_alias():
    results = times(2, "Polícia", nouns=["Polícia"]) + times(1, None)
    assert (ranked(results), ranking(results).unnamed) == ({}, 3)
    assert ranked(results, {"polícia": "Polícia Civil"}) == {"Polícia Civil": 2}


def test_a_row_has_the_role_that_most_articles_give():
    interview = result("Rui Lemos", role="autor")
    interview = replace(interview, quotations=interview.quotations * 5)
    mayor = times(2, "Rui Lemos", type="person", role="prefeito", affiliation="Recife")
    (row,) = ranking([interview, *mayor, result("Rui Lemos")]).rows
    assert (row.type, row.role, row.affiliation, row.gender) == ("person", "prefeito", "Recife", None)


@pytest.mark.parametrize(("articles", "affiliation"), [(10, "PT"), (11, None)])
def test_what_few_of_a_speaker_s_articles_say_is_not_usual(articles, affiliation):
    stray = result("Rui Lemos", role="procurador", affiliation="PT")
    (row,) = ranking([stray, *times(articles - 1, "Rui Lemos", role="procurador")]).rows
    assert (row.role, row.affiliation) == ("procurador", affiliation)


def test_the_work_for_aliases_grows_with_their_number_and_not_its_square(monkeypatch):
    calls = []
    monkeypatch.setattr(groups, "name_key", lambda name: calls.append(name) or name.lower())

    def work(number):
        calls.clear()
        ranking([result(f"Rui {n}") for n in range(number)], {f"Ana {n}": f"Eva {n}" for n in range(number)})
        return len(calls)

    assert work(200) == 2 * work(100)


def test_the_index_takes_quotations_without_their_results():
    index = SpeakerIndex()
    for item in [result("Lula"), result(LULA, "Lula"), result(None)]:
        index.add(item.statements, item.forms)
    assert ([(row.name, row.articles) for row in index.ranking()], index.unnamed) == ([(LULA, 2)], 1)
