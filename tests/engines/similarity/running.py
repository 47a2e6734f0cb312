"""Short ways to run LaSIE's engines."""

from anaphora import Resolver


def run(text, preset="level2", engine="similarity", *, language="en", lexicon=None, **settings):
    resolver = Resolver(
        engine, language=language, preset=preset, settings=settings, lexicon=lexicon
    )
    return resolver.resolve(text, explain=True)


def chains(*arguments, **settings):
    return [[m.text for m in chain.mentions] for chain in run(*arguments, **settings).chains]


def chain_of(word, *arguments, **settings):
    """The chain that holds a mention with this text; empty if it is in none."""
    return next((chain for chain in chains(*arguments, **settings) if word in chain), [])
