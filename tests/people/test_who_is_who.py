"""Short texts on which `resolve`, `rewrite` and `cast` must all know who is who.

Each name in brackets carries a letter for its bearer: [a John Reed].
"""

import re
from itertools import combinations

import pytest

from anaphora import Resolver
from anaphora.cast import find_cast, open_book
from anaphora.model import Annotated, Annotation, Document

MARK = re.compile(r"\[(\w) ([^]]+)\]")
PEOPLE = {
    "en": """
[a Peter Lowe] unlocked the gate. [b Mrs. Lowe] fed the hens.
[a Mrs Odell] wrote the cheque. [b Frank Odell] posted it.
[a Susan Pratt] chaired the meeting. [b Mr. Pratt] took the minutes.
[a David Okafor] signed the lease. [b Ms. Okafor] paid the deposit.
[a Sir Hugh Carne] rode ahead. [b Lady Carne] followed in the carriage.
[a Dr. Helen Voss] examined the child. [b Mr. Voss] waited outside.
[a Captain Roe] came ashore. [b Mrs. Roe] stood on the quay.
[a Thomas Gale] sold the mill. [b Mrs. Thomas Gale] kept the house.
[a Arthur] lit the fire. [b Mrs. Penn] made the tea.
[a Priya Nair] booked the flight. [b Mr Nair] packed the bags.
[a Edward Finch] bought a boat. [b Mrs. Finch] hated it. [a Mr. Finch] sold it. [a Edward] sulked.
[a Laura Quinn] opened the clinic. [a Mrs. Quinn] hired two nurses.
[a Martin Shaw] opened the clinic. [a Mr. Shaw] hired two nurses.
[a Dr. Alan Reed] opened the clinic. [a Mr. Reed] hired two nurses.
[a Derek] and [b Joan Platt] keep bees in Kent. [a Mr Platt] sells the honey.
[a Maria] and [b George Bell] founded the school. [a Mrs. Bell] taught music. [b Mr. Bell] cooked.
The farm belongs to [a Neil] and [b Fiona Ross]. [b Mrs Ross] drives the tractor.
[a Robert A. Dunn] wrote to [b Robert J. Dunn] about the will.
[a Alice K. Moore] is a judge. [b Alice T. Moore] is a dentist.
[a James Earl Carr] met [b James Lee Carr] in court.
[a Henry W. Pike] was the son of [b Henry H. W. Pike].
[a J. R. Sloane] sold the land to [b J. T. Sloane].
[a Nora B. Kemp] sued [b Nora F. Kemp]. [a Nora B. Kemp] lost. [b Nora F. Kemp] kept the house.
[a Oscar P. Lund] joined the board in May. [a Oscar Lund] had been a banker.
[a Irene Marie Falk] signed the deed. [a Irene M. Falk] then left town.
[a Carl Webb Sr.] founded the firm. [b Carl Webb Jr.] runs it today.
[a Carl Webb] founded the firm in 1950. [b Carl Webb, Jr.] runs it today.
[a Carl Webb Jr.] runs the firm. [a Carl Webb] was born in Ohio.
[a Mary Jones] teaches in Leeds. Another [b Mary Jones] runs a pub in Cork.
[a Eva Roth], a judge in Ulm, retired in May. Another [b Eva Roth], a cook in Kiel, did not.
[a Tom Baker] won the race. A different [b Tom Baker] came last.
[a Anna Weiss], a pianist, lives in Bern. A second [b Anna Weiss], a chemist, lives in Graz.
The police arrested [a Paul Green]. They had wanted the other [b Paul Green].
[a Ian Cole] is a vet. His namesake [b Ian Cole] is a poet.
[a Ian Cole] is a vet. [b Ian Cole] (no relation) is a poet.
[a Sam Hart] is a vet. Another [b Sam Hart] is a poet. Yet another [c Sam Hart] sells cars.
[a Ian Cole] is a vet. There is another man named [b Ian Cole] in the village.
[a Ian Cole] is a vet. An unrelated [b Ian Cole], a poet, lives in Hull.
[a Mrs. Dunn] had a baby daughter, [b Tess]. He wrote [b Tess Dunn]. [a Mrs. Dunn] paid.
[a Old Amos] lit the lamp. [b Young Amos] came home late. [a Old Amos] frowned.
[a Amit Shah] sold the shop to [b Amir Shah].
[a Ian Cole] is a vet. In another town [a Ian Cole] bought a farm.
[a Ian] met Rose. When they had greeted one another [a Ian] sat down.
[a John Fitzgerald Kennedy] spoke in Berlin. [a JFK] was cheered.
""",
    "fr": """
[a Pierre Morel] ferma la boutique. [b Mme Morel] compta la recette.
[a Claire Dumont] signa le bail. [b Monsieur Dumont] paya le loyer.
[a Madame Leroy] servit le café. [b Jacques Leroy] alluma sa pipe.
[a Henri Vidal] entra dans la cour. [a M. Vidal] portait un chapeau.
[a Marc] et [b Sophie Perrin] tiennent une auberge. [a M. Perrin] fait la cuisine.
[a Jean-Paul Roche] a vendu sa ferme à [b Jean-Pierre Roche].
[a Madame Roy] eut une fille, [b Lucie]. [a Madame Roy] berçait [b Lucie]. [b Lucie Roy] grandit.
[a Le vieux Firmin] dormait. [b Le jeune Firmin] entra. [a Le vieux Firmin] se leva.
[a Anne B. Faure] a écrit à [b Anne C. Faure].
[a Luc Martin] est médecin à Lyon. Un autre [b Luc Martin] est boulanger à Brest.
[a Julie Blanc] enseigne à Nice. Son homonyme [b Julie Blanc] vit à Lille.
""",
}
THINGS = {
    "en": """
[a The World Health Organization] issued a warning. [a The WHO] asked for funds.
[a The Department of Justice] opened an inquiry. [a The DOJ] gave no details.
[a Advanced Micro Devices Inc.] cut its prices. Sales rose. [a AMD] then cut them again.
[a NASA] delayed the launch. [a The National Aeronautics and Space Administration] blamed the wind.
[a General Motors] met [b General Electric]. [b GE] made an offer and [a GM] refused.
[a The European Central Bank] raised rates. [b The IMF] approved. [a The ECB] may do so again.
[a The United Nations] sent envoys. [a The U.N.] also sent food.
[a Hewlett-Packard] sold the unit. Analysts praised [a HP].
She studied at [a the Massachusetts Institute of Technology]. [a MIT] later hired her.
He has [a chronic kidney disease]. [a CKD] is common at his age.
[a The Royal Society of Arts] (RSA) met today. [a The RSA] elected a chair.
""",
    "fr": """
[a L'Organisation des Nations unies] a voté. [a L'ONU] enverra des vivres.
[a La Banque centrale européenne] a relevé ses taux. [a La BCE] craint l'inflation.
[a La Société nationale des chemins de fer français] embauche. [a La SNCF] manque de conducteurs.
""",
}
RESOLVERS = {language: Resolver(language=language) for language in PEOPLE}


