"""Texts in which [square brackets] mark the mentions that a test is about."""

import re

from anaphora import Resolver


def read(marked, settings=None, preset="paper", language="en", given=False, **options):
    """The decisions on the marked mentions."""
    spans = [
        (found.start() - 2 * n, found.end() - 2 * n - 2)
        for n, found in enumerate(re.finditer(r"\[.*?\]", marked))
    ]
    resolver = Resolver(
        "activation", language=language, preset=preset, settings=settings, **options
    )
    text, mentions = re.sub(r"[][]", "", marked), spans if given else None
    result = resolver.resolve(text, mentions=mentions, explain=True)
    assert result.entities == resolver.resolve(text, mentions=mentions).entities
    decisions = {(d.mention.start, d.mention.end): d for d in result.decisions}
    return [decisions[span] for span in spans]


def linked(*arguments, **options):
    """Whether the first and the last marked mention share an entity."""
    first, *_, last = read(*arguments, **options)
    return first.entity == last.entity
