import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.documents.making import blocks, prose, renamed

PAGE = """\
=========
 Use it
=========

.. _about it:

It reads *the file* with ``open(it)`` [#]_ and :func:`~a.it`. See
`all of it <https://example.com/it>`_, it_ and :ref:`on it <about it>`::

    print(it)

.. code-block:: python
   :caption: Run it

   print("it")

.. note:: Keep it
   dry.

   - One of it

     >>> it
     it

.. py:function:: take(it)

   Takes it.

   :param it: Give it.

.. Leave it
   alone.

.. |name| replace:: all of it

===== =====
it    b
===== =====

.. [#] On it, says |name|.
"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_page_is_its_prose_in_blocks(end):
    assert blocks(prose(PAGE.replace("\n", end), "rst").document) == [
        ("heading", "Use it"),
        ("paragraph", "It reads the file with `open(it)` and `a.it`. See all of it, it and on it:"),
        ("paragraph", "Keep it dry."),
        ("item", "One of it"),
        ("paragraph", "Takes it."),
        ("item", "Give it."),
        ("cell", "it"),
        ("cell", "b"),
        ("note", "On it, says `|name|`."),
    ]


def test_only_prose_is_edited():
    expected = PAGE.replace("It reads", "X reads")
    for words in ("Keep", "One of", "Takes", "Give", "On"):
        expected = expected.replace(f"{words} it", f"{words} X")
    assert renamed(PAGE, "rst", "X") == expected


@pytest.mark.parametrize(
    ("source", "name", "expected"),
    [
        ("It pays.", "[Norvik]", "[Norvik] pays."),
        ("It pays.", "A. Stone", "A\\. Stone pays."),
        ("Use it.", "*a* b_ |c| max_size", "Use \\*a\\* b\\_ \\|c\\| max_size."),
        (":func:`run` and it", "`run`", ":func:`run` and ``run``"),
        ("``a`` and *it*", "`a`", "``a`` and *it*"),
    ],
)
def test_a_name_stays_text_in_its_place(source, name, expected):
    assert renamed(source, "rst", name) == expected


def test_struck_text_and_marks_are_not_read():
    page = "[STRIKEOUT:Al] :del:`Bo` Ada Stone\\ :sup:`1` left."
    assert prose(page, "rst").document.text == "Ada Stone left.\n"


def test_a_directive_that_is_not_known_gets_a_warning():
    with pytest.warns(UserWarning, match="the directive mine"):
        assert prose(".. mine::\n\n   She sold it.\n", "rst").document.text == ""


def skeleton(page):
    """All that Docutils finds in a page but the words of its prose."""
    tree = publish_doctree(page, settings_overrides={"report_level": 5, "halt_level": 5})
    kept = (nodes.FixedTextElement, nodes.literal, nodes.reference, nodes.title, nodes.table)
    return [
        (node.tagname, node.astext() * isinstance(node, kept))
        for node in tree.findall(nodes.Element)
    ]


INLINE = st.lists(
    st.sampled_from(
        "it;It;word;*it*;**It**;``it``;`it`;`it </a>`__;:code:`it`;\\*;(it)".split(";")
    ),
    min_size=1,
    max_size=4,
).map(" ".join)
FRAMES = [
    *("{}", "- {}\n- it", "1. {}\n   it", "{}::\n\n   it", "{}\n   it", ":a: {}", "| {}\n| it"),
    *(".. note:: {}", ".. code::\n\n   {}", ".. {}", ">>> {}", ".. [a] {}", "-a  {}", "  {}"),
    "{}\n" + "=" * 60,
]
PAGES = st.lists(st.builds(str.format, st.sampled_from(FRAMES), INLINE), min_size=1, max_size=3)
NAMES = st.text("ab1 *_`[]()|\\-+.:>#", min_size=1, max_size=5).filter(lambda n: n == n.strip())


@settings(max_examples=150, deadline=None)
@given(PAGES.map("\n\n".join), NAMES.filter(lambda name: any(map(str.isalnum, name))))
def test_docutils_finds_the_same_structure_after_edits(page, name):
    assert skeleton(renamed(page, "rst", name)) == skeleton(page)
