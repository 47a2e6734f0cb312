"""Spanish: where a dropped subject is written out."""

from anaphora.lang import word_lists
from anaphora.lang.passage import Passage
from anaphora.lang.zeros import auxiliaries

_WORDS = word_lists("es", "rewriting")
_BEFORE_VERB = _WORDS["clitics"] | _WORDS["before_verbs"]
_AFTER_SPEECH = frozenset('" ” » — – - --'.split())


def predicate_start(passage: Passage, verb: int) -> int:
    """The token before which a subject stands: *No* in *No se lo dijo*."""
    start = passage.sentence_start(verb)
    while verb > start and passage.word(verb - 1) in _BEFORE_VERB:
        verb -= 1
    return verb


def predicate_stop(passage: Passage, verb: int) -> int:
    """The token before which an inverted subject stands: *aquí* in *¿Cuándo ha vivido aquí?*"""
    words = [passage.word(index) for index in range(verb, passage.sentence(verb)[1])]
    return verb + 1 + auxiliaries(words, passage.language)


def is_asked(passage: Passage, verb: int) -> bool:
    """Whether a question word comes just before a verb: *¿En qué año nació?*"""
    first = predicate_start(passage, verb)
    for index in range(first - 1, max(first - 4, passage.sentence_start(verb)) - 1, -1):
        word = passage.word(index)
        if word in _WORDS["interrogatives"]:
            return True
        if not passage.is_word(index) or word in ("que", "si"):
            break
    return False


def is_speech_tag(passage: Passage, verb: int) -> bool:
    """Whether a verb follows the speech that it reports: *«Basta», dijo*."""
    first = predicate_start(passage, verb)
    mark = first - 1 - (passage.word(first - 1) == ",")
    closes = passage.word(mark) in _AFTER_SPEECH and mark > passage.sentence_start(verb)
    opening = passage.word(mark) == '"' and mark == first - 1 and passage.is_attached(first)
    return closes and not opening and not passage.is_capital(first)
