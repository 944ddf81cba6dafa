"""The English words that attribution knows by kind."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPEECH_VERBS = _words(
    "said says say saying asked asks asking replied replies answered answers cried cries crying "
    "exclaimed exclaiming added adds adding continued continues observed remarked returned "
    "rejoined repeated repeating whispered whispers murmured muttered shouted shouts called "
    "inquired enquired demanded declared explained began resumed interrupted interposed retorted "
    "suggested protested pursued urged insisted admitted agreed assented announced responded "
    "screamed shrieked roared growled snapped sighed laughed sobbed gasped groaned stammered "
    "faltered pleaded begged echoed ejaculated concluded persisted objected queried ventured "
    "commented grumbled yelled hissed snarled drawled mused thought told spoke breathed moaned "
    "wailed chuckled sneered mumbled prompted corrected conceded confessed warned ordered "
    "commanded entreated implored remonstrated expostulated thundered bellowed squeaked grunted "
    "blurted panted reflected wondered offered promised argued complained interjected quoth"
)
MALE_PRONOUNS = _words("he him his himself")
FEMALE_PRONOUNS = _words("she her herself")
FIRST_PERSON = _words("i me my myself")
MALE_NOUNS = _words(
    "man gentleman boy lad father son brother uncle husband nephew fellow master youth king "
    "grandfather landlord captain colonel major squire lord lordship policeman clergyman"
)
FEMALE_NOUNS = _words(
    "woman lady girl lass mother daughter sister aunt wife niece mistress maid queen "
    "grandmother landlady hostess ladyship widow housekeeper nurse matron"
)
NEUTRAL_NOUNS = _words(
    "other friend companion doctor stranger visitor child voice cousin host guest servant "
    "former latter lawyer detective inspector officer professor they someone somebody"
)
NARRATOR_NAMES = _words("i narrator narr _narr")
PLACES = _words(
    "street road square park house hall lodge court place lane end farm abbey hill cottage "
    "grange manor inn hotel church bridge island town gardens row yard"
)
NICKNAMES = {
    short: full
    for full, shorts in {
        "elizabeth": "lizzy lizzie eliza beth betsy bess",
        "margaret": "meg maggie peggy",
        "catherine": "kitty cathy kate",
        "ellen": "nelly nell",
        "henry": "harry hal",
        "thomas": "tom tommy",
        "william": "will bill billy",
        "james": "jim jem jimmy",
        "edward": "ned ted",
        "richard": "dick",
        "robert": "bob",
        "jacob": "jake",
        "michael": "mike",
        "charles": "charlie charley",
        "evelyn": "evie",
        "frederick": "fred freddy",
        "louisa": "loo",
    }.items()
    for short in shorts.split()
}
