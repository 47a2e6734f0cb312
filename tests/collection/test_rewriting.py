import anaphora


def test_entities_get_their_names_in_the_collection(news, marked):
    index = anaphora.link(news)
    text = "[P Ms. Solberg] closed the copper mine in [L Kiruna]. [P She] was sorry."
    stored, new = marked("shares", text), marked("new", f"Look. {text}")
    assert "Ms. Solberg was sorry" in stored.rewrite(min_confidence=0).text
    index.add(stored)
    for result in (stored, new):
        assert "Ingrid Solberg was sorry" in result.rewrite(min_confidence=0, index=index).text
    assert "new" not in index.documents


def test_a_name_keeps_its_article_and_its_language(marked):
    results = [
        marked("a", "[O The World Trade Organization] fights tariffs in [L Germany]."),
        marked("b", "[O WTO] fights tariffs in [L Germany]. Now [O it] needs money."),
        marked("c", "[L L'Allemagne] paie. Mais [L elle] hésite.", "fr"),
    ]
    index = anaphora.link(results)
    english, french = (r.rewrite(min_confidence=0, index=index).text for r in results[1:])
    assert english.endswith("Now the World Trade Organization needs money.")
    assert len(index.find("Germany")[0].documents) == 3 and "Germany" not in french


def test_the_command(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Helen Okonkwo opened a bakery in Leeds.")
    page = tmp_path / "b.md"
    page.write_text("# News\n\n**Mrs. Okonkwo** closed the bakery in Leeds. She was sorry.\n")
    index = tmp_path / "n.db"
    assert "no such index" in cli("rewrite", page, "--index", index).err
    cli("link", tmp_path, "--index", index)
    assert "Helen Okonkwo was sorry." in cli("rewrite", page, "--index", index).out
    assert "Helen Okonkwo" in cli("rewrite", page, "--index", index, "--to", "html").out
