import re
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

import anaphora
from anaphora.documents import Change, load, save

pytestmark = pytest.mark.filterwarnings("ignore:.*not read.*attachments")

BODY = """\
I will send you the contract. Zoé has read it.

On Mon, Mar 4, 2024 at 9:14 AM Raj Mehta <raj@example.com>
wrote:
> Could you send me the contract before the end of the week, or
> else call?
>
> Le 3 mars 2024 à 10:02, Lena van Dijk a écrit :
>> I need my copy.

I hope so.

-----Original Message-----
From: Tom Reed <tom@example.com>
Sent: Monday
To: Dana Whitfield

I owe you a coffee.
"""


def mail(body=BODY, to="Raj Mehta <raj@example.com>", **options):
    message = EmailMessage()
    message["From"], message["To"] = "Dana Whitfield <dana@example.com>", to
    message["Subject"] = "Café"
    message.set_content(body, **options)
    message.add_attachment(b"Not this", "application", "pdf", filename="a.pdf")
    return message.as_bytes()


def voices(document):
    text = document.text
    return [(t.speaker, t.addressee, text[t.body : t.end].split()[-1]) for t in document.turns]


@pytest.mark.parametrize("saved", [{"cte": "base64"}, {"charset": "latin-1", "cte": "8bit"}])
def test_each_quoted_reply_has_its_own_sender(saved):
    document = load(mail(**saved), "mail")
    assert "Subject: Café\n\nI will send you the contract. Zoé has read it.\n" in document.text
    assert "\n> Could you send me the contract before the end of the week, or else" in document.text
    assert "Not this" not in document.text
    assert voices(document) == [
        ("Dana Whitfield", "Raj Mehta", "it."),
        ("Raj Mehta", "Dana Whitfield", "call?"),
        ("Lena van Dijk", "", "copy."),
        ("Dana Whitfield", "Raj Mehta", "Message-----"),
        ("Tom Reed", "Dana Whitfield", "coffee."),
    ]


@pytest.mark.parametrize("end", [b"\r\n", b"\r", b" \n"])
def test_line_ends_make_no_difference(end):
    data = mail("Zoé " * 30 + "left.", cte="quoted-printable")
    saved = data.replace(b"\n", end).replace(b"\n \n", b"\n\n")
    assert load(saved, "mail").text == load(data, "mail").text


def test_i_is_the_sender_and_you_the_recipient():
    result = anaphora.resolve(mail(), markup="mail", language="en")
    names = {m.start: entity.name for entity in result.entities for m in entity.mentions}
    found = [
        names[result.text.index(words)] for words in ("I will", "you the", "you send", "me the")
    ]
    assert [name.split()[0] for name in found] == ["Dana", "Raj", "Dana", "Raj"]


def test_several_recipients_are_no_addressee():
    document = load(mail("Can you come?", to="a@example.com, b@example.com"), "mail")
    assert voices(document) == [("Dana Whitfield", "", "come?")]


def test_a_mail_in_html_quotes_with_blockquote():
    body = "<p>Yes.</p><div>On 4 March, Raj Mehta wrote:</div><blockquote>Ready?</blockquote>"
    assert voices(load(mail(body, subtype="html"), "mail")) == [
        ("Dana Whitfield", "Raj Mehta", "Yes."),
        ("Raj Mehta", "Dana Whitfield", "Ready?"),
    ]


def test_the_line_before_an_attribution_is_the_senders():
    document = load(mail("I come at 5\nOn 4 March, Raj Mehta wrote:\n> When?"), "mail")
    assert [last for *_, last in voices(document)] == ["5", "When?"]


def test_flowed_lines_are_joined():
    data = mail("Ada sold the \npiano.\n", params={"format": "flowed"})
    assert load(data, "mail").text.endswith("\n\nAda sold the piano.\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Only words.", "no header"),
        (b"From: a@example.com\nContent-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
    ],
)
def test_what_is_no_readable_mail_is_refused(data, cause):
    with pytest.raises(anaphora.InputError, match=cause):
        load(data, "mail")


def named(data, name="Nadia"):
    """The mail with a name for each *She* that is read."""
    document = load(data, "mail")
    changes = [Change(*match.span(), name) for match in re.finditer(r"\bShe\b", document.text)]
    return save(document, changes)


def texts(data):
    parts = message_from_bytes(data, policy=policy.default).walk()
    return [p.get_content().replace("\r", "") for p in parts if p.get_content_maintype() == "text"]


WHOLE = b"""\
From: Dana Whitfield <dana@example.com>
To:   Raj Mehta
\t<raj@example.com>
Bcc: audit@example.com
Message-ID: <1@example.com>
Subject: She sold it
Content-Type: multipart/mixed; boundary=out

Nadia sold the piano. She misses it.
--out
Content-Type: multipart/alternative; boundary=in

--in
Content-Type: text/plain

Nadia sold the piano. @She misses it.
--in
Content-Type: text/html

<p title="She">Nadia <i>sold</i> the
piano.</p><p hidden>She misses it.</p><p><b>@She</b> misses it.</p>
--in--
--out
Content-Type: text/plain
Content-Disposition: attachment; filename=a.txt
Content-Transfer-Encoding: binary

She misses it. \xff= 
--out
Content-Type: message/rfc822

From: Tom Reed <tom@example.com>

Nadia rang. @She is well.
--out--
"""  # noqa: W291


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_only_the_words_of_the_text_parts_change(end):
    data = WHOLE.replace(b"\n", end)
    assert named(data.replace(b"@She", b"She")) == data.replace(b"@She", b"Nadia")


