import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quotex.corpora import sample
from quotex.document import Span
from quotex.text import taggers
from quotex.text.alignment import Aligned, tokens_in
from quotex.text.tokens import CASES, case_class, normalise
from quotex.thesis import examples
from quotex.thesis.windows import NOTHING, PAD, QUOTE, Contraction, Dictionary, Windows
from tests.text.test_candidates import tagged


def shown(document, places):
    return " ".join({PAD: "#pad", QUOTE: "#quote", NOTHING: "_"}.get(at) or document.words[at] for at in places)


def test_a_quotation_is_one_token_and_windows_are_padded_at_the_sentence():
    document = tagged('Choveu . " Foi bom . Foi ótimo " , disse Rui . Fim .')
    quote = Span(3, 8)
    assert shown(document, Contraction(document).window(quote, 3)) == '#pad #pad " #quote " , disse'
    assert (
        shown(document, Contraction(document, [quote]).window(11, 6))
        == '#pad " #quote " , disse Rui . #pad #pad #pad #pad #pad'
    )
    assert shown(document, Contraction(document).window(None, 1)) == "#pad #pad #pad"
    assert shown(document, Contraction(document).window(quote, 2, reach=4)) == '_ _ #pad " #quote " , disse Rui'


@pytest.mark.parametrize(
    ("word", "form", "case"),
    [
        ("ONU", "onu", "upper"),
        ("Rui", "rui", "first upper"),
        ("iOS", "ios", "last upper"),
        ("água", "água", "lower"),
        ("1,5", "#number", "other"),
        ("12/03/94", "#date", "other"),
        ("rui@exemplo.br", "#email", "lower"),
        ("www.exemplo.br/a", "#url", "lower"),
    ],
)
def test_dictionary_forms_and_case_classes(word, form, case):
    assert (normalise(word), CASES[case_class(word)]) == (form, case)


def test_attribution_is_a_window_of_windows_in_text_order(tiny):
    text = '{a1|Lemos} critica {b|Prates} e avisa "[1|falta verba]"'
    document = taggers.shipped().tag(Aligned.of(sample.parse(text)).in_tokens())
    dictionary = Dictionary.build(["lemos", "prates", '"'], [document], tiny)
    windows, labels = examples.labelled([document], dictionary, tiny)["attribution"]
    assert [dictionary.words[n] for n in windows[0, :, 2, 0]] == ["#pad", "lemos", "prates", "#quote", "#pad"]
    assert [dictionary.words[n] for n in windows[0, 1, :, 0]] == ["#pad", "#pad", "lemos", "#UNK", "prates"]
    assert labels.tolist() == [1]  # distance -2


def test_a_nominal_bigram_seen_twice_flags_both_its_tokens(tiny):
    text = "Ontem {a|o prefeito} saiu. Hoje {a|o prefeito} e {b|a juíza} voltam."
    document = taggers.shipped().tag(Aligned.of(sample.parse(text)).in_tokens())
    dictionary = Dictionary.build([], [document], tiny)
    assert dictionary.bigrams == {("o", "prefeito")}
    assert np.flatnonzero(dictionary.features(document)[:-3, -1]).tolist() == [1, 2, 6, 7]


def test_reading_the_sentence_picks_the_same_window(tiny, tagged_sample):
    document = tagged_sample[0]
    dictionary = Dictionary.build([word.lower() for word in document.words], [document], tiny)

    def picked(settings):
        batch = examples.batch("mention", Windows(document, dictionary, settings).mentions([], [0, 5]), settings)
        return batch["words"][batch["order"].ravel()[batch["picks"]]].tolist(), len(batch["order"])

    window, sentence = picked(tiny), picked(tiny.changed({"windows.lstm_over_sentence": True}))
    assert window[0] == sentence[0]
    assert sentence[1] > window[1] == 3


@given(st.lists(st.sampled_from(["a", "B", ".", '"']), min_size=1, max_size=20), st.data())
def test_a_window_has_its_size_and_keeps_the_text_s_order(words, data):
    centre, size = data.draw(st.integers(0, len(words) - 1)), data.draw(st.integers(1, 6))
    places = Contraction(tagged(" ".join(words))).window(centre, size)
    assert len(places) == 2 * size + 1
    assert all(at in (PAD, centre + offset) for offset, at in enumerate(places, -size))


@given(st.text(st.sampled_from("do à-se“”'é\u0301 \n🎉1,.") | st.characters()), st.sampled_from(["pt", "en"]))
def test_tokens_cover_the_text_in_order(text, lang):
    tokens = tokens_in(text, lang)
    assert all(0 <= token.start < token.end <= len(text) and token.text for token in tokens)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    covered = {at for token in tokens for at in range(token.start, token.end)}
    assert all(at in covered for at, character in enumerate(text) if character.isalnum())


def test_labels_survive_the_way_to_tokens_and_back():
    for document in sample.documents():
        aligned = Aligned.of(document)
        assert aligned.restored(aligned.in_tokens()) == document
