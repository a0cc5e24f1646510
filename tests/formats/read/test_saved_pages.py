import subprocess
import sys

import pytest

from tests.formats.read.conftest import read, write

FILLER = [
    f"A obra da ponte número {n} começou em março do ano passado e já custou dois milhões de reais à cidade, "
    "segundo os documentos que a prefeitura publicou."
    for n in range(3)
]
SAID = "“Não há atraso”, disse Rui Lemos."
MENU = '<nav><ul><li><a href="/">Assine já o jornal</a></li></ul></nav>'


def page(markup, filler=FILLER, head=""):
    paragraphs = "".join(f"<p>{text}</p>" for text in filler)
    return f"<html><head>{head}</head><body>{MENU}<article>{paragraphs}{markup}</article></body></html>"


CASES = [
    *[
        (f"<p>“Não <{tag}>há</{tag.split()[0]}> atraso”, disse Rui Lemos.</p>", [SAID])
        for tag in ["time", "button", "label", "del", "code", 'span class="share"', 'a href="/" class="tag"']
    ],
    ("<p>“Ele gritou <q>fora <q>já</q></q> e saiu”, disse.</p>", ["“Ele gritou “fora ‘já’” e saiu”, disse."]),
    ('<p><q>Não <a href="/">há</a> atraso</q>, disse Rui Lemos.</p>', [SAID]),
    (f"<figure><blockquote><p>{SAID}</p></blockquote></figure>", [SAID]),
    (f'<figure><img src="a.png"><figcaption>{SAID}</figcaption></figure>', [SAID]),
    ("<p>“São 10<sup>3</sup> de CO<sub>2</sub>”, disse o 1<sup>o</sup>.</p>", ["“São 10³ de CO₂”, disse o 1º."]),
    (f'<p>{SAID}</p><blockquote class="pullquote">{SAID}</blockquote>', [SAID]),
    (f"<blockquote><p>Não há atraso</p><footer>Rui Lemos</footer></blockquote><p>{SAID}</p>", [SAID]),
    (f'<p>{SAID}</p><div class="pull-quote">“Não há atraso” — Rui, prefeito</div>', [SAID]),
    (f'<aside class="pullquote">{SAID}</aside>', [SAID]),
    (f"<p>{SAID}</p><blockquote>“Não há atraso”, disse Ana.</blockquote>", [SAID, "“Não há atraso”, disse Ana."]),
    ('<p>“Não <span hidden>x </span>há<i style="display: none">y</i>\n atraso”, disse Rui Lemos.</p>', [SAID]),
    (f"<ul><li>{SAID}</li></ul>", [SAID]),
    (f"<table><tr><td>{SAID}</td><td>Outra célula</td></tr></table>", [SAID, "Outra célula"]),
    ("<div>“Não <time>há</time> atraso”, disse Rui Lemos.</div>", [SAID]),
    (f"<p>Uma linha.<br>{SAID}</p>", ["Uma linha.", SAID]),
    ("<p>“Não <figure>há</figure> atraso”, disse Rui Lemos.</p>", [SAID]),
]


@pytest.mark.parametrize("filler", [FILLER, []], ids=["long", "short"])
@pytest.mark.parametrize(("markup", "paragraphs"), CASES)
def test_words_come_out_once_as_a_browser_shows_them(markup, paragraphs, filler):
    assert read("a.html", page(markup, filler)).quiet_texts == ["\n\n".join(filler + paragraphs)]


def test_the_title_address_and_date_are_columns():
    head = (
        '<title>Ponte atrasa</title><link rel="canonical" href="https://example.org/ponte">'
        '<meta property="article:published_time" content="2024-05-01T10:00:00-03:00">'
    )
    (article,) = read("a.html", page("", head=head)).articles
    about = {"title": "Ponte atrasa", "url": "https://example.org/ponte", "date": "2024-05-01"}
    assert article.extra == {"article_text": article.text, **about}


def test_what_a_page_does_not_state_is_not_guessed():
    saved = "<!-- saved from url=(0021)https://example.org/a -->\n"
    (article,) = read("a.html", saved + page("<p>Foi em 3 de maio de 2019, e em 2020-01-02. © 2021</p>")).articles
    assert (article.extra["url"], article.extra["date"]) == ("https://example.org/a", None)


def test_no_library_writes_to_standard_error():
    write("a.html", page(""))
    write("a.pdf", "%PDF-1.4 cut")
    script = "from quotex.formats.read.inputs import Reader; print(len(list(Reader(str, str).read(['a.*']))))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\n", "")
