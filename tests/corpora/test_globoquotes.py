"""The GloboQuotes reader and its checks, on invented files."""

import pytest

from quotex.corpora import globoquotes, globoquotes_checks
from quotex.corpora.globoquotes_checks import LARGE, MATCHES, SMALL
from quotex.support.errors import QuotexError

HEADER = "[features = word, pos, np, ne, ck, clause, gpq, coref, gquotestart, gquoteend, gquote]\n"
INVENTED = """#0
Obra N B-NP O O O O O - - -
#1
sem-colunas
Rui NPROP B-NP I-PER O O O ref00 - - -
Lemos NPROP I-NP I-PER O O O ref00 - - -
viu V O O O O O O - - -
Ana NPROP B-NP I-PER O O O ref01 - - -

" " O O O O O O - - -
Não ADV O O O O r2- O S - q
atrasa V O O O O r2- O - E q
" " O O O O O O - - -
#2
Fim N B-NP O O O O O - - -
#3
"""


@pytest.fixture
def read(tmp_path):
    def documents(text=INVENTED, encoding="utf-8"):
        (tmp_path / "file").write_bytes((HEADER + text).encode(encoding))
        return globoquotes.read(tmp_path / "file", "train")

    return documents


def test_the_reader_finds_documents_sentences_quotations_and_authors(read):
    first, second = read()
    (quote,) = first.quotes
    assert (first.written(quote.content[0]), first.written(quote.author)) == ("Não atrasa", "Rui Lemos")
    assert (first.sentence_starts, second.words) == ((0, 1, 5), ("Fim",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_another_encoding_and_other_line_ends_give_the_same_documents(read, encoding):
    assert read(INVENTED.replace("\n", "\r\n"), encoding) == read()


@pytest.mark.parametrize("word", ["#2", "#3", "R$\xa02"])
def test_a_line_with_all_its_columns_is_a_token_whatever_its_word(read, word):
    first, _ = read(INVENTED.replace("viu V", f"{word} V"))
    assert first.words[3] == word
    assert first.sentence_starts == (0, 1, 5)


def test_a_damaged_line_is_left_out_and_named(read, capsys):
    first, _ = read(INVENTED.replace("viu V O", "viu"))
    assert "viu" not in first.words
    assert "line 8" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ((3, 10, 1), "2 train documents, not 3.*opens a title"),
        ((2, 20, 1), "10 train tokens, not 20.*is a token"),
        ((2, 10, 2), "1 train quotations, not 2.*run of q"),
    ],
)
def test_a_size_that_is_far_off_is_an_error_that_names_the_assumption(sizes, message, read, monkeypatch):
    published = dict(zip(("documents", "tokens", "quotations"), sizes, strict=True))
    monkeypatch.setitem(globoquotes.PUBLISHED, "train", published)
    with pytest.raises(QuotexError, match=message):
        globoquotes.check({"train": read()})


def test_any_other_mismatch_is_only_reported(read, monkeypatch):
    monkeypatch.setitem(globoquotes.PUBLISHED, "train", {"documents": 2, "sentences": 40, "tokens": 11})
    monkeypatch.setattr(globoquotes_checks, "MENTIONS", 2)
    assert {check.quantity: (check.found, check.outcome) for check in globoquotes.check({"train": read()})} == {
        "train documents": (2, MATCHES),
        "train sentences": (4, LARGE),
        "train tokens": (10, SMALL),
        "mention heads": (2, MATCHES),
        "mentions that are authors": (1, LARGE),
        "named mentions, %": (100, LARGE),
        "nominal mentions, %": (0, LARGE),
        "pronominal mentions, %": (0, LARGE),
        "quotations among the candidates, %": (100, SMALL),
    }
