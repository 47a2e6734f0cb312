"""The knowledge sources of Popescu-Belis (2003), our further ones, and the presets."""

import math
from functools import cache

from anaphora.lang import table
from anaphora.model import Language
from anaphora.settings import Catalogue, KnowledgeSource, Value, switch

UNLIMITED = "unlimited"
WEAKEST = -30
"""Links with fewer points are not even kept."""


def _factor(name: str, help: str, best: int, importance: int = 10) -> KnowledgeSource:
    return KnowledgeSource(
        name=f"A.{name}",
        help=help,
        baseline=0,
        best=best,
        range=(-5, 30),
        importance=importance,
        group="A",
    )


# Section 3.2 orders them Co > H > Cr > L > P > M > A; `best` holds section 9's choices.
PAPER = (
    switch("Co.gender", "Two mentions must agree in gender.", importance=70, group="Co"),
    switch("Co.number", "Two mentions must agree in number.", importance=70, group="Co"),
    KnowledgeSource(
        name="Co.semantics",
        help="The later head must repeat the earlier, or be its synonym or hypernym; so must "
        "the modifiers. `heads` and `modifiers` apply one half.",
        baseline=False,
        best=True,
        behaviours=(False, "heads", "modifiers", True),
        importance=70,
        group="Co",
    ),
    KnowledgeSource(
        name="H",
        help="How many of an entity's characteristic mentions a mention must be compatible with: "
        "all, any, the first, or a share. The baselines accept `always` or `never`.",
        baseline="always",
        best=0.8,
        behaviours=("always", "never", "all", "any", "first", 0.2, 0.4, 0.6, 0.8),
        range=(0.0, 1.0),
        importance=60,
        coupled=("L", "P"),
    ),
    *(
        switch(f"Cr.{name}", help, best=False, importance=50, group="Cr")
        for name, help in (
            ("definite", "A definite noun phrase must join an existing entity."),
            ("indefinite", "An indefinite noun phrase always opens an entity."),
            ("noun-phrase", "Every mention but a pronoun opens an entity."),
        )
    ),
    KnowledgeSource(
        name="L",
        help="The size of an entity's list of characteristic mentions. Repeats are discarded; "
        "when it is full, the shortest goes.",
        baseline=UNLIMITED,
        best=UNLIMITED,
        behaviours=(1, 2, 4, 8, 15, UNLIMITED),
        range=(1, 10_000),
        importance=40,
        coupled=("H", "P"),
    ),
    KnowledgeSource(
        name="P",
        help="Keep pronouns among the characteristic mentions.",
        baseline=True,
        best=True,
        behaviours=(True, False),
        importance=30,
        coupled=("H", "L"),
    ),
    KnowledgeSource(
        name="M",
        help="How many entities working memory holds; the least active is forgotten.",
        baseline=UNLIMITED,
        best=30,
        behaviours=(1, 2, 3, 4, 6, 8, 10, 15, 20, 25, 30, 40, 60, 80, 150, UNLIMITED),
        range=(1, 10_000),
        importance=20,
    ),
    _factor("creation", "Additional activation for a new entity.", 15),
    _factor("noun-phrase", "Activation for a noun phrase or a name.", 20),
    _factor("pronoun", "Activation for a pronoun.", 13),
    _factor("name", "Additional activation for a proper name.", 15),
    _factor("word", "Activation lost at each word.", 1),
    _factor("sentence", "Activation lost at each sentence.", 3),
    _factor("paragraph", "Activation lost at each paragraph.", 5),
    KnowledgeSource(
        name="At",
        help="Attach to the most recent of the most active compatible entities.",
        baseline="most-active",
        best="most-active",
        behaviours=("most-active",),
    ),
)


def _switches(group: str, importance: int, **helps: str) -> list[KnowledgeSource]:
    return [
        switch(f"{group}.{name}", help, importance=importance, group=group)
        for name, help in helps.items()
    ]


