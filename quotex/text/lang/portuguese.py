"""Brazilian and European Portuguese. The lists were written for this project, and none comes from a test split."""

from quotex.text.lang.language import Language, by_gender, word_set
from quotex.text.treebank import treebank_tokens

# The infinitive, the third persons of the present, perfect and imperfect, the pluperfect, participle and gerund.
_ENDINGS = {
    "ar": "ar a am ou aram ava avam ara ado ando",
    "er": "er e em eu eram ia iam era ido endo",
    "ir": "ir e em iu iram ia iam ira ido indo",
}
_REGULAR_VERBS = """
    acentuar achar aconselhar acreditar acrescentar acusar adiantar admitir advertir advogar afiançar afirmar agradecer
    alegar alertar alfinetar ameaçar analisar antecipar anunciar apelar apontar argumentar assegurar asseverar
    assinalar assumir atirar avaliar avançar avisar brincar calcular citar cobrar comemorar comentar complementar
    completar comunicar concordar confessar confidenciar confirmar considerar constatar contar contestar continuar
    criticar declarar defender definir denunciar desabafar descartar descrever destacar detalhar discordar discursar
    disparar divulgar elogiar emendar enfatizar escrever esclarecer estimar exclamar exemplificar exigir explicar falar
    festejar finalizar frisar garantir gritar indagar indicar informar insistir ironizar justificar lamentar lembrar
    mencionar murmurar narrar negar notar noticiar observar opinar perguntar ponderar pontuar postar prometer
    protestar queixar questionar reafirmar reagir realçar rebater reclamar recomendar reconhecer recordar reforçar
    refutar reiterar rejeitar relatar relembrar rematar repetir replicar responder ressaltar ressalvar resumir retorquir
    retrucar revelar salientar sentenciar sintetizar sublinhar sussurrar sustentar tuitar vincar"""
_OTHER_VERBS = """
    dizer diz dizem disse disseram dizia diziam dissera dito dizendo escrito descrito precisou
    concluir conclui concluem concluiu concluíram concluía concluído concluindo
    prever prevê preveem prevêem previu previram previa prevendo antever antevê anteviu
    propor propõe propõem propôs propuseram propunha propondo
    pedir pede pedem pediu pediram pedia pedindo
    prosseguir prossegue prosseguem prosseguiu prosseguiram prosseguindo
    referir refere referem referiu referiram referia referido referindo
    sugerir sugere sugerem sugeriu sugeriram sugeria sugerido sugerindo"""

# Each pair is a feminine form and its masculine. A noun with one form, such as "presidente", shows no gender.
_GENDERED_TITLES = """
    dona/dom senhora/senhor sra/sr doutora/doutor dra/dr professora/professor profa/prof engenheira/engenheiro
    ministra/ministro primeira-ministra/primeiro-ministro senadora/senador deputada/deputado eurodeputada/eurodeputado
    governadora/governador prefeita/prefeito vereadora/vereador secretária/secretário secretária-geral/secretário-geral
    juíza/juiz desembargadora/desembargador procuradora/procurador procuradora-geral/procurador-geral
    promotora/promotor delegada/delegado embaixadora/embaixador bastonária/bastonário comissária/comissário
    rainha/rei princesa/príncipe"""
_GENDERED_NOUNS = """
    mulher/homem mãe/pai filha/filho irmã/irmão esposa/marido viúva/viúvo tia/tio sobrinha/sobrinho avó/avô neta/neto
    namorada/namorado noiva/noivo menina/menino rapariga/rapaz amiga/amigo vizinha/vizinho moradora/morador
    aluna/aluno advogada/advogado diretora/diretor directora/director diretora-geral/diretor-geral
    coordenadora/coordenador assessora/assessor consultora/consultor conselheira/conselheiro relatora/relator
    administradora/administrador fundadora/fundador empresária/empresário funcionária/funcionário reitora/reitor
    pesquisadora/pesquisador investigadora/investigador historiadora/historiador socióloga/sociólogo
    psicóloga/psicólogo bióloga/biólogo médica/médico enfermeira/enfermeiro candidata/candidato treinadora/treinador
    jogadora/jogador atriz/ator actriz/actor cantora/cantor escritora/escritor autora/autor apresentadora/apresentador
    aposentada/aposentado pastora/pastor freira/padre"""


def _forms(verb: str) -> list[str]:
    return [verb[:-2] + ending for ending in _ENDINGS[verb[-2:]].split()]


def _paired(pairs: str) -> dict[str, str]:
    genders: dict[str, str] = {}
    for pair in pairs.split():
        feminine, masculine = pair.split("/")
        genders |= by_gender(feminine, masculine)
    return genders


_NOUNS = _paired(_GENDERED_TITLES) | _paired(_GENDERED_NOUNS)

PORTUGUESE = Language(
    "pt",
    "Portuguese",
    tokenise=treebank_tokens,
    speech_verbs=word_set(_OTHER_VERBS).union(*map(_forms, _REGULAR_VERBS.split())),
    pronouns=by_gender("ela", "ele", "eles elas eu nós"),
    articles=by_gender("a uma sua", "o um seu", "os as"),
    prepositions=word_set("de do da dos das em por com contra sobre para"),
    name_links=word_set("de do da dos das e van von del bin"),
    titles=word_set("presidente vice-presidente general coronel capitão tenente sargento padre bispo papa eng").union(
        _paired(_GENDERED_TITLES)
    ),
    # "Seu" and "sua" agree with the thing owned, so only "dele" and "dela" show the owner's gender.
    gender_marks={
        **by_gender("ela dela nela a uma srta drª srª presidenta primeira-dama", "ele dele nele o um papa bispo frei"),
        **_NOUNS,
        **{f"ex-{noun}": gender for noun, gender in _NOUNS.items()},
    },
    abbreviations=word_set(
        """sr sra srs sras srta dr dra drs dras prof profa profs eng enga arq exmo exma ilmo ilma pe fr mons st sto sta
        dep sen gov min pres des gen gal cel ten sgt maj alm brig cmdt av jr cia ltda lda vs"""
    ),
    number_abbreviations=word_set(
        "n nº núm art arts inc cap vol fig p pp pág págs fl fls séc tel aprox jan fev mar abr mai jun jul ago set out "
        "nov dez"
    ),
    sentence_openers=word_set(
        """o a os as um uma ele ela eles elas eu nós seu sua isso isto este esta esse essa mas porém contudo já não em
        no na nos nas ao para por com segundo depois antes quando se como também ainda"""
    ),
    function_words=word_set("e o da do das dos em um uma com não os na mais foi ao disse é ele ela são pelo pela às à"),
    first_person=word_set(
        """eu me mim comigo meu minha meus minhas nós nosso nossa nossos nossas acho acredito creio sou estou tenho vou
        vejo quero sei posso fui fiz somos estamos temos vamos podemos fizemos"""
    ),
    interview_words=word_set("entrevista entrevistado entrevistada entrevistou conversou"),
)
