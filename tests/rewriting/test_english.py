import pytest

from tests.rewriting.marked import cases, marked
from tests.rewriting.marked import rewrite_every as rewrite


@cases("""
    {a Ada} left. {a/possessive Her} coat stayed. => Ada's coat stayed.
    {a Ada} left. Bo called {a/pronoun her} Monday. => Bo called Ada Monday.
    {a Ada} left. Bo gave {a/pronoun her} {b:plant flowers}. => Bo gave Ada flowers.
    {a Ada} left. Bo took {b:object {a/pronoun her} coat}. => Bo took Ada's coat.
    {a Ada} left. Bo saw {a/possessive her}. => Bo saw Ada.
    {a Ada} left. The coat was {a hers}. => The coat was Ada's.
    {a James} left. {a His} coat stayed. => James's coat stayed.
    {a The nurses} left. {a Their} coats stayed. => The nurses' coats stayed.
    {a The children} left. {a Their} coats stayed. => The children's coats stayed.
    {a The Hales} left. Bo kept {a their} cat. => Bo kept the Hales' cat.
    {a/name Ada's} coat fell. {a She} took it. => Ada took it.
    {a Ada} didn’t stay. {a/possessive Her} coat did. => Ada’s coat did.
    {a Ada} rode {a/possessive her} own horse. => rode Ada's own horse.
""")
def test_possessives(source, ending):
    assert rewrite(marked(source)).endswith(ending)


def test_a_name_is_copied_without_its_colours():
    story = marked("\x1b[1m{a Ada\x1b[0m Roe} left. {a She} ran.")
    assert rewrite(story).endswith("left. Ada Roe ran.")


@cases("""
    {a Bo} rang. {a He}'s late. => Bo's late.
    {a Bo} rang. {a He}’ll be late. => Bo will be late.
    {a Bo} rang. {a He}'d already eaten. => Bo had already eaten.
    {a Bo} rang. {a He}'d rather stay. => Bo would rather stay.
    {a Bo} rang. {a He}'d come. => Bo'd come.
    {a Silas} rang. {a He}'s waiting. => Silas is waiting.
    {a Silas} rang. {a He}'s been ill. => Silas has been ill.
    {a The nurses} rang. {a They}'re late. => The nurses are late.
    {a The nurses} rang. Now {a they}'ve left. => Now the nurses have left.
""")
def test_contractions(source, ending):
    assert rewrite(marked(source)).endswith(ending)


@cases("""
    Rain woke {a the clerk}. {a He} got up. => The clerk got up.
    {a The clerk} woke. Then {a he} got up. => Then the clerk got up.
    {a The clerk} woke. “{a He} is up.” => “[The clerk] is up.”
    {a:place The Louvre} shut. Bo missed {a it}. => Bo missed the Louvre.
    Bo left {a:place The Hague}. Bo missed {a it}. => Bo missed The Hague.
    {a/name:organization eBay} grew. {a It} hired. => eBay hired.
    {a Ada} left. WHERE IS {a SHE}? => WHERE IS ADA?
    {a/nominal Farmers} met. Bo heard {a them}. => Bo heard farmers.
    {a French farmers} met. Bo heard {a them}. => Bo heard French farmers.
""")
def test_capitals(source, ending):
    assert rewrite(marked(source)).endswith(ending)


@cases("""
    {c {a Ada} and {b Bo}} met. {c Their} boat sank. => Ada and Bo's boat sank.
    {c {a Ada}, {b Bo} and {d Cy}} met. {c They}'re here. => Ada, Bo and Cy are here.
    {c {a Ada}, {b Bo}, and {d Cy}} met. Al saw {c them}. => Al saw Ada, Bo, and Cy.
    {c/name Mr. and Mrs. Hale} met. {c They} are here. => Mr. and Mrs. Hale are here.
    {c {a A cat} and {b a dog}} met. Al saw {c them}. => Al saw the cat and the dog.
    {a Ada} sat. {c {a She} and {b Bo}} ate. {c They} left. => Ada and Bo ate. Ada and Bo left.
    {c {a Ada} and {b {a/possessive her} son}} ate. {c They} left. => . Ada and Ada's son left.
    {a/name:organization Hale and Sons} grew. {a It} hired. => . Hale and Sons hired.
    Al has {a:animal a black and white cat}. {a It} purrs. => The black and white cat purrs.
""")
def test_coordinations(source, ending):
    assert rewrite(marked(source)).endswith(ending)


