import json
from pathlib import Path

import pytest

import anaphora

SPEECHES = [
    ("Mrs. Orme", "I have lost the key. Have you seen it?"),
    ("First Porter", "I never had your key."),
    ("Mrs. Orme", "Then I must break the door."),
    ("Jude", "The door is oak."),
    ("First Porter", "I will fetch my axe."),
]
LAYOUTS = {
    "stop": ("ACT I\n\nA hall.", "{NAME}. {words}", "Enter Jude."),
    "own line": ("ACT I\n\nSCENE I. A hall.", "{NAME}.\n{words}", " Enter Jude."),
    "colon": ("Act One\n\nA hall.", "{name}: {words}", "[Enter Jude.]"),
    "colon alone": ("", "{name}: {words}", "(Enter Jude.)"),
    "aside": ("ACT I", "{NAME} [_rising_]. {words} [_Sits._]", "A bell rings. Enter Jude."),
    "screenplay": (
        "FADE IN:\n\nINT. HALL - NIGHT\n\nRain on glass.",
        "          {NAME} (O.S.)\n       (low)\n    {words}",
        "CUT TO:\n\nEXT. YARD - DAY\n\nWe see a cart. Enter Jude.",
    ),
}
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><teiHeader><listPerson>
<person xml:id="o" sex="FEMALE"><persName>Ruth <surname>Orme</surname></persName>
<persName xml:lang="de">Frau Orme</persName></person></listPerson></teiHeader><text>
<front><castList><castItem><role xml:id="p">Porter</role></castItem></castList></front><body>
<stage>A hall.</stage>
<sp who="#o"><speaker>LADY.</speaker><l>I have lost my key.</l><stage>She kneels.</stage>
<l>Have you seen it?</l></sp>
<sp who="#p"><speaker>PORT.</speaker><stage>bowing</stage><p>I never had it.</p></sp>
<sp who="#o"><p>I must break my door.</p></sp>
<sp who="#o #p"><speaker>BOTH</speaker><p>Heave!</p></sp>
</body></text></TEI>"""


def play(layout, newline="\n"):
    opening, speech, direction = LAYOUTS[layout]
    lines = [speech.format(name=n, NAME=n.upper(), words=words) for n, words in SPEECHES]
    text = "\n\n".join([opening, *lines[:3], direction, *lines[3:]]).lstrip() + "\n"
    return text.replace("\n", newline)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_speech_is_a_quotation_and_there_is_no_narrator(layout, newline):
    result = anaphora.resolve(play(layout, newline), language="en")
    assert [(q.speaker, q.text) for q in result.quotations] == SPEECHES
    assert {role.name for role in result.cast()} == {name for name, _ in SPEECHES}


def test_tei_names_speakers_as_its_cast_list_does(tmp_path):
    (tmp_path / "key.xml").write_text(TEI)
    novel = anaphora.Resolver().read_novel(tmp_path / "key.xml", whole=True)
    assert [(q.speaker, q.text) for q in novel.quotations] == [
        ("Ruth Orme", "I have lost my key."),
        ("Ruth Orme", "Have you seen it?"),
        ("Porter", "I never had it."),
        ("Ruth Orme", "I must break my door."),
        ("Both", "Heave!"),
    ]
    first = novel.cast()[0]
    assert (first.name, first.gender) == ("Ruth Orme", "female")
    assert [m.text for m in first.mentions if m.text in ("LADY", "my")] == ["LADY", "my", "my"]


def test_a_direction_is_narration_without_a_voice(cli, tmp_path):
    (tmp_path / "key.txt").write_text(play("stop"))
    rows = map(json.loads, cli("quotes", tmp_path / "key.txt", "--to", "script").out.splitlines())
    assert [(row["voice"], row["text"]) for row in rows] == [
        *((None, "ACT I"), (None, "A hall."), *SPEECHES[:3], (None, "Enter Jude."), *SPEECHES[3:])
    ]


def test_a_novel_in_acts_is_no_play():
    text = 'ACT I\n\nJude. That was his name.\n\n"I am late," said Ruth.\n\nNo. I would not go.\n'
    assert [q.text for q in anaphora.resolve(text).quotations] == ['"I am late,"']


def test_a_heading_in_capitals_names_no_speaker():
    text = play("stop") + "\nTHE LONG NIGHT\n\nWhy was I there? Nobody knew.\n"
    assert {q.speaker for q in anaphora.resolve(text).quotations} == {n for n, _ in SPEECHES}


def test_a_chat_that_says_enter_is_no_play():
    answer = "Enter The Code.\n\nThe lock then opens."
    text = f"User: How do I get in?\n\nAssistant: {answer}\n\nUser: Can I leave?\n"
    assert anaphora.resolve(text).quotations[1].text == answer


def test_a_play_as_dracor_encodes_it():
    with pytest.warns(anaphora.AnaphoraWarning, match="left out as no story"):
        novel = anaphora.Resolver().read_novel(Path(__file__).with_name("ferry.xml"))
    assert [q.speaker for q in novel.quotations] == [
        *("Lord Carne", "Lady Carne", "Lady Carne", "Servant", "Servant", "Both", "Old Brock"),
        *("Young Brock", "Edith Carne", "Servant 2", "The Watch", "A Voice"),
    ]
    roles = {role.name: role for role in novel.cast()}
    assert (roles["Servant"].gender, roles["Servant 2"].gender) == ("male", "female")
    assert {name for name, role in roles.items() if role.group} == {"The Watch", "Both"}
