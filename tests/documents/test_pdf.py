import pytest

from anaphora import AnaphoraWarning, InputError
from anaphora.documents import load
from tests.documents.making import blocks, pdf


def page(number, *lines):
    body = [(left, 100 + 12 * row, *rest) for row, left, *rest in lines]
    return [(72, 40, "Annual report 2024"), *body, (300, 760, f"Page {number} of 2")]


REPORT = pdf(
    page(
        1,
        (0, 72, "Chapter 1", 16),
        (2, 72, "Marta Lindqvist founded the firm after years of adminis-"),
        (3, 72, "trative work. Her first workshop in Leeds was a well-"),
        (4, 72, "known one."),
        (5, 90, "The second was in York, where the firm made all of"),
    ),
    page(
        2,
        (0, 72, "its pumps and most of the valves that it sold abroad."),
        (2, 72, "print\\(it\\)", 10, "Courier"),
        (4, 72, "• Pumps"),
        (5, 72, "• Valves"),
    ),
)


def test_lines_are_joined_and_running_heads_left_out():
    document = load(REPORT, "pdf")
    assert blocks(document) == [
        ("heading", "Chapter 1"),
        (
            "paragraph",
            "Marta Lindqvist founded the firm after years of administrative work. "
            "Her first workshop in Leeds was a well-known one.",
        ),
        (
            "paragraph",
            "The second was in York, where the firm made all of its pumps and most of the valves "
            "that it sold abroad.",
        ),
        ("item", "• Pumps"),
        ("item", "• Valves"),
    ]
    assert "\n\nprint(it)\n\n" in document.text
    assert [(d.label, document.text[d.start :][:3]) for d in document.divisions] == [
        ("1", "Cha"),
        ("2", "its"),
    ]


def test_wide_gaps_part_cells_and_the_marks_of_notes_are_left_out():
    row = [(72, 200, "Basic"), (200, 200, "Ada wrote it")]
    marked = [(72, 240, "Ada left"), (107, 235, "2", 6), (114, 240, "before noon.")]
    assert blocks(load(pdf(row + marked), "pdf")) == [
        ("cell", "Basic"),
        ("cell", "Ada wrote it"),
        ("paragraph", "Ada left before noon."),
    ]


def test_a_line_that_is_alone_on_its_page_stays():
    data = pdf([(72, 72, "Ada left.")], [(72, 72, "Bo stayed.")])
    assert load(data, "pdf").text.split() == "Ada left. Bo stayed.".split()


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(pdf([]), "likely a scan.*OCR"), (b"Words", "damaged"), (pdf([], trailer=LOCK), "encrypted")],
    ids=range(3),
)
def test_files_without_readable_text_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        load(data, "pdf")


def text(*pages):
    return " ".join(load(pdf(*pages), "pdf").text.split())


def under(heads, top=40):
    """What is read of some heads, each on a page of its own."""
    pages = [[(72, top, head), (72, 300, "Body."), (72, 312, "Body.")] for head in heads]
    return " ".join(text(*pages).replace("Body.", "").split())


@pytest.mark.parametrize("top", [40, 750])
@pytest.mark.parametrize(
    "heads",
    [
        ["Invoice 1001: 1200 euros due", "Invoice 1002: 35 euros due"],
        ["Invoice 1001: 1200 euros due", "Invoice 1002: 1200 euros due"],
        ["Invoice 1001", "Invoice 1002", "Invoice 1003"],
        ["3 May 2024", "9 May 2024"],
        ["1200", "35", "410"],
        ["Total: 10.50", "Total: 12.75"],
    ],
)
def test_a_line_whose_numbers_say_something_stays(heads, top):
    assert under(heads, top) == " ".join(heads)


@pytest.mark.parametrize(
    "heads",
    [
        ["1"],
        ["- 417 -", "- 418 -"],
        ["iv", "v", "vi"],
        ["Page 1 of 2", "Page 2 of 2", "Page 1 of 1"],
        ["Report 2024, 7", "Report 2024, 8"],
        ["212 Ada Stone", "The Piano | 213", "214 Ada Stone", "The Piano | 215"],
        ["2 Methods", "3 Results", "4 Discussion"],
    ],
)
def test_a_line_that_is_constant_or_follows_the_page_goes(heads):
    assert under(heads) == ("Page 1 of 1" if "Page 1 of 1" in heads else "")