def cases(texts):
    return [(language, line) for language in texts for line in texts[language].strip().split("\n")]


def resolved(language, source):
    """The result, and each marked name's letter with the smallest mention that covers it."""
    result = RESOLVERS[language].resolve(MARK.sub(r"\2", source))
    mentions = [mention for entity in result.entities for mention in entity.mentions]
    marked = []
    for number, match in enumerate(MARK.finditer(source)):
        start = match.start() - 4 * number
        end = start + len(match[2].rstrip("."))
        around = (m for m in mentions if m.start <= start and end <= m.end)
        marked.append((match[1], min(around, key=lambda m: m.end - m.start)))
    return result, marked


def assert_grouped(marked, groups):
    owner = {m: number for number, group in enumerate(groups) for m in group.mentions}
    for (a, one), (b, other) in combinations(marked, 2):
        assert (owner[one] == owner[other]) == (a == b), [
            [m.text for m in g.mentions] for g in groups
        ]


@pytest.mark.parametrize(("language", "source"), cases(PEOPLE))
def test_resolve_and_cast_agree_on_people(language, source):
    result, marked = resolved(language, source)
    assert_grouped(marked, result.entities)
    annotated = Annotated(Document(result.text, language=language), Annotation(result.entities))
    assert_grouped(marked, find_cast(open_book([annotated], "story"), annotated).roles)


@pytest.mark.parametrize(("language", "source"), cases(THINGS))
def test_an_acronym_is_what_it_stands_for(language, source):
    result, marked = resolved(language, source)
    assert_grouped(marked, result.entities)


@pytest.mark.parametrize(
    ("opening", "ending", "rewritten"),
    [
        ("Derek and Joan Platt keep bees.", "Mr Platt says he is busy.", "Mr Platt says Mr Platt"),
        ("Rita and Owen Hay own a cafe.", "Mrs Hay said she was ill.", "Mrs Hay said Mrs Hay"),
        ("Peter Lowe came in.", "Mrs. Lowe said she was cold.", "Mrs. Lowe said Mrs. Lowe"),
    ],
)
def test_rewriting_names_the_right_spouse(opening, ending, rewritten):
    assert rewritten in RESOLVERS["en"].resolve(f"{opening} {ending}").rewrite(every=True)
