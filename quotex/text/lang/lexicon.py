"""Word lists written for this project. None comes from a test split or from another system."""

import re
import unicodedata

_PORTUGUESE_REGULAR = {
    ("ar", "a", "am", "ou", "aram", "ava", "avam", "ado", "ando"): """
        acredit acrescent acus afirm aleg alert analis anunci apont argument assegur avali avis cit coment complet
        complement confess confirm consider cont critic declar desabaf destac enfatiz explic fal fris
        grit indag inform ironiz justific lament lembr neg observ opin pergunt ponder protest question reclam
        record reiter relat ressalt revel salient sustent brinc comemor ach""",
    ("er", "e", "em", "eu", "eram", "ia", "ido", "endo"): "defend escrev esclarec promet rebat reconhec respond",
    ("ir", "e", "em", "iu", "iram", "ia", "ido", "indo"): "admit advert garant insist resum repet defin",
}
_PORTUGUESE_OTHER = "dizer diz dizem disse disseram dizia dito dizendo conclui concluiu prevê previu sugere sugeriu"
_ENGLISH_REGULAR = """
    acknowledg add admitt agre alleg announc answer argu ask assert claim comment complain conced conclud confirm
    contend continu declar explain insist not observ predict promis recall remark report respond shout stat stress
    suggest tweet urg warn"""
_ENGLISH_OTHER = """
    say says said saying tell tells told telling write writes wrote written writing reply replies replied deny denies
    denied acknowledges adds admits agrees alleges announces answers argues asks asserts claims comments complains
    concedes concludes confirms contends continues declares explains insists notes observes predicts promises recalls
    remarks reports responds shouts states stresses suggests tweets urges warns"""

SPEECH_VERBS = frozenset(
    [stem + ending for endings, stems in _PORTUGUESE_REGULAR.items() for stem in stems.split() for ending in endings]
    + [stem + ending for stem in _ENGLISH_REGULAR.split() for ending in ("ed", "ing")]
    + (_PORTUGUESE_OTHER + _ENGLISH_OTHER).split()
)

# Each pronoun's gender; "" where it has none.
PRONOUNS = {"ele": "m", "ela": "f", "he": "m", "she": "f", "him": "m", "her": "f", "his": "m"} | dict.fromkeys(
    ["eles", "elas", "eu", "nós", "they", "it", "i", "we", "you", "who"], ""
)
ARTICLES = {"o": "m", "um": "m", "seu": "m", "a": "f", "uma": "f", "sua": "f", "os": "", "as": "", "the": "", "an": ""}
PREPOSITIONS = frozenset(
    "de do da dos das em por com contra sobre of for in at to with from against on about by".split()
)
# Small words inside a name, as in "Luiz Inácio Lula da Silva".
NAME_LINKS = frozenset("de do da dos das e of and van von del bin".split())
# Capitalised words that stand before a name and are no part of it.
TITLES = frozenset(
    """
    mr mrs ms miss dr prof professor sir lady lord rev president vice senator sen rep representative congressman
    congresswoman gov governor mayor secretary speaker leader chairman chairwoman director chief minister judge
    justice general gen attorney former republican democrat democratic gop candidate nominee coach captain officer
    sheriff ambassador presidente ministro ministra senador senadora deputado deputada governador governadora prefeito
    prefeita juiz juíza procurador procuradora delegado delegada vereador vereadora secretário secretária dom dona sr
    sra
    """.split()
)
# Common words of each language that its neighbours mostly lack.
_FUNCTION_WORDS = {
    "pt": frozenset("e o da do das dos em um uma com não os na mais foi ao disse é ele ela são pelo pela às à".split()),
    "en": frozenset("the of and to in that is was for on with he she it said at by from have has we will".split()),
}


def is_plainly_not(text: str, lang: str) -> bool:
    """Whether another known language clearly fits better, or a longer text has hardly any common word of this one."""
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text[:3000].lower()))
    hits = {name: sum(word in common for word in words) for name, common in _FUNCTION_WORDS.items()}
    return lang in hits and (
        max(hits.values()) > 2 * hits[lang] + 1 or (len(words) >= 25 and hits[lang] < len(words) / 25)
    )
