"""English word classes that spelling does not give away."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("the a an another this that these those")
QUANTIFIERS = _words(
    """no none nobody nothing neither either each every everyone everybody everything any anyone
    anybody anything someone somebody something one what whatever whoever how whether if because"""
)
AMOUNTS = _words(
    "so only even just also both all some several many most such quite about around nearly almost"
)
NUMERALS = _words("two three four five six seven eight nine ten eleven twelve twenty thirty forty")
FLOATING = _words("all both each themselves")
MEASURES = _words(
    """number lot lots couple pair group bunch handful series variety range majority dozen dozens
    hundreds thousands millions plenty"""
)
PREPOSITIONS = _words(
    """about above across after against along among around as at before behind below beneath
    beside between beyond by despite during except for from in including inside into like near off
    on onto outside over per since than through throughout to toward towards under until up upon
    via with within without"""
)
SUBORDINATORS = _words(
    """who whom whose which that where when whereby why while because if but or not here there now
    himself herself itself themselves alone ago named called all such yesterday
    today"""
)
MODALS = _words("will would shall should can could may might must ca wo sha")
AUXILIARIES = _words("is are was were has have had does do did would should could 'll 've 're 'm")
COPULAS = _words(
    "is are was were be been being am 's 're 'm become becomes became remains remained as"
)
ADVERBS = _words(
    """not n't never always just already also still often then now soon even ever once later
    seldom sometimes again almost rather first all both"""
)

# Irregular verbs, less the forms that are also the verb's base: put, come, read.
PAST_FORMS = _words(
    """ate became began blew broke came chose did drank drew drove fell flew forgave forgot froze
    gave grew hid knew ran rang rode rose sang sank saw shook spoke stole swam swore threw took tore
    went woke wore wrote"""
)
PARTICIPLES = _words(
    """been begun bitten blown born borne broken chosen done drawn driven drunk eaten fallen flown
    forbidden forgiven forgotten frozen given gone gotten grown hidden known ridden risen rung seen
    shaken shown spoken stolen sung sunk sworn taken thrown torn woken worn written"""
)
PAST_OR_PARTICIPLE = _words(
    """bent bought brought built caught dealt dug fed felt fled fought found got had heard held hung
    kept laid led left lent lost made meant met paid said sat sent shot slept sold sought spent
    stood struck stuck swept taught thought told understood wept won"""
)
BASE_OR_PARTICIPLE = _words(
    "become bet burst cast come cost cut hit hurt let put quit read run set shut split spread"
)
NOUNS_LIKE_VERBS = _words(
    """being building ceiling clothing darling drawing earring ending evening feeling finding
    funding hearing king landing meaning meeting morning offspring opening painting pudding reading
    recording ring setting sibling spring string thing training warning wedding wing writing bed
    shed sled hundred thought shot"""
)

PLURALS = _words(
    """people children men women police cattle feet teeth mice geese oxen folk data media criteria
    phenomena bacteria fungi alumni personnel clergy others"""
)
SINGULARS = _words(
    "news lens gas canvas atlas alias bias chaos cosmos christmas specimen abdomen omen regimen"
)
EITHER_NUMBER = _words(
    """series species means sheep deer fish aircraft offspring headquarters crossroads staff data
    media youth"""
)
COLLECTIVES = _words(
    """army audience band board class club committee community company council couple court crew
    crowd family firm gang government group jury mob orchestra pair party public side team tribe"""
)
PEOPLES = _words(
    """afghan african american arab asian australian brazilian british canadian catholic chinese
    christian dutch egyptian english european french german greek indian iranian iraqi irish
    israeli italian japanese jewish korean mexican muslim palestinian roman russian scottish
    spanish swedish swiss syrian turkish ukrainian welsh americans christians europeans germans
    greeks indians jews muslims romans russians"""
)
HONOURS = _words(
    "majesty majesties highness grace excellency holiness lordship ladyship honour honor worship"
)
