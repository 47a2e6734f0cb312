"""The page of `anaphora cast`: an overview, a view of each character, and the story."""

from collections import Counter

from anaphora.cast import Cast
from anaphora.cast.profile_tables import HEADINGS, term_label
from anaphora.cast.profiling import speech_by_speaker, words_between
from anaphora.cast.tables import first_place, in_words, pronouns
from anaphora.model import Mention
from anaphora.report.character import MOST_TERMS, portraits, sample
from anaphora.report.network import MOST_NODES, Network, networks
from anaphora.report.rendering import render
from anaphora.report.story import StoryView, anchor
from anaphora.report.timeline import timeline
from anaphora.scoring.error_report import excerpt


def page(cast: Cast) -> str:
    """The whole page. It has no script: a link's target decides which view is shown."""
    meetings, speech, story = cast.meetings(), speech_by_speaker(cast), StoryView(cast)
    spoken = words_between(cast)
    text = cast.book.document.text
    mentioned = Counter({rank: len(role.mentions) for rank, role in enumerate(cast.roles)})
    return render(
        "cast.html",
        cast=cast,
        ranks={role.name: rank for rank, role in enumerate(cast.roles)},
        portraits=portraits(cast, story, speech, meetings),
        story=story,
        timeline=cast.roles and timeline(cast),
        together=cast.roles and networks(cast, mentioned, meetings),
        speaking=spoken and _speaking(cast, spoken),
        spoken=spoken,
        most_nodes=MOST_NODES,
        most_terms=MOST_TERMS,
        headings=HEADINGS,
        pronouns=pronouns,
        first_place=first_place,
        in_words=in_words,
        term_label=term_label,
        anchor=anchor,
        sample=sample,
        excerpt=lambda place: excerpt(text, [Mention(place.start, place.end)], 45),
    )


def _speaking(cast: Cast, spoken: Counter[tuple[int, int]]) -> dict[str, Network]:
    """The network of those who say the most, and are told the most."""
    sizes: Counter[int] = Counter()
    ties: Counter[tuple[int, int]] = Counter()
    for (speaker, addressee), words in spoken.items():
        sizes.update({speaker: words, addressee: words})
        ties[min(speaker, addressee), max(speaker, addressee)] += words
    return networks(cast, sizes, ties)
