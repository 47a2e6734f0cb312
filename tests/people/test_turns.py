import pytest

import anaphora
from anaphora.model import Document, Turn
from anaphora.people.speech.turns import in_turns


def turns(text, language="en"):
    found = in_turns(Document(text), language).turns
    return [(t.speaker, t.addressee, text[max(t.start, t.body) : t.end].strip()) for t in found]


def addressees(*lines):
    return [addressee for _, addressee, _ in turns("\n".join(lines))]


def chains(text, **options):
    return [[m.text for m in e.mentions] for e in anaphora.resolve(text, **options).chains]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    [
        "{}: ",
        "{} : ",
        "**{}:** ",
        "- {}: ",
        "{}:\n",
        "{} (laughing): ",
        "{} (10:32): ",
        "{} [00:10:32]: ",
        "[09:14] <{}> ",
        "09:14:07 <@{}> ",
        "<{}> ",
        "[00:01:02.500] {}: ",
        "12/03/2024, 09:14 - {}: ",
        "12/03/2024,  09:14  -  {}: ",
        "3/12/24, 9:14\u202fPM - {}: ",
        "\u200e[12.03.24, 09:14:22] {}: ",
        "[2024-03-12 09:14] {}: ",
        "<v {}>",
        "<v.loud {}>",
        "{}  10:32 AM\n",
        "[{}]: ",
        "\x1b[32m{}\x1b[0m: ",
        "\x1b[1m{}:\x1b[0m ",
        "({}) ",
        "[{}] ",
        "{}\n",
        "{} -- Chief Financial Officer\n",
        "{}, Head of Sales, Norvik Inc.: ",
        "{} – ",
        "{} > ",
        "{}:",
        "{} says: ",
        "{} said:\n",
        "**{}.** ",
        "Turn 3 - {}: ",
        "00:01:00,{},",
        "{} 2 days ago\n",
        "{} on 2024-03-04\n",
        "On 4 March 2024 at 9:14, {} wrote:\n",
        "{}\t",
        "{}：",
        "### {}\n",
        "**{}**\n",
        ">> {}: ",
        "12. {}: ",
        "Speaker: {}\n",
        "6/23/17, 12:29:34 PM: {}: ",
        "[Mon Mar 4 09:14] {}: ",
        "4 March 2024, 09:14 | {} | ",
        "2024-03-04T09:14:07Z [general] {}: ",
        "[0.00s -> 4.20s] {}: ",
        "00:01:02 --> 00:01:05\n{}\n",
        "[10:32 AM] {}\n",
        "{} — Today at 9:14 AM\n",
        "{}, [04.03.24 09:14]\n",
        "{}: (00:05)\n",
        "{} | 09:14 | ",
        "{}\t00:05\t",
        "{} (she/her) 0:05\n",
    ],
)
def test_labels_name_their_speakers(label, newline):
    text = newline.join([label.format("Ines") + "I left", label.format("Omar") + "why did you?"])
    found = [(*people, words.partition("\n")[0].strip()) for *people, words in turns(text)]
    assert found == [("Ines", "Omar", "I left"), ("Omar", "Ines", "why did you?")]


LINES = "Hello. I booked it.", "Can you send me the key?", "Yes", "I am late.", "So am I. Why?"


