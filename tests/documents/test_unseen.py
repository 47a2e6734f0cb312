"""What a reader of a page does not see is not read, and the rest is."""

import warnings

import pytest

import anaphora
from anaphora.documents import load, prose_of, save
from tests.documents.making import archive, changes, epub, members, prose, renamed

pytestmark = pytest.mark.filterwarnings("ignore::anaphora.AnaphoraWarning")


def text(source, markup="html"):
    return " ".join(prose(source, markup).document.text.split())


def in_book(body):
    return " ".join(load(epub({"a": body}), "epub").text.split())


HIDING = [
    *("hidden", "HIDDEN=''", 'hidden="until-found"', "popover"),
    *(
        f'style="{style}"'
        for style in [
            "display:none",
            "color: red; DISPLAY : /* x */ None !important; display: inline",
            "visibility:hidden",
            "content-visibility:hidden",
            "opacity:0",
            "font-size:0",
            "font:0/0 a",
            "color:#FFF",
            "color:transparent",
            "background:black",
            "color:red;background-color:rgb(255,0,0)",
            "max-height:0;overflow:hidden",
            "position:absolute;left:-9999px",
            "position:absolute;clip:rect(0 0 0 0)",
            "transform:scale(0)",
            "text-decoration:underline line-through",
        ]
    ),
]


@pytest.mark.parametrize("how", HIDING)
def test_hidden_text_is_neither_read_nor_edited(how):
    page = f"Ada <span {how}>Stone hid <b>it</b> </span>saw it."
    assert text(page) == text(page, "markdown") == in_book(page) == "Ada saw it."
    assert renamed(page, "html", "X") == renamed(page, "markdown", "X") == page[:-3] + "X."


@pytest.mark.parametrize(
    "how",
    [
        'aria-hidden="true"',
        'class="hidden"',
        'hidden style="display:inline"',
        'style="display:none;display:inline"',
        'style="mso-hide:all"',
        'style="overflow:hidden;height:0.5em"',
        'style="opacity:0.5"',
        'style="opacity:0;animation:fade 1s"',
        'style="color:#fff;background:navy"',
        'style="color:#fff;background:url(a.png)"',
        'style="color:#fff;position:absolute"',
        'style="color:transparent;background-image:linear-gradient(red,blue)"',
        'class="reference external"',
    ],
)
def test_text_that_is_seen_is_read(how):
    assert text(f"Ada <span {how}>Stone</span> left.") == "Ada Stone left."


@pytest.mark.parametrize(
    ("page", "seen"),
    [
        ("<style>.a{display:none}</style><p class='b a'>x<p>y", "y"),
        ("<p id=a>x<p>y<style><!-- #a{display:none} --></style>", "y"),
        ("<style>p{display:none} p.a{display:block}</style><p>x<p class=a>y", "y"),
        ("<style>body div>p+p{display:none}</style><div><p>y<p>x</div><p>z", "y z"),
        ("<style>h2~p:last-child,[data-a]{display:none}</style><h2>y</h2><i data-a>x</i><p>x", "y"),
        ("<style>@media print{p{display:none}}</style><p>y", "y"),
        ("<style media=print>p{display:none}</style><p>y", "y"),
        ("<style>@media(max-width:600px){p{display:none}}</style><p>y", "y"),
        ("<style>@media screen and (min-width:40em){p{display:none}}</style><p>x</p>y", "y"),
        ("<style>@layer a{p{display:none}}</style><p>x</p>y", "y"),
        ("<style>p::after,p:hover,p:empty{display:none}</style><p>y", "y"),
        ("<style>body{display:none}</style><p>y", "y"),
        ("<noscript><style>p{display:none}</style></noscript><p>y", "y"),
        ("<body bgcolor=black text=white><p>y", "y"),
        ("<p style='visibility:hidden'>x<b style='visibility:visible'>y</b>", "y"),
        ("<p style='font-size:0'><b style='font-size:2em'>x</b><b style='font-size:9px'>y", "y"),
        ("<link rel=stylesheet href=/a.css><p class=d-none>x<p class='hidden md:block'>y", "y"),
        ("<link rel=stylesheet href=/a.css><p style='color:white'>y", "y"),
        ("<div hidden><div>x</div>x</div>y", "y"),
        ("<p hidden>x<p>y<ul><li hidden>x<li>z</ul>", "y z"),
        ("<table><tr hidden><td>x<tr><td hidden>x<td>y</table>", "y"),
        ("<div hidden><table><td></div>x</table></div>y", "y"),
        ("<img hidden>y<br hidden>z", "yz"),
        ("<dialog>x</dialog><dialog open>y</dialog><details>z</details><video>x</video>", "y z"),
        ("<del>x</del><s>x</s><strike>x</strike><ins>y</ins>", "y"),
        ("<p><code>y<span hidden>x</span></code>", "`y`"),
    ],
)
def test_the_cascade_and_the_tree_are_a_browsers(page, seen):
    assert text(page) == seen


