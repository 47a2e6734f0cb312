import csv
import io
from html.parser import HTMLParser

import pytest

from anaphora.formats import dumps, html_fragment, mention_rows
from anaphora.model import AnaphoraWarning, Document
from tests.formats.helpers import over, sample


class Page(HTMLParser):
    """A page's tags, and the text of each `mark` in the document's text."""

    def __init__(self, content):
        super().__init__()
        self.tags, self.marks, self.text, self._open, self._inside = set(), [], "", [], False
        self.feed(content)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._inside |= ("class", "anaphora-text") in attributes
        if tag == "mark" and self._inside:
            self._open.append(len(self.text))

    def handle_endtag(self, tag):
        self._inside &= tag != "div"
        if tag == "mark" and self._inside:
            self.marks.append(self.text[self._open.pop() :])

    def handle_data(self, data):
        self.text += data if self._inside else ""


def test_the_page_shows_the_text_with_its_mentions_marked():
    content = dumps([sample("json")], "html")
    assert Page(content).text == sample("json").document.text
    assert Page(content).marks == ["Ada", "her", "her brother", "He", "her"]
    assert "default-src 'none'" in content


def test_a_mention_that_crosses_another_is_shown_in_pieces():
    page = Page(html_fragment(over("one two three", [(0, 7)], [(4, 13)])))
    assert (page.text, page.marks) == ("one two three", ["two", "one two", " three"])


def test_text_stays_text_in_a_page():
    text = '"><script>x</script> & <img src=x>'
    content = dumps([over(Document(text, text, text), [(0, 20), (23, 34)])], "html")
    assert Page(content).text == text
    assert Page(content).tags.isdisjoint({"script", "img"})


def test_the_table_has_one_header_and_a_row_for_each_mention():
    rows = list(csv.DictReader(io.StringIO(dumps([sample("json")] * 2, "csv"))))
    assert [row["text"] for row in rows] == ["Ada", "her brother", "her", "He", "her"] * 2
    assert list(rows[2].values()) == ["story", "e1", "Ada", "person", "8", "11", "her", "", "0.98"]


def test_text_stays_text_in_a_spreadsheet_but_is_untouched_in_rows():
    annotated = over('=1+1, "a"\nb', [(0, 11)])
    (row,) = csv.DictReader(io.StringIO(dumps([annotated], "csv")))
    assert row["text"] == '\'=1+1, "a"\nb'
    assert mention_rows(annotated)[0]["text"] == annotated.document.text


def test_plain_text_reports_that_it_holds_no_mentions():
    with pytest.warns(AnaphoraWarning, match="text cannot hold mentions; 5 left out"):
        assert dumps([sample("conllu")], "text") == "Ada met her brother. He smiled at her."