@cases("""
    {a/name Ada Stone (1871-1950)} built clocks. {a She} died. => . Ada Stone died.
    {a/name Dr. Ada Stone, a chemist from Leeds,} spoke. {a She} left. => . Dr. Ada Stone left.
    {a/name The young English poet Tom Keane} spoke. {a He} left. => . Tom Keane left.
    {a/name Ada Stone of the Observer} spoke. {a She} left. => . Ada Stone left.
    {a/name Joan of Arc} spoke. {a She} left. => . Joan of Arc left.
    {b The {a:place Azores} ferry} left {a/name the Azores}. Bo saw {a it}. => Bo saw the Azores.
    {a The Texans} spoke. {a They} want rain. => . The Texans want rain.
    {a/nominal Former senator Tom Keane} spoke. {a He} left. => . Tom Keane left.
    {a/name Poor Ada} spoke. {a She} left. => . Ada left.
    {a/name Ludwig van Hoorn} spoke. {a He} left. => . Ludwig van Hoorn left.
    {a/name Peter the Tall} spoke. {a He} left. => . Peter the Tall left.
    {a/name The Duke of Kent} spoke. Bo heard {a him}. => Bo heard the Duke of Kent.
    {a Ada Stone} sat. {a Stone} ate. {a Stone} read. {a She} left. => . Stone left.
    {a A clerk} came in. {a He} sat. Bo greeted {a Tom}. => . Tom sat. Bo greeted Tom.
    {a An old man who sold {b maps}} came. {a He} sat. => . The old man sat.
    {a A tall, thin man} came. {a He} sat. => . The tall, thin man sat.
    {a A woman carrying {b a box}} came. {a She} sat. => . The woman carrying a box sat.
    {a A man in {b a grey coat}} came. {a He} sat. => . The man in a grey coat sat.
    {a A man in {b a grey coat}} came. {a His} hat fell. => . His hat fell.
    {a A man in {b a grey coat with a torn fur collar}} came. {a He} sat. => . He sat.
    {a A man in {b a coat} who sold maps} came. {a He} sat. => . The man in a coat sat.
    {a:object The {c/name Brio} kiln from {b Hale}} came. {a It} broke. => . The Brio kiln broke.
    {a:object The city's oldest, most often used bridge} fell. {a It} was low. => . It was low.
    {a:object A letter written by {b Bo}} came. {a It} was long. => written by Bo was long.
    {a:object The book {b Ada} wrote} came. {a It} was long. => . The book Ada wrote was long.
    {a:object The book {b you} lent me} came. {a It} was long. => . It was long.
    {a:place The old building in {b Leeds}} fell. {a It} was empty. => building in Leeds was empty.
    {a The mayor of {b Leeds}} came. {a She} sat. => . The mayor of Leeds sat.
    {a A friend of {b mine}} came. {a She} sat. => . She sat.
    {a Two sailors} came. {a They} sat. => . The two sailors sat.
    {a Several sailors} came. {a They} sat. => . The sailors sat.
    {a A number of sailors} came. {a They} sat. => . The sailors sat.
    Bo bought {a:plant pears}. {a They} were ripe. => . The pears were ripe.
    {a Ada} rang {b {a/possessive her} tutor}. {b He} was out. => . Ada's tutor was out.
    {a Ada} rang {b {a/possessive@0.1 her} tutor}. {b He} was out. => . The tutor was out.
    {b {a My} brother} rang. {b He} was late. => . My brother was late.
    “{b {a My} brother} rang,” said {a Ada}. {b He} was late. => . Ada's brother was late.
    {a A customer} left {a their} scarf. {a They} came back. => 's scarf. The customer came back.
    {a:organization The team} won. Bo praised {a them}. => Bo praised the team.
""")
def test_short_names_and_descriptions(source, ending):
    assert rewrite(marked(source)).endswith(ending)


