"""DOCX, RTF and PDF files, and the Nexis exports that come in them."""

import io
import textwrap
import zipfile

import docx
import pypdf
import pytest
from docx.oxml import parse_xml
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from tests.formats.read.conftest import CURLY, read
from tests.formats.read.test_archives import zipped

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def word_file(body):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Cabeçalho"
    for element in reversed(parse_xml(f"<w:body {NAMESPACES}>{body}</w:body>")):
        document.element.body.insert(0, element)
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


BOX = f"<w:txbxContent>{paragraph(run('Caixa.'))}</w:txbxContent>"


def test_docx_reads_as_word_shows_it():
    body = paragraph(
        '<w:pPr><w:tabs><w:tab w:val="left"/></w:tabs></w:pPr>',
        run("“A o"),
        run("bra ", "<w:b/>"),
        "<w:del><w:r><w:delText>não </w:delText></w:r></w:del>",
        f"<w:ins>{run('é ')}</w:ins><w:moveFrom>{run('longe')}</w:moveFrom>",
        run("oculto", "<w:vanish/>"),
        f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
        f"<w:sdt><w:sdtContent>{run('ilegal”, afirmou ')}</w:sdtContent></w:sdt>",
        "<w:r><w:instrText>HYPERLINK x</w:instrText></w:r>",
        f"<w:hyperlink>{run('a juíza Ana Prado')}</w:hyperlink>{run('.')}",
    )
    cell = paragraph(run("10"), run("3", '<w:vertAlign w:val="superscript"/>'))
    body += f"<w:tbl><w:tr><w:tc>{cell}</w:tc></w:tr><w:tr><w:trPr><w:del/></w:trPr><w:tc>{cell}</w:tc></w:tr></w:tbl>"
    body += paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("Um ")) + paragraph(run("só."))
    (article,) = read("a.docx", word_file(body)).articles
    assert article.text == article.extra["article_text"] == f"{CURLY}\n\nCaixa.\n\n10³\n\nUm só."


def test_strict_docx_with_no_suffix():
    with zipfile.ZipFile(io.BytesIO(word_file(paragraph(run(CURLY))))) as usual:
        files = {name: usual.read(name) for name in usual.namelist()}
    for old in (b"wordprocessingml/2006/main", b"officeDocument/2006/relationships"):
        new = b"purl.oclc.org/ooxml/" + old.replace(b"/2006", b"")
        files = {name: data.replace(b"schemas.openxmlformats.org/" + old, new) for name, data in files.items()}
    assert read("download", zipped(files)).quiet_texts == [CURLY]


def rtf_file(body, head=r"\ansi\ansicpg1252"):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset238 Arial CE;}}"
    return rf"{{\rtf1{head}{fonts}{{\info{{\title T}}}}\headery720{{\header Topo\par}}{body}}}".encode("latin-1")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\ldblquote A obra \'e9 ilegal\rdblquote , afirmou a ju\u237\'edza Ana Prado.\par", CURLY),
        ("\\uc0\\u8220 Sim\\u8221 \\\nOutra\r\n linha\\line fim", "“Sim”\n\nOutra linha\nfim"),
        (r"{\f1 Wa\'b3\'easa} \'ea \u-10179?\u-8704?", "Wałęsa ê 😀"),
        (r"a {\deleted\revauthdel1 n\'e3o }{\revised b} \v c\v0 d{\*\annotation e}", "a b d"),
        (r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{\ul Rui}}} disse', "Rui disse"),
        (r"1{\super\u186?} lugar", "1º lugar"),
        (r"\trowd\cellx1\cellx2\intbl a|b\cell c\cell\row d", "a|b\n\nc\n\nd"),
        (r"a{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt caixa\par}}{\shprslt caixa\par}}b\par c", "ab\n\ncaixa\n\nc"),
        (r"a{\super\chftn}{\footnote\pard nota} 10{\super 3} guar\-da\_sol", "a 10³ guarda-sol\n\nnota"),
        ("a{\\pict\\pngblip\\bin4 }\0\xff{}b", "ab"),
    ],
)
def test_rtf_reads_as_a_word_processor_shows_it(body, text):
    assert read("a.rtf", rtf_file(body)).quiet_texts == [text]