@pytest.mark.parametrize(
    "label", ["{}: ", "[{}]: ", "({}) ", "{}\n", "{} - Analyst\n", "09:14 - {}: ", "<{}> "]
)
@pytest.mark.parametrize(
    "names",
    [
        ("SPEAKER_00", "SPEAKER_01"),
        ("speaker 0", "speaker 1"),
        ("Xiadani Okwu", "Tarkwin van Zeel"),
        ("MR. OKWU", "THE COURT"),
        ("zorb_42", "quix"),
    ],
)
def test_names_that_take_turns_are_speakers_in_any_frame(label, names):
    text = "".join(f"{label.format(names[n % 2])}{line}\n" for n, line in enumerate(LINES))
    found = [(speaker, words) for speaker, _, words in turns(f"Call of Monday\n\n{text}")]
    assert found == [(names[n % 2], line) for n, line in enumerate(LINES)]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("ORSO. I left.\n\nTILDA. Why?\n\nORSO. I was cold.\n\nTILDA. So was I.", "ORSO|TILDA"),
        ("Ines R.: I left.\nOmar A.: Why?", "Ines R|Omar A"),
        ("Ines\xa0Roy\nI left.\nOmar Aziz\nWhy?", "Ines\xa0Roy|Omar Aziz"),
        ("Ine\u0300s Roy\nI left.\nOmar Aziz\nWhy?", "Ine\u0300s Roy|Omar Aziz"),
        ("Q. Did you sign?\nA. I did.\nQ. When?\nA. I forget.", "Q|A"),
        ("Speaker 1 I left.\nSpeaker 2 Why?\nSpeaker 1 I was cold.", "Speaker 1|Speaker 2"),
        (
            "1/2/24, 9:14 - +44 7700 900123: I left\n1/2/24, 9:15 - Bo 🌻: why?",
            "+44 7700 900123|Bo 🌻",
        ),
        (
            "10:00:11 From  Ines Roy  to  Everyone: \n  I left.\n"
            "10:01:11 From Omar Aziz to Ines Roy(Direct Message):\n\tWhy?",
            "Ines Roy|Omar Aziz",
        ),
        (
            "Questions and Answers\n\nOperator\n\nGo ahead.\n\nInes Roy -- Norvik -- Analyst\n\n"
            "May I ask?\n\nOmar Aziz -- CFO\n\nI hope so.\n\n"
            "Ines Roy -- Norvik -- Analyst\n\nGood.",
            "Operator|Ines Roy|Omar Aziz",
        ),
        (
            "Ines Roy\nChair of the Board\nI left.\nOmar Aziz\nTreasurer\nWhy?\n"
            "Ines Roy\nChair of the Board\nI was cold.",
            "Ines Roy|Omar Aziz",
        ),
    ],
)
def test_further_layouts(text, speakers):
    assert "|".join(dict.fromkeys(speaker for speaker, _, _ in turns(text))) == speakers


def test_a_chat_to_everyone_still_has_a_listener():
    lines = "10:00 From Ines to Everyone:", " I left.", "10:01 From Omar to Everyone:", " Did you?"
    assert addressees(*lines) == ["Omar", "Ines"]


def test_a_long_speech_stays_its_speakers():
    speech = "We grew.\n\n" * 1500 + "I am done."
    text = f"Operator: Go ahead.\nInes Roy: {speech}\nOmar: Why?\nInes Roy: I am.\nOmar: Oh."
    assert turns(text)[1][::2] == ("Ines Roy", speech)