FURTHER = (
    *_switches(
        "link",
        58,
        reflexive="A reflexive pronoun joins its subject.",
        relative="A relative pronoun joins its noun.",
        apposition="An apposition joins the phrase that it follows.",
        copula="The predicate of a copula joins its subject.",
        speaker="I and you join those whom a speech tag, a call or a label names.",
        cataphora="A subject joins a pronoun with no antecedent in a clause just before it.",
        alias="A name joins an earlier form of itself: a repeat, a short form or an acronym.",
        repeat="A noun phrase joins an earlier one with the same words.",
        head="A noun phrase joins an earlier one with the same head.",
        related="A definite noun phrase joins a nearby one of related meaning.",
        neighbour="A noun phrase joins the one just before it, where the parser saw no apposition.",
    ),
    *_switches(
        "recall",
        56,
        names="`link.alias` may bring an entity back from outside working memory.",
        nouns="So may `link.repeat` and `link.head`.",
    ),
    *_switches(
        "filter",
        54,
        binding="Refuse what syntax forbids: *she saw her* names two people.",
        animacy="Two mentions must agree in animacy.",
        unnamed="A noun phrase does not join an entity that only pronouns have named.",
    ),
    *_switches(
        "open",
        52,
        name="A name that no link has placed opens an entity.",
        description="So does a noun phrase, unless it is short and definite.",
    ),
    switch(
        "open.short",
        "So does a short definite one, like *the ship*, which could else follow a hyponym.",
        best=False,
        importance=52,
        group="open",
    ),
    KnowledgeSource(
        name="evidence",
        help="The points that the cues of a link between noun phrases must reach. At 0 it is as "
        "likely right as wrong; a lower bar trades precision for recall.",
        baseline=WEAKEST,
        best=0,
        behaviours=(-15, -10, -7, -4, 0, 5, 10),
        range=(WEAKEST, 50),
        importance=57,
    ),
    switch(
        "preferences",
        "A pronoun adds points to each candidate's activation, for cues such as parallelism, and "
        "opens an entity if none scores enough.",
        importance=48,
    ),
    switch(
        "epithets",
        "A definite description of a person, like *the poor girl*, is weighed as a pronoun is, "
        "whatever its head.",
        importance=46,
    ),
    KnowledgeSource(
        name="eagerness",
        help="Points taken off what a pronoun's best candidate must score under `preferences`.",
        baseline=0,
        best=0,
        behaviours=(-25, 0, 25, 50, 100, 200),
        range=(-500, 500),
        importance=47,
    ),
    switch(
        "clauses",
        "A given mention with no usable parse, such as a clause, may be referred to.",
        importance=45,
    ),
    KnowledgeSource(
        name="retention",
        help="The share of its activation that an entity keeps when it is mentioned again.",
        baseline=1.0,
        best=0.5,
        behaviours=(0.0, 0.25, 0.5, 0.75, 1.0),
        importance=15,
    ),
    _factor("subject", "Additional activation for a subject.", 15),
    _factor("object", "Additional activation for an object.", 5),
    _factor("outermost", "Additional activation for a mention inside no other.", 10),
    _factor("animate", "Additional activation for a person or an animal.", 10),
    _factor("narration", "Additional activation for a mention outside quotation marks.", 5),
)


def size_of(behaviour: Value) -> float:
    """The size that a behaviour of L or M stands for."""
    return math.inf if isinstance(behaviour, str) else behaviour


@cache
def catalogue(language: Language) -> Catalogue:
    """The sources with the presets `default`, `tuned` and `paper`."""
    # With no links `evidence` has no effect; left as it is, it makes adding one a fair trial.
    paper = {source.name: source.baseline for source in FURTHER if source.name != "evidence"}
    tuned = table(language, "tuned").get("settings", {})
    presets = {"default": {}, "tuned": tuned, "paper": paper}
    return Catalogue((*PAPER, *FURTHER), presets, papers=("paper",))