@pytest.mark.parametrize("head", [r"\mac", r"\mac\ansicpg10000"])
def test_rtf_from_an_old_mac_named_as_a_word_file(head):
    assert read("a.doc", rtf_file(r"n\'8bo", head)).quiet_texts == ["não"]


def test_rtf_that_is_cut_short_is_named():
    assert "cut short" in read("a.rtf", rtf_file("Sim.")[:-2]).failures[0]


def pdf_file(pages, password=None):
    """Each page is a list of (height, text). The byte 1 is the ligature fi."""
    writer = pypdf.PdfWriter()
    font = pypdf.generic.read_object(
        io.BytesIO(
            b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
            b"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>>>>>>> "
        ),
        None,
    )
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = DictionaryObject(font)
        content = DecodedStreamObject()
        shown = (f"BT /F 11 Tf 72 {y} Td <{text.encode('cp1252').hex()}> Tj ET\n" for y, text in lines)
        content.set_data("".join(shown).encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


def typeset(paragraphs, lines_a_page, space=8, header="Gazeta da Ponte"):
    pages = []
    for text in paragraphs:
        for line in textwrap.wrap(text, 60):
            if not pages or len(pages[-1]) == lines_a_page + 2:
                pages.append([(810, header), (30, f"Page {len(pages) + 1} of 9")])
                height = 750
            pages[-1].append((height, line))
            height -= 14
        height -= space
    return pages


STORY = [
    "“A obra da ponte ficou pronta na segunda-feira, e não há nenhum atraso no calendário que foi combinado com o "
    "Ministério dos Transportes”, afirmou Rui Lemos.",
    CURLY,
    "Ela vai recorrer da decisão ainda neste mês, segundo informou o Tribunal de Justiça.",
]


@pytest.mark.parametrize("space", [0, 8])
@pytest.mark.parametrize("lines_a_page", [1, 2, 4])
def test_pdf_paragraphs_run_over_lines_and_pages(lines_a_page, space):
    pages = typeset([text.replace("fi", "\x01") for text in STORY], lines_a_page, space)
    assert read("a.pdf", pdf_file(pages)).quiet_texts == ["\n\n".join(STORY)]


@pytest.mark.parametrize(
    ("lines", "text", "is_guess"),
    [
        (["Há atraso, e o atra-", "so cresce."], "Há atraso, e o atraso cresce.", False),
        (["O guarda-sol, o guarda-", "sol."], "O guarda-sol, o guarda-sol.", False),
        (["Ele disse-", "-lhe que sim."], "Ele disse-lhe que sim.", False),
        (["Na ponte Rio-", "Niterói."], "Na ponte Rio-Niterói.", False),
        (["Ele dis-", "se que sim."], "Ele disse que sim.", True),
        (["Na sexta-", "feira."], "Na sexta-feira.", True),
    ],
)
def test_a_hyphen_at_the_end_of_a_pdf_line(lines, text, is_guess):
    outcome = read("a.pdf", pdf_file([list(zip([700, 686], lines, strict=True))]))
    assert (outcome.texts, "by guess" in outcome.messages) == ([text], is_guess)


def test_scanned_and_encrypted_pdfs_are_named():
    page = [(700, CURLY)]
    assert "no text layer" in read("a.pdf", pdf_file([[], []])).failures[0]
    assert read("a.pdf", pdf_file([page, []])).warnings[0].endswith("need OCR: 2")
    assert "it is encrypted" in read("a.pdf", pdf_file([page], password="secret")).failures[0]
    assert read("a.pdf", pdf_file([page], password="")).quiet_texts == [CURLY]


TITLE = "A ponte de 3 de maio de 2020 fica pronta depois de quatro anos de obras e de processos"
EXPORT = [
    *["User Name: Rui", "Date and Time: Monday, June 3, 2024 9:00:00 AM", "Job Number: 1", "Documents (2)"],
    *[f"1. {TITLE}", "Client/Matter: -None-", "Search Terms: ponte", "News Timeline: May 1, 2024"],
    *[TITLE, "Gazeta", "May 1, 2024 Wednesday", "Edition 1", "Copyright 2024 Gazeta All Rights Reserved"],
    *["Section:\xa0CIDADE; Pg. 3", "Length:\xa050 words", "Byline:\xa0Eva Reis", "Body", *STORY],
    *["Classification", "Language: PORTUGUESE", "Load-Date: May 2, 2024", "End of Document"],
    *["Recurso", "Diário", "2 de junho de 2024", "Copyright 2024 Diário", "Length: 9 words", "Body"],
    *["Subject: o recurso.", CURLY, "Load-Date: June 3, 2024", "End of Document"],
]
EXPORTS = {
    "a.docx": lambda: word_file("".join(paragraph(run(text)) for text in EXPORT)),
    "a.rtf": lambda: rtf_file(r"\par ".join("".join(rf"\u{ord(c)}?" for c in text) for text in EXPORT)),
    "a.txt": lambda: "\r\n".join(EXPORT),
    "wrapped.txt": lambda: "\n\n".join(textwrap.fill(text, 70) for text in EXPORT),
    "a.pdf": lambda: pdf_file(typeset(EXPORT, 22)),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_a_nexis_uni_export(name):
    outcome = read(name, EXPORTS[name]())
    assert outcome.quiet_texts == ["\n\n".join(STORY), f"Subject: o recurso.\n\n{CURLY}"]
    assert outcome.ids == [f"{name}:1", f"{name}:2"]
    first, second = (article.extra for article in outcome.articles)
    assert first == {
        "article_text": outcome.texts[0],
        "title": TITLE,
        "url": None,
        "date": "2024-05-01",
        "publication": "Gazeta",
        "section": "CIDADE; Pg. 3",
        "length": "50 words",
        "byline": "Eva Reis",
        "language": "PORTUGUESE",
        "load_date": "May 2, 2024",
    }
    assert (second["title"], second["publication"], second["date"]) == ("Recurso", "Diário", "2024-06-02")


def test_a_nexis_article_that_is_broken_is_named():
    outcome = read("a.txt", "\n".join([*EXPORT, "Sem corpo", "Gazeta"]))
    assert len(outcome.texts) == 2
    assert outcome.failures[0].startswith("a.txt, article 3: it has no Body")


def test_an_export_of_the_older_service():
    body = "\n\n".join(textwrap.fill(text, 80) for text in STORY)
    article = (
        f"{'Gazeta':^80}\n\n{'May 1, 2024 Wednesday':^80}\n{'Final Edition':^80}\n\n{textwrap.fill(TITLE, 80)}\n\n"
        f"BYLINE: Eva Reis and\nIvo Luz\n\nLENGTH: 50 words\n\n\n{body}\n\nLOAD-DATE: May 2, 2024\n\n"
        f"LANGUAGE: PORTUGUESE\n\n{'Copyright 2024 Gazeta':^80}\n"
    )
    export = "Download Request: 1-2\n" + "".join(f"\n{f'{n} of 2 DOCUMENTS':^80}\n\n{article}" for n in (1, 2))
    outcome = read("a.TXT", export.replace("\n", "\r\n").encode("utf-8-sig"))
    assert outcome.quiet_texts == ["\n\n".join(STORY)] * 2
    columns = outcome.articles[1].extra
    found = [columns[name] for name in ("title", "publication", "date", "byline", "language")]
    assert found == [TITLE, "Gazeta", "2024-05-01", "Eva Reis and Ivo Luz", "PORTUGUESE"]