def test_the_head_of_each_invoice_is_read_once():
    heads = ["Invoice 17: 9 euros due"] * 2 + ["Invoice 52: 4 euros due"] * 2
    assert under(heads) == " ".join(heads[::2])


def test_pages_without_text_are_counted():
    with pytest.warns(AnaphoraWarning, match="2 of its 5 pages, which have no text"):
        text([(72, 200, "One.")], [], [(72, 200, "Two.")], [], [(72, 200, "Three.")])


LINES = [
    "The samples were taken over two summers by the team of Dr. Helen",
    "Marsh, who leads the survey of the northern lakes and of the many",
    "streams that feed them. She kept the samples in a cold room until",
    "the road to the coast was open again to the lorries of the station",
] * 4


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize(("left", "step"), [(40, 1), (52, 1), (540, 1), (40, 5)])
def test_the_numbers_of_lines_are_left_out(left, step, apart):
    def numbered(lines, first):
        body = [(72, 200 + 24 * n, line) for n, line in enumerate(lines)]
        numbers = [(left, top, first + n, 8) for n, (_, top, _) in enumerate(body)]
        numbers = [number for number in numbers if number[2] % step == 0]
        return numbers + body if apart else sorted(numbers + body, key=lambda own: own[1::-1])

    document = load(pdf(numbered(LINES, 1), numbered(LINES[:4], 17)), "pdf")
    assert blocks(document) == [("paragraph", " ".join(LINES + LINES[:4]))]


@pytest.mark.parametrize("words", ["Ada left the house before noon on that day.", "red apples"])
def test_the_numbers_of_paragraphs_and_rows_stay(words):
    rows = [(x, 200 + 14 * n, own) for n in range(1, 5) for x, own in [(40, n), (72, words)]]
    assert text(rows) == " ".join(f"{n} {words}" for n in range(1, 5))


def test_the_numbers_of_chapters_stay():
    contents = [(72, 200 + 30 * n, n) for n in range(1, 5)]
    contents += [(90, 200 + 30 * n, f"Part{' .' * 20} 9") for n in range(1, 5)]
    read = text(sorted(contents, key=lambda own: own[1::-1]), [(72, 200, 1), (90, 200, "Part")])
    assert read == "1 Part 9 2 Part 9 3 Part 9 4 Part 9 1 Part"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1 g", "0 g"),
        ("3 Tr", "0 Tr"),
        ("", "108 585 60 16 re f"),
        ("q 0 0 1 1 re W n", "Q"),
        ("q 1 0 0 1 -900 0 cm", "Q"),
        ("", "110 594.5 56 0.6 re f"),
    ],
    ids="white invisible covered clipped outside struck".split(),
)
def test_words_that_are_not_seen_are_not_read(before, after):
    line = [(72, 200, "Witness"), before, (110, 200, "Helen Marsh"), after, (171, 200, "saw it.")]
    assert text(line) == "Witness saw it."


@pytest.mark.parametrize(
    "ground",
    ["70 585 200 20 re f 1 g", "70 590.5 200 0.6 re f", "BT /Courier 10 Tf 72 592 Td ET 0.8 g"],
    ids="reversed underlined grey".split(),
)
def test_words_that_are_seen_are_read(ground):
    assert text([ground, (72, 200, "I saw _ it, 'Al' - .")]) == "I saw _ it, 'Al' - ."


def test_the_invisible_words_over_a_scan_are_read():
    ink = " ".join(f"{x} 590 1 9 re f" for x in range(70, 140, 3))
    assert text([ink, "3 Tr", (72, 200, "Ada saw it.")]) == "Ada saw it."


def test_a_raised_digit_is_a_mark_or_an_exponent():
    def up(digit):
        return f"/Helvetica 6 Tf 4 Ts ({digit}) Tj /Helvetica 10 Tf 0 Ts"

    line = f"BT /Helvetica 10 Tf 72 600 Td (Ada Stone) Tj {up(1)} ( won 10) Tj {up(6)} (.) Tj ET"
    assert text([line]) == "Ada Stone won 10⁶."
