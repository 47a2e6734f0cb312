import pytest

import anaphora
from tests.workbench import driving


@pytest.mark.skipif(not driving.INSTALLED, reason=driving.ABSENT)
def test_the_search(news, marked, tmp_path):
    results = [*news, marked("bank", "[O Société Générale] lends in [L Tromsø].")]
    index = anaphora.link(results)
    index.write(tmp_path / "e.html")
    with driving.browser() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 700})
        page.goto((tmp_path / "e.html").as_uri())

        def found(query):
            page.get_by_label("Search").fill(query)
            return sorted(page.locator("summary b:visible").all_text_contents())

        assert found("SOCIETE") == ["Société Générale"]
        assert found("tromso") == found("Tromsø") == ["Tromsø"]
        assert found("ms. solberg") == ["Ingrid Solberg"]
        assert found("person goal") == ["John Smith"]
        assert found(index.find("Norvik")[0].id) == ["Norvik Corporation"]
        page.locator("summary:visible").click()
        assert page.locator("dt:visible").all_text_contents() == ["mine", "shares", "strike"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert found("nobody") == [] and page.get_by_role("status").text_content() == "0 found"
        assert len(found("")) == len(index)