def test_style_sheets_beside_a_page_are_read(tmp_path):
    (tmp_path / "my css").mkdir()
    (tmp_path / "my css/a.css").write_text("@import url('b.css'); @import 'a.css';")
    (tmp_path / "my css/b.css").write_text(".note { display: none }")
    page = '<link rel="stylesheet" href="my%20css/a.css?v=2"><p class="note">Helen Marsh came.'
    (tmp_path / "a.html").write_text(page := page + "<p>She saw the car. She left.")
    result = anaphora.resolve(anaphora.read(tmp_path / "a.html")[0])
    assert result.rewrite(min_confidence=0) == page
    assert not any("Helen" in entity.name for entity in result.entities)


def test_a_books_style_sheets_are_read():
    page = '<link rel="stylesheet" href="../a.css"/><p epub:type="x">Hid it.</p><p>Saw it.</p>'
    sheet = '@namespace epub "http://www.idpf.org/2007/ops"; [epub|type~="x"] {display:none}'
    document = load(archive({**members(epub({"a": page})), "b/a.css": sheet}), "epub")
    assert document.text == "Saw it.\n"
    assert b"Hid it.</p><p>Saw X." in members(save(document, changes(document, "X")))["b/text/a"]


@pytest.mark.parametrize(
    ("page", "seen"),
    [
        ("<div hidden>\n\nx *x*\n\n- x\n\n</div>\n\ny", "y"),
        ("~~Tom *Reed* `a` [b](c)~~ Paul ~Bo Li~ <del>Al</del> left", "Paul left"),
        ("About ~5 or ~6, in ~/a", "About ~5 or ~6, in ~/a"),
        ("{--Tom--}{++Paul++} {~~Al~>Bo~~} {==left==}{>>why<<}", "Paul Bo left"),
        ("y %%x%% ==z== ^a1b2\n\n%%\nx\n\nx\n%%\n\nw", "y z w"),
        ("{% comment %}\nx\n\nx\n{% endcomment %}\ny {# x x, x #}", "y"),
        ("<%\nx = 1\n\nx\n%>\ny <% x > 1 %> <?php x > 1 ?>", "y"),
        ("{{< highlight go >}}\nx\n\nx\n{{< /highlight >}}\n\ny", "y"),
        ("\\begin{align}\nx\n\nx\n\\end{align}\n\ny", "y"),
        ("::: {.note}\ny [@it, p. 3]\n:::", "y"),
        ("Use <title> or <code> here\n\ny", "Use or here y"),
        ("y <span hidden>x\n\nz", "y z"),
    ],
)
def test_markdown_hides_as_its_dialects_do(page, seen):
    assert text(page, "markdown") == seen


def test_wiki_links_are_read_and_never_edited():
    page = "[[Ada Stone]] sold it: ![[Why it went.png]], [[Sell it|on it]], [[it#it]], #it"
    assert text(page, "markdown") == "Ada Stone sold it: , on it, it#it, #it"
    assert renamed(page, "markdown", "X") == page.replace("sold it", "sold X")


@pytest.mark.parametrize("markup", ["html", "markdown"])
@pytest.mark.parametrize(
    "code",
    [
        "<% if (a > b) { her = it; } %>",
        "<%= it > 1 %>",
        "<%-- it --%>",
        "<?php if ($a > 1) echo '<b>it</b>'; ?>",
        "<?= it ?>",
        "{% if a > it or b < it %}",
        "{{ f({'a': it}) }}",
        "{{{ it }}}",
        "{{#each it}}",
        "{{!-- it }} it --}}",
        "{# keep it, please #}",
        "{{< note it >}}",
        "${ it }",
    ],
)
def test_a_templates_code_is_not_edited(markup, code):
    assert renamed(f"Use {code} for it.", markup, "X") == f"Use {code} for X."


def test_only_a_plain_field_is_copied():
    assert renamed("{{ a.b }}, it", "html", "`{{ a.b }}`") == "{{ a.b }}, {{ a.b }}"
    assert renamed("<%= pop() %>, it", "html", "`<%= pop() %>`") == "<%= pop() %>, it"
    assert in_book("<p>Write {% if a %} so.</p>") == "Write {% if a %} so."


@pytest.mark.parametrize(
    ("page", "seen"),
    [
        *(
            (f"Ada Stone{mark} left.", "Ada Stone left.")
            for mark in [
                *(f"<sup>{m}</sup>" for m in "1 12,13 1&ndash;3 † * a iv [1] (2) TM".split()),
                "<sup>[citation needed]</sup>",
                " <sup><a href='#a'>1</a></sup>",
                "<span style='vertical-align:super'>1</span>",
                "<a href='#_ftn1'><span>[1]</span></a>",
                "<a epub:type='noteref'>1</a>",
                "<span class='pagenum'>[Pg 12]</span>",
                "<span role='doc-pagebreak'>xii</span>",
            ]
        ),
        ("In 2019<sup>4</sup>, Li<sup>5</sup>left.<sup>6</sup>", "In 2019, Li left."),
        (
            "Ada Stone¹² left Bo&sup1;, 10⁶ m² s⁻¹² of Ca²⁺.",
            "Ada Stone left Bo, 10⁶ m² s⁻¹² of Ca²⁺.",
        ),
        ("<sup>1</sup>Ada left.", "Ada left."),
        ("10<sup>6</sup> m<sup>2</sup> of <sup>14</sup>C", "10⁶ m² of ¹⁴C"),
        ("1<sup>st</sup>, XVIII<sup>e</sup>, M<sup>me</sup>", "1st, XVIIIe, Mme"),
        ("Al sat<span epub:type='pagebreak'> until Bo came.</span>", "Al sat until Bo came."),
        ("<h1 class='pagebreak'>I</h1>", "I"),
    ],
)
def test_the_marks_of_notes_and_pages_are_no_words(page, seen):
    assert text(page) == text(page, "markdown") == in_book(page) == seen


