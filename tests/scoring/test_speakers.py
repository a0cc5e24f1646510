import pytest

from quotex.joint.train import markup
from quotex.scoring import Counts, speakers

GOLD = '"{d1|We won it all}", said {A.role|coach} {a1 A|Lee}. "{d2|Good}", {a2 B.m|a fan} said. {A|Ann Lee} left.'


def counted(predicted, heading="A=person,f B=person"):
    documents = [
        markup.parsed("a", "dev", marked) for marked in (f"A=person,f B=person\n{GOLD}", f"{heading}\n{predicted}")
    ]
    assert documents[0].text == documents[1].text
    return speakers.count_speakers(*map(speakers.said_in, documents))


def test_the_labels_themselves_are_right():
    assert counted(GOLD) == {
        "direct named": Counts(2, 0, 0),
        "indirect named": Counts(),
        "given names": Counts(1, 0, 0),
        "full names": Counts(1, 0, 0),
        "types": Counts(2, 0, 0),
        "role": Counts(1, 0, 0),
        "affiliation": Counts(),
        "gender": Counts(1, 0, 0),
    }


def test_a_short_form_is_not_wrong_and_not_full():
    counts = counted(GOLD.replace("{A|Ann Lee}", "Ann Lee"))
    assert [counts[name] for name in ("direct named", "given names", "full names")] == [
        Counts(1, 1, 1),
        Counts(1, 0, 0),
        Counts(0, 1, 0),
    ]


def test_a_name_for_somebody_nameless_is_wrong():
    counts = counted(GOLD.replace("B.m", "A.m"), "A=person,f")
    assert counts["given names"] == Counts(1, 1, 0)
    assert counts["gender"] == Counts(1, 1, 0)


def test_a_withheld_name_is_not_wrong_but_is_missed():
    counts = counted(GOLD.replace("{a1 A|", "{a1 C.m|"), "A=person B=person C=organisation")
    assert [counts[name] for name in ("given names", "full names", "types")] == [
        Counts(),
        Counts(0, 0, 1),
        Counts(1, 1, 0),
    ]


@pytest.mark.parametrize(("span", "found"), [("{d1|We won it} all", 1), ("{d1|We} won it all", 0)])
def test_a_piece_is_found_by_half_of_the_union(span, found):
    counts = counted(GOLD.replace("{d1|We won it all}", span))
    assert counts["direct named"] == Counts(1, 1, 1)
    assert counts["given names"].tp == found