def test_the_command_and_python_write_the_same_mail(cli, tmp_path):
    (path := tmp_path / "in.eml").write_bytes(data := WHOLE.replace(b"@She", b"She"))
    outcome = cli("rewrite", path, "-o", tmp_path / "out.eml", "--lang", "en")
    assert "not read, and not rewritten: attachments" in outcome.err
    anaphora.resolve(anaphora.read(path)[0], language="en").rewrite().write(path)
    assert path.read_bytes() == (tmp_path / "out.eml").read_bytes() != data
    assert b"<b>Nadia</b> misses" in path.read_bytes() and b"\nBcc: audit" in path.read_bytes()


@pytest.mark.parametrize("name", ["Nadia", "Łucja & Co"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
@pytest.mark.parametrize(
    ("charset", "cte"),
    [
        ("us-ascii", "7bit"),
        ("latin-1", "8bit"),
        ("latin-1", "quoted-printable"),
        ("utf-8", "base64"),
        ("utf-16", "base64"),
    ],
)
def test_a_part_keeps_its_encoding_unless_a_name_needs_another(charset, cte, subtype, name):
    body = ("Zoe" if cte == "7bit" else "Zoé") + " sold it = now. " * 3 + "\nShe left.\n"
    message = message_from_bytes(mail(subtype=subtype), policy=policy.default)
    part = message.get_payload(0)
    part.clear_content()
    part.set_content(body.encode(charset), "text", subtype, cte, params={"charset": charset})
    after = named(message.as_bytes(), name)
    assert f"{name} left." in load(after, "mail").text and texts(after)[0][:20] == body[:20]
    assert (charset.encode() in after) or name != "Nadia"
    assert after.endswith(message.as_bytes()[-150:])


def test_a_mail_without_mime_gains_the_fields_that_a_name_needs():
    after = named(b"From: a@example.com\n\nShe left.\n", "Zoé")
    assert texts(after) == ["Zoé left.\n"] and b"Encoding: 8bit\n" in after


def test_quoted_and_wrapped_lines_stay_as_they_were():
    body = "She agreed.\n\n> The long line that somebody wrapped goes on here. She \n> left.\n"
    assert texts(named(mail(body, params={"format": "flowed"}))) == [body.replace("She", "Nadia")]


def test_an_html_version_with_other_words_is_reported_and_not_guessed_at():
    data = WHOLE.replace(b"<b>@She</b> misses it.", b"Lucy: She sang, She slept").replace(
        b"@She", b"She"
    )
    with pytest.warns(anaphora.AnaphoraWarning, match="html version has other words"):
        assert b"Lucy: She sang, She slept" in named(data)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_a_mail_saved_in_utf_16_is_read_and_written_so(encoding):
    text = "From: Zoé <z@example.com>\nContent-Type: text/plain; charset=latin-1\n\nShe née Roy.\n"
    assert load(text.encode(encoding), "mail").text.endswith("She née Roy.\n")
    assert named(text.encode(encoding)) == text.replace("She", "Nadia").encode(encoding)


@pytest.mark.parametrize(
    "header",
    [
        "Fra: Raj Mehta <raj@example.com>\nSendt: 3.6.2024 09:12\nTil: Dana Whitfield\nEmne: Sal",
        "*De:* Raj Mehta\n*Enviado el:* lunes, 3 de junio de 2024 9:12\n*Para:* Dana Whitfield",
    ],
)
def test_a_quoted_header_in_another_language_has_its_own_sender(header):
    assert voices(load(mail(f"I have it.\n\n{header}\n\nI lost mine."), "mail")) == [
        ("Dana Whitfield", "Raj Mehta", "it."),
        ("Raj Mehta", "Dana Whitfield", "mine."),
    ]


def test_two_addresses_are_two_entities():
    data = mail("I have it.\n\nOn Monday, Raj Mehta <raj@example.com> wrote:\n\n> I lost mine.")
    entities = anaphora.resolve(data, markup="mail", language="en").entities
    found = [{m.text for m in e.mentions if "@" in m.text} for e in entities]
    assert sorted(map(sorted, filter(None, found))) == [["dana@example.com"], ["raj@example.com"]]


def test_hidden_text_of_an_html_mail_is_unread_and_reported():
    data = mail('<p style="display:none">Helen Marsh has left.</p><p>Is she?</p>', subtype="html")
    with pytest.warns(anaphora.AnaphoraWarning, match="hidden text"):
        assert "Helen" not in load(data, "mail").text
