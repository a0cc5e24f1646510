"""The page in a real browser, on results that are built by hand."""

import csv
import io
import re
from dataclasses import replace

import pypdf
import pytest

from quotex.extraction.articles import Article
from quotex.extraction.filters import Filter
from quotex.extraction.quotations import Excerpt, Quotation, Speaker, sentence_around
from quotex.extraction.results import Result
from quotex.formats.write import pages
from quotex.formats.write.report import Report
from quotex.speakers.groups import NameGroups
from quotex.speakers.ranking import Ranked, SpeakerCounts
from tests.browser import LAPTOP, PHONE, browser, overflows, visit  # noqa: F401

HOSTILE = "</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>\"'&amp;{{7*7}}\u202e😀" + "w" * 90


def result(name, said, lang="pt", **extra):
    """An article with a paragraph for each of `said`: the words, the speaker's fields, and the confidence."""
    text = "😀 Abertura.\n\n"  # the browser counts an emoji as two characters
    quotations = []
    for words, fields, confidence in said:
        mention = fields.get("text", fields["name"])
        start = len(text) + 1
        text += f"“{words}”, disse {mention}."
        end = start + len(words)
        cue = Excerpt(end + 3, end + 8, "disse")
        speaker = Speaker(end + 9, len(text) - 1, **{"text": mention, "group": fields["name"], **fields})
        sentence = Excerpt(start - 1, len(text), text[start - 1 :])
        quotations.append(Quotation("direct", start, end, words, confidence, cue, speaker, sentence))
        text += "\n\n"
    return Result(Article(name, text, extra), quotations, [], [], lang=lang)


RUI = {"name": "Rui Lemos", "role": "prefeito", "type": "person", "gender": "m", "name_confidence": 0.97}
ANA = {"name": "Ana Prado", "type": "person", "gender": "f"}
RESULTS = [
    result(
        "1.txt",
        [("Não há atraso", RUI, 0.95), ("A obra parou", ANA, 0.4)],
        title="A ponte",
        outlet="Gazeta",
        date="2031-03-02",
        url="https://gazeta.example/1",
    ),
    result(
        "10.txt",
        [
            ("Ninguém avisou", {"name": None, "text": "um morador"}, 0.9),
            ("Abrimos em maio", RUI | {"text": "ele"}, 0.9),
        ],
        outlet="Correio",
        date="2031-04-09",
    ),
    result(
        "2.txt", [("Quero ver", ANA, 0.9), ("Pagamos tudo", RUI | {"name_confidence": 0.55}, 0.92)], outlet="Gazeta"
    ),
    result("3.txt", [], outlet="Correio"),
]


def write(folder, results, by=(), keep=None, of_speakers=False):
    keep = keep or Filter()
    kept = list(map(keep, results))
    counts = SpeakerCounts(by)
    for item in kept:
        counts.add(item)
    return save(folder, pages.archive_page(Report(kept, counts.ranking(NameGroups()), keep, of_speakers)))


def save(folder, parts):
    path = folder / "page.html"
    path.write_bytes("".join(parts).encode(errors="backslashreplace"))
    return path


def listed(page):
    return page.locator("#list mark").all_text_contents()


def ranked(page):
    names = page.locator("#chart .name").all_text_contents()
    return list(zip(names, map(int, page.locator("#chart .count").all_text_contents()), strict=True))


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return list(csv.DictReader(io.StringIO(download.value.path().read_bytes().decode("utf-8-sig"), newline="")))


def printed(page):
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
    return " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