@pytest.mark.parametrize(
    "source",
    [
        "{a Ada} hurt {a herself}.",
        "“{a I} lost {a my} hat, {b you} know,” {a Ada} told {b Bo}.",
        "{a Ada} met {b Bo}. {c They} left.",
        "{a Ada} met {b Bo}. {b They} left.",
        "{a Silas} met {b Bo}. {a They} left.",
        "{a Those who wait} lose {a their} place.",
        "{a Ada} met {b Bo}. {a Their} boat sank.",
        "{a:organization Acme} sued {b:organization Brix}. {a They} settled.",
        "{c {a Ada} and {b Bo}} met. {c She} left.",
        "{a:object The book} fell. {a They} were wet.",
        "{a:object The books} fell. {a It} was wet.",
        "{a A customer} rang. {a They} are late.",
        "{a A customer} rang. {a They} want a refund.",
        "{a Mr. Hale} sat. {a She} left.",
        "{a Every pupil} has {a his} desk.",
        "{a Nobody} knows {a his} fate.",
        "{a/nominal:event The council shut the bridge}. {a It} upset Bo.",
        "{a/nominal:event Prices were rising}. {a It} upset Bo.",
        "{a She} is {a a doctor}.",
        "{a He} was {a Tom Keane}.",
        "{a Bo} is late, isn't {a he}?",
        "{a Ada} lives on {a/possessive her} own.",
        "{a The queen} came. {a/possessive Her} Majesty sat.",
        "{a The reader} may bring {a his} or {a/possessive her} book.",
        "{a:animal The wolf} was a {a she}-wolf.",
        "{a:organization Acme} cut {a IT} jobs.",
        "{a The nurses} came. Bo thanked {a them} all.",
        "{a:event The storm} came. {a That} was bad.",
    ],
)
def test_what_cannot_be_replaced_is_left(source):
    annotated = marked(source)
    assert rewrite(annotated) == annotated.document.text


def test_a_heading_s_capitals_make_no_name():
    source = "{a:object The Ledger}\n\nBo took {a the ledger} and read {a it}."
    assert rewrite(marked(source)).endswith("and read the ledger.")


def test_a_long_line_of_owners_stays_short():
    line = "".join(f"Bo met {{e{n} {{e{n + 1} his}} son}}. " for n in range(400))
    assert rewrite(marked("{e0 He} sat. " + line)).startswith("The son sat.")


def test_a_pronoun_against_its_chain_is_left():
    source = "{a Bo} sat. {a He} ate. {a He} read. {a He} slept. {a She} woke."
    assert rewrite(marked(source)) == "Bo sat. Bo ate. Bo read. Bo slept. She woke."


def test_brackets_annotate_every_person_and_reflexives():
    source = "“{a I}'ve hurt {a myself},” {a Ada} told {b Bo}. {b He} took {a/possessive her} hand."
    assert rewrite(marked(source), style="brackets") == (
        "“I've [Ada] hurt myself [Ada],” Ada told Bo. He [Bo] took her [Ada] hand."
    )


def test_brackets_leave_a_split_plural():
    annotated = marked("{a Ada} met {b Bo}. {b They} left.")
    assert rewrite(annotated, style="brackets") == annotated.document.text


@cases("""
    {a Tom} rang. {a Mr. Okafor} waited. {a He} left. => Mr. Okafor left.
    {a Tom} rang. {a Mr. Okafor} waited. {a Tom} sat. {a He} left. => Tom left.
""")
def test_a_surname_settles_a_tie_between_names(source, ending):
    assert rewrite(marked(source)).endswith(ending)
