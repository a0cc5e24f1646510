"""Short invented texts with the quotations expected of them. No model is trained on them."""

import json
from pathlib import Path

import pytest

import quotex


def cases(name):
    return list(map(json.loads, (Path(__file__).parents[1] / "data" / name).read_text("utf-8").splitlines()))


def passes(case):
    found = quotex.extract(case["text"], case["lang"])
    direct = [quotation for quotation in found if quotation.kind == "direct"]
    indirect = [quotation.text for quotation in found if quotation.kind == "indirect"]
    given = [
        {key: quotation.text if key == "text" else getattr(quotation.speaker, key, None) for key in expected}
        for quotation, expected in zip(direct, case["quotes"], strict=False)
    ]
    return len(direct) == len(case["quotes"]) and given == case["quotes"] and case.get("indirect", indirect) == indirect


@pytest.mark.parametrize("case", cases("hard-cases.jsonl"), ids=lambda case: case["id"])
def test_hard_case(case):
    found = [quotation for quotation in quotex.extract(case["text"], case["lang"]) if quotation.kind == "direct"]
    assert [(q.start, q.end, q.text) for q in found] == [(q["start"], q["end"], q["text"]) for q in case["direct"]]
    for quotation, expected in zip(found, case["direct"], strict=True):
        assert expected["speaker"] in f"{quotation.speaker.text} | {quotation.speaker.name}"


def test_nine_in_ten_speaker_cases_pass():
    failed = [case["id"] for case in cases("speaker-cases.jsonl") if not passes(case)]
    assert len(failed) <= 12, failed


@pytest.mark.parametrize(
    ("lang", "text", "content", "cue"),
    [
        ("pt", "O senador Rui Lemos disse que vai viajar e nega ser candidato.", "ser candidato", "nega"),
        (
            "en",
            "Ann Lee said that she was abroad and denied that she took the money.",
            "that she took the money",
            "denied",
        ),
    ],
)
def test_a_denial_has_the_denying_verb_as_its_cue(lang, text, content, cue):
    assert {quotation.text: quotation.cue.text for quotation in quotex.extract(text, lang)}[content] == cue


@pytest.mark.parametrize(
    ("lang", "text"),
    [("pt", "Rui Lemos não disse que a obra vai atrasar."), ("en", "Ann Lee never said that the plant would close.")],
)
def test_what_somebody_did_not_say_is_no_quotation(lang, text):
    assert quotex.extract(text, lang) == []


def test_a_person_does_not_speak_under_the_name_of_a_body_named_after_them():
    text = 'O Instituto Brandão abriu em maio. O ex-presidente Rui Brandão foi à festa. "Estou feliz", disse Brandão.'
    assert [quotation.speaker.name for quotation in quotex.extract(text)] == ["Rui Brandão"]