@pytest.mark.parametrize(("width", "action"), [(LAPTOP, "click"), (PHONE, "tap")])
def test_the_ranking_leads_to_a_speaker_s_quotations_and_each_to_its_place(visit, tmp_path, width, action):
    page = visit(write(tmp_path, RESULTS), width, touch=action == "tap")

    def press(selector):
        getattr(page.locator(selector).first, action)()

    assert ranked(page) == [("Rui Lemos", 3), ("Ana Prado", 2), ("No named speaker", 1)]
    press("#chart button:has-text('Rui Lemos')")
    assert listed(page) == ["Não há atraso", "Pagamos tudo", "Abrimos em maio"]
    assert not overflows(page)
    press("#list .read")
    assert page.text_content("#text") == RESULTS[0].article.text
    assert page.text_content("#text mark.current") == "“Não há atraso”"
    press("#text mark:has-text('A obra parou')")
    assert re.search(r"Ana Prado\?.*Doubtful.*cue “disse”.*confidence 0.40", page.inner_text("#details"), re.DOTALL)
    press("#next")
    assert page.text_content("#text mark.current") == "“Pagamos tudo”"
    press("#key button:has-text('Ana Prado')")
    assert not page.is_visible("#reader")
    assert listed(page) == ["A obra parou", "Quero ver"]
    page.go_back()
    assert page.text_content("#text mark.current") == "“Pagamos tudo”"
    press("#close")
    press("#clear")
    assert len(listed(page)) == 6
    press("#unquoted summary")
    press("#unquoted button")
    assert page.text_content("#reader-title") == "3.txt"


@pytest.mark.parametrize("width", [LAPTOP, PHONE])
def test_the_keyboard_alone_does_the_same(visit, tmp_path, width):
    page = visit(write(tmp_path, RESULTS), width)
    tab_to(page, "#chart .speaker")
    page.keyboard.press("Enter")
    assert len(listed(page)) == 3
    tab_to(page, "#list .read")
    page.keyboard.press("Enter")
    assert "confidence 0.95 · name 0.97" in page.text_content("#details")
    page.keyboard.press("Tab")
    assert "Ana Prado?" in page.inner_text("#details")
    page.keyboard.press("Escape")
    assert not page.is_visible("#reader")
    assert page.evaluate("document.activeElement.textContent") == "See in article"


def test_doubt_language_order_and_colour(visit, tmp_path):
    cleared = {"name": None, "text": "Ana Prado", "corrected": True}
    corrected = result("11.txt", [("Fui eu", ANA | {"corrected": True}, 0.3), ("Eu não", cleared, 0.3)], lang="en")
    page = visit(write(tmp_path, [*RESULTS, corrected]))
    assert page.locator(".card.doubtful .name").all_text_contents() == ["Ana Prado?", "Rui Lemos?"]
    assert page.locator(".card:has(.corrected) .name").all_text_contents() == ["Ana Prado", "No named speaker"]
    assert "Check before you print" in page.inner_text("header")
    assert "No named speaker: 2 quotations. Gender not marked in the text: 2 quotations." in page.inner_text("#summary")
    assert page.get_attribute("html", "lang") == "pt"
    assert page.locator(".sentence:lang(en) mark").all_text_contents() == ["Fui eu", "Eu não"]
    assert list(dict.fromkeys(page.locator("cite").all_text_contents())) == ["A ponte", "2.txt", "10.txt", "11.txt"]
    looks = page.locator(".speaker").evaluate_all(
        """buttons => buttons.map(({firstChild: badge, lastChild: name}) =>
            [name.firstChild.textContent, badge.textContent, getComputedStyle(badge).backgroundColor])"""
    )
    named = {tuple(look) for look in looks if look[0] in ("Rui Lemos", "Ana Prado")}
    assert [len(set(part)) for part in zip(*named, strict=True)] == [2, 2, 2]
    assert len(named) == 2


def test_search_filters_and_order_change_the_list_the_chart_and_the_download(visit, tmp_path):
    page = visit(write(tmp_path, RESULTS), PHONE, touch=True)
    page.fill("#search", "ATRASO nao")
    assert listed(page) == ["Não há atraso"]
    page.fill("#search", '"atraso não"')
    assert "No quotation matches" in page.inner_text("#status")
    page.fill("#search", "lemos")
    page.tap("#toggle-filters")
    page.select_option("#filters label:has-text('outlet') select", "Gazeta")
    page.select_option("#order", "Least sure first")
    assert listed(page) == ["Pagamos tudo", "Não há atraso"]
    assert ranked(page) == [("Rui Lemos", 2)]
    assert "outlet: Gazeta" in page.inner_text("#status")
    rows = downloaded(page)
    assert [row["text"] for row in rows] == listed(page)
    assert RESULTS[0].article.text[int(rows[1]["start"]) : int(rows[1]["end"])] == "Não há atraso"
    assert rows[1]["sentence"] == "“Não há atraso”, disse Rui Lemos."
    assert rows[1]["url"] == "https://gazeta.example/1"


