"""English. The lists were written for this project: none comes from a test split or from another system."""

from quotex.text.lang.language import Language, by_gender, word_set

_REGULAR_VERBS = """
    accuse acknowledge add advise affirm agree allege announce answer apologise apologize argue ask assert assure
    blame boast caution charge cite claim clarify comment complain concede conclude confess confide confirm contend
    continue counter criticise criticize cry declare demand deny describe disclose dismiss emphasise emphasize estimate
    exclaim explain hint indicate inform inquire insist joke lament laugh maintain mention murmur muse mutter note
    observe plead pledge point post praise predict proclaim promise propose protest question reaffirm reassure recall
    recommend recount reflect reiterate remark remember remind repeat reply report respond retort reveal scream shout
    sigh speculate state stress suggest testify threaten tweet underline urge vow warn whisper wonder yell"""
_OTHER_VERBS = """
    say says said saying tell tells told telling write writes wrote written writing speak speaks spoke spoken speaking
    admit admits admitted admitting quip quips quipped quipping snap snaps snapped snapping according
    acknowledge agree allege argue complain concede contend deny explain insist predict reply suggest warn"""


def _forms(verb: str) -> list[str]:
    """Without the bare form, which is often a noun: "a report", "the state"."""
    if verb.endswith("y"):
        return [verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"]
    stem = verb.removesuffix("e")
    present = verb + "es" if verb.endswith("ss") else verb + "s"
    progressive = verb + "ing" if verb.endswith("ee") else stem + "ing"
    return [present, stem + "ed", progressive]


ENGLISH = Language(
    "en",
    "English",
    speech_verbs=word_set(_OTHER_VERBS).union(*map(_forms, _REGULAR_VERBS.split())),
    pronouns=by_gender("she her", "he him his", "they them it i we you who"),
    articles=by_gender("", "", "the a an"),
    prepositions=word_set("of for in at to with from against on about by"),
    name_links=word_set("of and van von de del der da di la le bin al"),
    titles=word_set(
        """mr mrs ms miss mx dr prof professor sir dame lady lord baroness rev reverend father bishop archbishop rabbi
        imam president vice senator sen rep representative congressman congresswoman gov governor mayor councillor cllr
        secretary speaker leader chairman chairwoman director chief minister chancellor judge justice general gen
        colonel col lieutenant lt sergeant sgt captain capt admiral adm detective det inspector insp superintendent supt
        constable commissioner officer sheriff attorney former republican democrat democratic gop candidate nominee
        coach ambassador spokesman spokeswoman"""
    ),
    gender_marks=by_gender(
        """she her hers herself mrs ms miss madam dame lady baroness countess duchess princess queen empress woman girl
        mother mum mom daughter sister wife widow aunt niece grandmother granddaughter stepmother girlfriend fiancée
        bride nun actress waitress hostess heiress headmistress schoolgirl spokeswoman chairwoman congresswoman
        councilwoman assemblywoman businesswoman policewoman saleswoman stateswoman sportswoman servicewoman
        anchorwoman frontwoman englishwoman frenchwoman irishwoman""",
        """he him his himself mr mister sir lord baron earl duke prince king emperor pope man boy gentleman father dad
        son brother husband widower uncle nephew grandfather grandson stepfather boyfriend fiancé bridegroom monk
        headmaster schoolboy spokesman congressman councilman assemblyman businessman policeman salesman statesman
        sportsman serviceman anchorman frontman englishman frenchman irishman""",
    ),
    abbreviations=word_set(
        """mr mrs ms mx messrs dr drs prof rev fr msgr hon rt st mt ft gov govs sen sens rep reps pres sec amb atty cllr
        gen col lt sgt cpl pvt pfc spc capt cmdr maj brig adm det insp supt asst jr sr inc corp co ltd bros dept univ
        ave blvd rd v vs"""
    ),
    number_abbreviations=word_set(
        "no nos vol fig art ch p pp approx prop jan feb mar apr jun jul aug sep sept oct nov dec"
    ),
    sentence_openers=word_set(
        """the a an he she it they we i you his her its their our my this that these those there but and yet however
        meanwhile in on at for with from by as after before when while if although what why how some many both"""
    ),
    function_words=word_set("the of and to in that is was for on with he she it said at by from have has we will"),
    first_person=word_set("i i'm i've i'd i'll me my myself we we're we've we'd we'll our"),
    interview_words=word_set("interview interviews interviewed transcript"),
)
