"""Why a pronoun is left alone, in the words of the review page."""

from enum import Enum


class Reason(Enum):
    """What rules out an edit, whatever the least confidence."""

    UNLINKED = "The engine linked it to nothing."
    IDIOM = "It is part of an idiom or a cleft, and stands for no noun."
    APART = "What it is linked to lies in another table row, or beyond a block of code."
    CIRCULAR = "It is linked to the phrase that it sits in, or to the subject of its own verb."
    UNNAMED = "Its entity has no short name or description that is its alone."
    DISAGREES = "It does not agree with the name, or may mean several entities at once."
    REPEAT = "Its sentence has the entity already."
    NAMED = "The clause itself gives the name."
    GRAMMAR = "A name would not be grammatical here."
    FOREIGN = "This passage may be in another language."
    MARKUP = "The edit would cut through markup."
    NO_SPEAKER = "It is not known who speaks, or to whom."