def test_a_copy_has_its_source_and_only_direct_speech_has_marks(visit, tmp_path):
    direct, doubtful = RESULTS[0].quotations
    results = [replace(RESULTS[0], quotations=[direct, replace(doubtful, kind="indirect")])]
    page = visit(write(tmp_path, results), permissions=["clipboard-read", "clipboard-write"])
    copies = []
    for copy in page.locator(".copy").all():
        copy.click()
        copies.append(page.evaluate("navigator.clipboard.readText()"))
    source = "A ponte, Gazeta, 2031-03-02, https://gazeta.example/1"
    assert copies == [
        f"“Não há atraso”\n— Rui Lemos, prefeito\n{source}",
        f"A obra parou [reported speech]\n— Ana Prado [doubtful: check the article]\n{source}",
    ]


def test_a_page_made_with_a_filter_names_it_and_has_only_its_articles(visit, tmp_path):
    path = write(tmp_path, RESULTS, keep=Filter("Ana"))
    page = visit(path)
    assert "speaker: Ana" in page.inner_text("#made-with")
    assert listed(page) == ["A obra parou", "Quero ver"]
    assert not page.is_visible("#unquoted")
    assert "10.txt" not in path.read_text(encoding="utf-8")


def test_a_split_ranking_compares_and_each_count_leads_to_its_quotations(visit, tmp_path):
    page = visit(write(tmp_path, RESULTS, by=["date:month"], of_speakers=True), PHONE, touch=True)
    assert page.locator("#chart thead bdi").all_text_contents() == ["2031-03", "2031-04", "(not given)"]
    assert page.locator("#chart td").all_text_contents() == list("111101010")
    assert not overflows(page)
    page.tap("[aria-label^='Rui Lemos, 2031-04']")
    assert listed(page) == ["Abrimos em maio"]
    widths = page.locator("#chart .length").evaluate_all("bars => bars.map(bar => bar.offsetWidth)")
    assert len(widths) == 6
    assert max(widths) - min(widths) <= 1


def test_many_unnamed_speakers_do_not_shrink_the_named_ones_bars(visit, tmp_path):
    unnamed = [(f"Dia {number}", {"name": None, "text": "ele"}, 0.9) for number in range(20)]
    page = visit(write(tmp_path, [result("1.txt", [("Sim", ANA, 0.9), *unnamed])], of_speakers=True), PHONE)
    assert page.locator("#chart td").all_text_contents() == ["1", "20"]
    assert page.locator("#chart .length").evaluate_all("bars => bars.map(bar => bar.style.width)") == ["100%"]


def test_without_the_articles_each_quotation_has_its_sentence(visit, tmp_path):
    saved = [replace(item, article=replace(item.article, text=""), saved_digest="0") for item in RESULTS]
    saved.append(replace(result("11.txt", [("😀 Sim 😀", ANA, 0.9), ("Não", ANA, 0.9)]), saved_digest="0"))
    page = visit(write(tmp_path, saved))
    assert page.locator(".sentence").first.inner_text() == "“Não há atraso”, disse Rui Lemos."
    assert listed(page)[-3:] == ["Abrimos em maio", "😀 Sim 😀", "Não"]
    assert page.locator(".read").count() == 0
    assert "--with-text" in page.inner_text("#no-text")


