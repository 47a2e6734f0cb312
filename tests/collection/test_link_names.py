import random

import pytest

import anaphora


def groups(entries, **options):
    ids = anaphora.link_names(entries, **options)
    return [ids.index(id) for id in ids]


@pytest.mark.parametrize(
    "one, other",
    [
        (("Norvik Corporation", "A mining company"), ("NORVIK CORP.", "Miner")),
        (("Norvik Corporation", "A mining company"), ("Norvik", "")),
        (("Société Générale S.A.", ""), ("SOCIETE GENERALE", "")),
        (("Halden Holdings", "A shipping firm"), ("Halden", "Owns ships")),
        (("US Senate", ""), ("United States Senate", "")),
        (("Wal-Mart", "Retailer"), ("Walmart Inc.", "A chain of shops")),
        (("U.S. Department of Justice", ""), ("US Justice Department", "")),
        (("World Health Organization", "UN agency"), ("WHO", "The health agency of the UN")),
        (("United States", "A country"), ("États-Unis", "Un pays")),
        (("London", "", "GEO"), ("Londres", "", "GEO")),
        (("Ada Lovelace", "A mathematician"), ("ADA LOVELACE", "Byron's daughter")),
        (("Bill Okonkwo", "Founder of Halden"), ("William Okonkwo", "Halden's chairman")),
        (("Ingrid Solberg", "Chief of Norvik"), ("Ms. Solberg", "Norvik's chief executive")),
        (("Muammar Gaddafi", "Libyan leader"), ("Moammar Gadhafi", "The Libyan leader")),
        (("Владимир Путин", ""), ("Vladimir Putin", "")),
    ],
)
def test_forms_of_one_name_share_an_id(one, other):
    assert groups([one, other]) == [0, 0]


@pytest.mark.parametrize(
    "one, other",
    [
        (("John Smith", "A cardiologist in Boston"), ("John Smith", "An English footballer")),
        (("John Smith", "Director of Norvik"), ("Jane Smith", "Director of Norvik")),
        (("Mr. Solberg", "Director of Norvik"), ("Mrs. Solberg", "Director of Norvik")),
        (("Norvik Bank", "A firm in Oslo"), ("Norvik Mining", "A firm in Oslo")),
        (("Niger", "A country in Africa"), ("Nigeria", "A country in Africa")),
        (("Texas", "A state"), ("University of Texas", "A state university")),
        (("BBC News", "A broadcaster"), ("ABC News", "A broadcaster")),
        (("Oakland", "A port city", "GEO"), ("Auckland", "A port city", "GEO")),
        (("Kiruna", "A town in Sweden", "GEO"), ("Kiruna Airport", "An airport in Sweden", "GEO")),
        (("Norvik", "A mining firm"), ("Norvik and Halden", "Mining firms")),
        (("US", "A country"), ("Universal Studios", "A film studio")),
        (("AC", "A kind of current"), ("Algarve Cup", "A football tournament")),
        (("Boeing 747", "An airliner"), ("Boeing 737", "An airliner")),
        (("Washington", "A president", "PERSON"), ("Washington", "The capital", "GEO")),
    ],
)
def test_different_bearers_stay_apart(one, other):
    assert groups([one, other]) == [0, 1]


def test_a_short_name_does_not_chain_two_bearers():
    about = "Director of Norvik"
    entries = [("John Smith", about), ("Smith", about, "person"), ("Jane Smith", about)]
    assert groups(entries) == [0, 1, 2]


def test_namesakes_are_sorted_by_their_descriptions_in_any_order():
    entries = [
        ("John Smith", "A cardiologist at Boston General Hospital"),
        ("John Smith", "A striker who plays football for Leeds United"),
        ("Dr. John Smith", "Cardiologist, Boston General Hospital"),
        ("JOHN SMITH", "The Leeds United striker"),
    ]
    assert groups(entries) == [0, 1, 0, 1]
    ids = dict(zip(entries, anaphora.link_names(entries), strict=True))
    random.Random(0).shuffle(entries)
    assert anaphora.link_names(entries) == [ids[entry] for entry in entries]


def test_the_users_groups_win():
    names = ["IBM", "big blue", "Norvik AB", "Norvik"]
    assert groups(names) == [0, 1, 2, 2]
    told = {"same": [["Big Blue", "IBM"]], "different": [["Norvik", "Norvik AB"]]}
    assert groups(names, **told) == [0, 0, 2, 3]


def test_empty_cells_and_no_entries():
    assert groups([("Norvik", float("nan"), None), "Norvik", "???"]) == [0, 0, 2]
    assert anaphora.link_names([]) == []


@pytest.mark.parametrize(
    "entries, cause",
    [
        ("Norvik", "one name"),
        ([("", "A miner")], "entry 1 has no name"),
        (["Norvik", {"name": "Norvik"}], "entry 2 is no name"),
        (["x" * 1001], "too long"),
    ],
)
def test_bad_entries_are_refused(entries, cause):
    with pytest.raises(anaphora.InputError, match=cause):
        anaphora.link_names(entries)