@pytest.mark.parametrize(
    "text",
    [
        "Note: I left early.\nSubject: Did you?",
        "Warning: you may lose data.\nTip: save your work.\nWarning: you were told.",
        "Colour: red\nSize: large\nColour: blue\nSize: small",
        "Alice: She runs the shop.\nRobert: He drives the van.",
        "[09:14] ERROR: disk full\n[09:15] INFO: retrying",
        "<b> I am bold</b>\n<i> Are you?</i>",
        "The rule is simple.\nHere is the thing: I never lend books.",
        "Paris, as you know, is large.",
        "“Nora, could you come?” he asked.",
        "Mar 4 09:14:01 sshd: opened\nMar 4 09:14:02 cron: ran\nMar 4 09:14:03 sshd: closed",
        "[09:14] client: connected\n[09:15] host: ready\n[09:16] client: sent 4 bytes",
        "9:00 Breakfast: I ate eggs.\n12:00 Lunch: I had soup.",
        "June 3, 9:14\nI rose early.\nJune 4, 9:30\nI slept in.",
        "1.1 Licence\nYou may copy it.\n1.2 Limits\nMay I sell it? You may not.",
        "—Ines: can I go?\n\n—Omar: I said no.",
        "(ii) You pay (i) me.\n(iii) May I?\n(ii) I pay.\n(iii) You go.\n(ii) I go.",
        "A. Terms\nYou agree.\nP. Law\nMay I?\nQ. End\nYou go.\nA. Terms\nI agree.\nP. Law\nOK.",
        "File: a.rs\nYou run it.\nFile: b.rs\nWhy?\nHint text: none\nFile: c.rs\nYou may.",
        "Q: Can I cancel?\nA: Yes, you can.\nQ: Is my data safe?\nA: We encrypt it.",
        "Branch - a line of your work.\nCommit - what you save.\nTag - a name you give it.",
        "Branch: A line of your work.\nCommit: What you save.",
        "Before: you wait.\nAfter: you run.\nBefore: you type.\nAfter: you click.",
        "Syntax\nYou call it.\nErrors\nYou get none.\nSyntax\nYou pass it.\nErrors\nYou retry.",
        "I fell.\n(Laughter)\nI rose.\n(Applause)\nMay I?\n(Laughter)\nI go.\n(Applause)\nBye.",
        "Can I come?\nBest,\nInes\n\nI hope so.\nBest,\nOmar\n\nI will.\nBest,\nInes\n",
        "Ines Roy\nShe chairs the board.\nOmar Aziz\nHe keeps the books.",
        "Name: Ines Roy\nJoined: 3 June 2024 9:12\nManager: Omar Aziz\nTeam: Sales\n\nI like it.",
    ],
)
def test_other_texts_have_no_turns(text):
    assert turns(text) == []


def test_a_field_inside_a_turn_belongs_to_the_turn():
    answer = "Two ways.\n\nNote: back up first.\nRebase: you rewrite history."
    found = turns(f"User: How do I merge?\nAssistant: {answer}")
    assert found == [("User", "Assistant", "How do I merge?"), ("Assistant", "User", answer)]


def test_unknown_names_count_when_they_recur_or_speak():
    assert addressees("Zorb: I won.", "Quix: No.", "Zorb: Did you?") == ["Quix", "Zorb", "Quix"]
    assert addressees("Zorb: I won.", "Quix: Did you?") == ["Quix", "Zorb"]


def test_a_dialogue_inside_an_article_ends_with_its_paragraph():
    text = "The call was short, and went as follows.\n\nInes: Is it you?\nOmar: Yes.\n\nI hung up."
    assert turns(text)[-1] == ("Omar", "Ines", "Yes.")


@pytest.mark.parametrize(
    "words",
    [
        "Omar, can you look?",
        "omar: did you look?",
        "@omar did you look?",
        "Omar can you look?",
        "Can you look, Omar?",
        "Thanks Omar! You are quick.",
    ],
)
def test_a_name_in_address_outweighs_the_order_of_turns(words):
    lines = "Omar Aziz: Hello.", "Lucy: Hello.", f"Ines: {words}", "Lucy: I can."
    assert addressees(*lines)[2] == "Omar Aziz"


def test_a_name_that_is_only_spoken_of_is_not_addressed():
    lines = "Omar: Hello.", "Lucy: Hello.", "Ines: Omar told you.", "Lucy: He did."
    assert addressees(*lines)[2] == "Lucy"


def test_among_several_a_question_goes_to_the_one_who_answers():
    assert addressees("Omar: Done.", "Ines: Did you check?", "Lucy: Yes.")[1] == "Lucy"


def test_a_turn_is_cut_where_it_turns_to_someone_else():
    text = "Omar: Hi.\nLucy: Hi.\nInes: Omar, you write it. Lucy, you test it."
    assert turns(text)[2:] == [
        ("Ines", "Omar", "Omar, you write it."),
        ("Ines", "Lucy", "Lucy, you test it."),
    ]