def test_nested_and_interrupted_quotations_leave_the_text_whole(visit, tmp_path):
    text = "Rui disse que é “falso” e Ana riu. “Vamos”, disse Ana, “em maio”."

    def piece(kind, words, cue_start):
        start = text.index(words)
        cue = Excerpt(cue_start, cue_start + 5, "disse")
        end = start + len(words)
        return Quotation(kind, start, end, words, None, cue, None, sentence_around(text, start, end))

    pieces = [piece("indirect", "que é “falso”", 4), piece("direct", "falso", 4)]
    pieces += [piece("direct", words, text.rindex("disse")) for words in ("Vamos", "em maio")]
    page = visit(save(tmp_path, pages.quotations_page([Result(Article(1, text), pieces, [], [])])))
    assert [row["text"] for row in downloaded(page)] == ["que é “falso”", "Vamos […] em maio"]
    page.locator(".read").last.click()
    assert page.text_content("#text") == text
    assert page.locator("#text mark.current").all_text_contents() == ["“Vamos”", "“em maio”"]


def test_a_long_list_is_drawn_in_parts_but_printed_and_downloaded_whole(visit, tmp_path):
    results = [result(number, [(f"Frase {number}", {"name": f"Nome {number}"}, 0.9)]) for number in range(1, 104)]
    page = visit(write(tmp_path, results))
    assert len(listed(page)) == 50
    assert len(downloaded(page)) == 103
    on_paper = printed(page)
    assert "Frase 103" in on_paper and "Check before you print" in on_paper
    assert "Copy with source" not in on_paper
    page.click("#more-quotations")
    assert len(listed(page)) == 100
    page.click("#more-speakers")
    assert len(ranked(page)) == 25
    page.locator(".read").first.click()
    on_paper = printed(page)
    assert "Abertura" in on_paper and "Frase 2" not in on_paper


@pytest.mark.parametrize(("width", "touch"), [(LAPTOP, False), (PHONE, True)])
def test_hostile_text_in_every_field_stays_text(visit, tmp_path, width, touch):
    speaker = dict.fromkeys(("name", "type", "role", "affiliation", "gender"), HOSTILE)
    said = [(f"={HOSTILE}", speaker, 0.5), ("@x", speaker | {"name": f"+{HOSTILE}", "group": HOSTILE}, 0.9)]
    extra = dict.fromkeys(("title", "outlet", "date", "__proto__", "text", f"-{HOSTILE}"), HOSTILE)
    hostile = result(HOSTILE, said, lang=HOSTILE, url="javascript:alert(3)", odd="\x00\ud83d\ufffe", **extra)
    hostile.quotations[1] = replace(hostile.quotations[1], cue=Excerpt(0, 1, HOSTILE))
    page = visit(write(tmp_path, [hostile], by=[f"-{HOSTILE}", "outlet"], keep=Filter(HOSTILE)), width, touch)
    assert HOSTILE in page.text_content("#made-with")
    page.click("#chart .speaker")
    assert listed(page) == [f"={HOSTILE}", "@x"]
    assert not overflows(page)
    first, second = downloaded(page)
    assert [first["text"], second["text"], second["speaker_name"]] == [f"'={HOSTILE}", "'@x", f"'+{HOSTILE}"]
    assert first[f"'-{HOSTILE}"] == first["__proto__"] == first["input_text"] == second["cue"] == HOSTILE
    page.click(".read")
    assert page.text_content("#text") == hostile.article.text
    assert page.text_content("#reader-title") == HOSTILE
    assert page.locator("#reader article").evaluate("article => article.scrollWidth <= article.clientWidth")
    assert page.locator("img, a:not(.skip)").count() == 0


def test_a_page_with_nothing_says_so(visit, tmp_path):
    assert visit(write(tmp_path, [])).inner_text("#status") == "No quotations"


def test_a_ranking_alone_is_a_table(visit, tmp_path):
    page = visit(save(tmp_path, pages.speakers_page([Ranked(HOSTILE, 3, 20, 2, [HOSTILE])], HOSTILE)), PHONE)
    assert page.locator("bdi, .note").all_text_contents() == [HOSTILE] * 3
    assert page.locator("tr").last.locator("td").all_text_contents() == ["3", "20", "2", ""]
    assert not overflows(page)
