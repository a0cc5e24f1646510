"""The word lists of the first release, with both languages merged. Never edit them.

Model files that store no lists were trained with these, and the published scores were counted with them.
"""

from quotex.text.lang.language import by_gender, word_set
from quotex.text.lang.word_lists import WordLists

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
_TITLES = """
    mr mrs ms miss dr prof professor sir lady lord rev president vice senator sen rep representative congressman
    congresswoman gov governor mayor secretary speaker leader chairman chairwoman director chief minister judge
    justice general gen attorney former republican democrat democratic gop candidate nominee coach captain officer
    sheriff ambassador presidente ministro ministra senador senadora deputado deputada governador governadora prefeito
    prefeita juiz juíza procurador procuradora delegado delegada vereador vereadora secretário secretária dom dona sr
    sra"""
_SPEECH_VERBS = frozenset(
    [stem + ending for endings, stems in _PORTUGUESE_REGULAR.items() for stem in stems.split() for ending in endings]
    + [stem + ending for stem in _ENGLISH_REGULAR.split() for ending in ("ed", "ing")]
    + (_PORTUGUESE_OTHER + _ENGLISH_OTHER).split()
)

RELEASED = WordLists(
    speech_verbs=_SPEECH_VERBS,
    pronouns=by_gender("ela she her", "ele he him his", "eles elas eu nós they it i we you who"),
    articles=by_gender("a uma sua", "o um seu", "os as the an"),
    prepositions=word_set("de do da dos das em por com contra sobre of for in at to with from against on about by"),
    name_links=word_set("de do da dos das e of and van von del bin"),
    titles=word_set(_TITLES),
)