@pytest.mark.parametrize(
    ("recipients", "addressee"),
    [
        ("Omar Aziz <omar@example.org>", "Omar Aziz"),
        ('"Aziz, Omar" <omar@example.org>', "Aziz, Omar"),
        ("Omar <o@example.org>, Lucy <l@example.org>", ""),
        ("Omar and Lucy", ""),
        ("Everyone", ""),
    ],
)
def test_a_pasted_mail_goes_from_its_sender_to_a_sole_recipient(recipients, addressee):
    text = f"From: Ines Roy <ines@example.org>\nTo: {recipients}\nSubject: Keys\n\nI have them."
    assert turns(text) == [("Ines Roy", addressee, "I have them.")]


@pytest.mark.parametrize(
    "header",
    [
        "Fra: {0} <i@a.org>\nSendt: 3. juni 2024 09:12\nTil: {1} <o@a.org>\nEmne: Big Hall",
        "De: {0} <i@a.org>\nEnviado el: lunes, 3 de junio de 2024 9:12\nPara: {1}\nAsunto: Sala",
        "Lähettäjä: {0}\nLähetetty: 3. kesäkuuta 2024 9.12\nVastaanottaja: {1}\nAihe: Sali",
        "Od: {0} [mailto:i@a.org]\nData: 3.06.2024 09:12\nDo: {1}\nDW: Bo <b@a.org>\nTemat: Hala",
        "Oggetto: Sala\nData: 3 giu 2024 09:12\nMittente: {0} <i@a.org>\nA: {1} <o@a.org>",
        "差出人：{0} <i@a.org>\n送信日時：2024年6月3日 9:12\n宛先：{1} <o@a.org>\n件名：会場",
        "**Från:** {0} <i@a.org>\n**Skickat:** 2024-06-03 09:12\n**Till:** {1}\n**Ämne:** Sal",
    ],
)
def test_a_mails_header_is_known_by_its_shape(header):
    text = header.format("Xiadani Okwu", "Tarkwin Zeel") + "\n\nI lost my key."
    assert turns(text) == [("Xiadani Okwu", "Tarkwin Zeel", "I lost my key.")]


def test_each_turn_is_a_paragraph_even_without_a_full_stop():
    document = in_turns(Document("[09:14] <ines> it broke\n[09:15] <omar> what did"), "en")
    assert len(document.sentences) == len(document.paragraphs) == 2


def test_given_turns_are_kept_and_get_addressees():
    given = Turn(0, 6, "Ines"), Turn(7, 15, "Omar")
    found = in_turns(Document("I left Did you?", turns=given), "en").turns
    assert [turn.addressee for turn in found] == ["Omar", "Ines"]


def test_i_and_you_join_the_labels():
    text = "[09:14] <kit42> I sold the van\n[09:15] <omar> did you tell me?\n[09:16] <kit42> no"
    assert chains(text) == [["kit42", "I", "you", "kit42"], ["omar", "me"]]


def test_french_labels():
    text = "Inès : Je pars demain.\nOmar : Tu me préviendras ?"
    assert chains(text, language="fr") == [["Inès", "Je", "Tu"], ["Omar", "me"]]


def test_she_is_neither_the_speaker_nor_the_listener():
    found = chains("Lucy: The plumber rang.\nInes: What did she want?")
    assert not any("she" in chain and {"Lucy", "Ines"} & set(chain) for chain in found)


def test_a_message_without_labels_is_to_the_one_whom_it_calls():
    assert ["Lucy", "you", "your"] in chains("Lucy, can you ring Omar? He has your coat.")


@pytest.mark.parametrize("handle", ["<@U07QX41>", "@U07QX41"])
def test_a_mention_that_opens_a_message_is_its_addressee(handle):
    assert addressees(f"{handle} can you test it? <@U02BB90> wrote it.") == ["U07QX41"]


def test_wrapped_speech_tags_and_numbered_chapters_are_no_labels():
    assert not turns(
        "Ada turned and\nsaid: go home.\nTom rose and\nreplied: never.\nAda\nsaid: now."
    )
    assert not turns("Chapter II: The storm\nChapter III: The wreck\nChapter II: again")
