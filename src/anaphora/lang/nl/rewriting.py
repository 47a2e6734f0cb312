"""Dutch: names and definite descriptions in a pronoun's place, and a name's genitive."""

from functools import cached_property

from anaphora.lang import word_lists
from anaphora.lang.passage import Phrase
from anaphora.lang.pronouns import Pronoun
from anaphora.lang.rewriting import Label, Phrasing, Substitution, cased_like

_WORDS = word_lists("nl", "rewriting")
_ARTICLES = {"de": "de", "den": "de", "deze": "de", "die": "de", "het": "het", "dit": "het"}


class Rules(Phrasing):
    """The rules for Dutch."""

    grammatical_gender = True

    def is_plural(self, first: int, stop: int, phrase: Phrase) -> bool | None:
        return False if self.passage.word(first) in _WORDS["singular"] else None

    def definite(self, first: int, stop: int, pronoun: Pronoun, *, whole: bool) -> str:
        passage = self.passage
        article = _ARTICLES.get(passage.word(first))
        # An adjective may change with the article, so only a noun alone gets another.
        if article is None and stop - first == 2 and passage.word(first) in self.determiners:
            noun = passage.word(first + 1)
            article = "het" if noun.endswith("je") else self._articles.get(noun)
            article = article or ("het" if pronoun.genders == {"Neut"} else None)
        if article is None:
            return passage.spell(first, stop)
        return f"{article} {passage.spell(first + 1, stop)}"

    def substitute(self, phrase: Phrase, label: Label, text: str) -> Substitution | None:
        passage, index = self.passage, phrase.first
        word = passage.word(index)
        named = label.source.form == "name"
        if passage.word(index + 1) in _WORDS["emphatic"]:
            return None
        if not (named or label.coordinated or text.split()[0] in ("de", "het")):
            return None
        if word in ("zij", "ze") and named and label.gender == "Masc":
            return None
        if phrase.form == "possessive":
            if not named or label.source.entity.type != "person" or not text[0].isupper():
                return None
            text = self._genitive(text)
        model = passage.form(index) if word[0] != "'" else "Het"[not passage.opens(index) :]
        return Substitution(index, index + 1, cased_like(model, text))

    def _genitive(self, name: str) -> str:
        """*Jans*, but *Anna's* and *Kees'*."""
        if name.endswith(("s", "x", "z")):
            return name + self.passage.apostrophe
        return name + self.passage.apostrophe * name.endswith(tuple("aiouy")) + "s"

    @cached_property
    def _articles(self) -> dict[str, str]:
        """The article that the text puts right before each word."""
        word = self.passage.word
        places = range(len(self.passage.tokens))
        return {word(at + 1): word(at) for at in places if word(at) in ("de", "het")}
