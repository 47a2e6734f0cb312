"""The language analysis that a rule engine's set-up asks for."""

from anaphora.engines.protocol import Setup
from anaphora.language.analyser import Analyser
from anaphora.language.lexicon import load_lexicon
from anaphora.language.parser import Parser


def analyser_for(setup: Setup, *, pleonastic: bool = False) -> Analyser:
    """An analyser with the set-up's lexicon and pipeline. `pleonastic` keeps such pronouns."""
    parser = None if setup.trees else Parser(setup.language, setup.pipeline, setup.fetch)
    lexicon = load_lexicon(setup.language, setup.lexicon)
    return Analyser(lexicon, setup.scheme, parser, pleonastic=pleonastic)