@pytest.mark.parametrize("name", ["R&D", "[Zoé]", "a]]>b"])
def test_cdata_is_text_in_xhtml(name):
    body = "<p><![CDATA[If a<b & c>d, buy it.]]></p>"
    document = load(epub({"a": body}), "epub")
    assert document.text == "If a<b & c>d, buy it.\n"
    expected = f"If a<b & c>d, buy {name}."
    assert load(save(document, changes(document, name)), "epub").text == f"{expected}\n"
    assert text(renamed(f"<?xml version='1.0'?>{body}", "html", name)) == expected


@pytest.mark.parametrize(
    ("page", "markup", "part"),
    [
        ("<p hidden>She is Helen Marsh", "html", "hidden text"),
        ("<iframe src=a.html></iframe>", "html", "embedded pages"),
        ("<svg><text>She sold it</text></svg>", "html", "text in drawings"),
        ("<nav>She sold it all.</nav>", "html", "navigation"),
        ("<![CDATA[She sold it]]>", "html", "CDATA"),
        ("~~She sold it~~", "markdown", "struck text"),
        ("Ada^[She sold it]", "markdown", "inline notes"),
        ("!!! note\n\n    She sold it", "markdown", "admonitions"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nHi\n\nShe sold it", "vtt", "outside any cue"),
    ],
)
def test_what_may_be_prose_and_is_not_read_gets_a_warning(page, markup, part):
    with pytest.warns(anaphora.AnaphoraWarning, match=f"document: not read.*{part}"):
        prose(page, markup)


def test_an_ordinary_page_gets_no_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert text("<title>All of it</title><nav>Go to top</nav><script>a b c</script>Hi") == "Hi"


def test_a_books_unread_pages_get_a_warning():
    files = members(epub({"a": "<p>x</p>", "b": "<p>y</p>"}))
    files["b/book.opf"] = files["b/book.opf"].replace(b'<itemref idref="b"/>', b"")
    with pytest.warns(anaphora.AnaphoraWarning, match="a.epub: .*pages outside the spine"):
        load(archive(files), "epub", path="a.epub")


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ('<meta charset="windows-1250">', "cp1250"),
        ("<META http-equiv=Content-Type content='text/html; charset=ISO-8859-2'>", "iso8859-2"),
        ('<?xml version="1.0" encoding="latin2"?>', "iso8859-2"),
        ('<!-- <meta charset="koi8-r"> --><meta charset=utf-16>', "utf-8"),
        ('<meta charset="windows-1250">', "utf-8-sig"),
        ('<meta charset="nonsense">', "utf-8"),
    ],
)
def test_a_declared_charset_stands(head, encoding):
    data = f"{head}<p>Łukasz Wałęsa sold it.</p>".encode(encoding)
    document = load(data, "html")
    assert prose_of(document).document.text == "Łukasz Wałęsa sold it.\n"
    assert save(document, []) == data


CUE = "1\n00:00:01,000 --> 00:00:02,000\n"


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        *(
            (line, line)
            for line in [
                "100 -> 200 in a year",
                "100 --> 200",
                "10:30 --> 11:00",
                "If x<5 and y>3",
                "If a<b and c>d",
                "I <3 you, <laughs> 1984",
            ]
        ),
        ("<FONT color='#fff'>One</font><br>two <s>no</s>", "One two"),
        ("One\n\ntwo\n\n2\n0:00:03.5 -> 0:00:04.5 X1:4\n3\n", "One two 3"),
    ],
)
def test_a_cue_keeps_all_its_words(lines, seen):
    assert text(CUE + lines, "srt") == seen


@pytest.mark.parametrize(
    ("page", "markup"),
    [
        ("It pays.\n\n[Norvik]: /a", "markdown"),
        ("It(the firm) pays, !it pays, [it] pays", "markdown"),
        ("It: pays", "markdown"),
        ("- It pays", "markdown"),
        ("<p>It pays", "html"),
        (f"{CUE}It pays", "srt"),
    ],
)
@pytest.mark.parametrize("name", ["[Norvik]", "[X]", "[^1]", "[!NOTE]"])
def test_a_name_in_brackets_stays_plain_text(page, markup, name):
    after = renamed(page, markup, name, r"\bIt\b")
    assert text(after, markup) == text(page, markup).replace("It", name)
    assert markup != "markdown" or after.removeprefix("- ").startswith("\\[")
