"""Annotating in a browser."""

import json

from playwright.sync_api import expect

from anaphora import formats
from tests.workbench.driving import answer, click_quickly, download, press, settle
from tests.workbench.marked import marked, partition

KEY = "[Nora Quill|1] met [[her|1] brother|2]. [He|2] gave [her|1] [a letter|3]. [It|3] was old."


def test_a_text_is_annotated_by_keyboard_alone_exported_and_scores_100(
    server, visit, cli, tmp_path
):
    key = marked(KEY)
    page = visit(server, "annotate")
    answer(page, "N", marked(KEY).document.text, "Tab", "story", "Tab End")
    expect(page.locator(".column")).to_have_text(key.document.text)

    press(page, "Shift+ArrowRight m")  # Nora Quill
    press(page, "ArrowRight ArrowRight ArrowRight 1")  # her
    press(page, "Shift+ArrowRight n")  # her brother
    answer(page, "ArrowDown a", "brother")  # He
    press(page, "ArrowRight ArrowRight 1")  # her, for which Nora is offered first
    press(page, "ArrowRight m ] ] }")  # a letter, grown too far and shrunk
    answer(page, "ArrowDown a", "letter")  # It
    press(page, "End ArrowLeft m x")  # old, thought better of
    name, content = download(page, lambda: answer(page, "e", "MUC"))
    (tmp_path / name).write_bytes(content)

    formats.write([key], "json", tmp_path / "key.json")
    scores = json.loads(cli("score", tmp_path / "key.json", tmp_path / "story.sgml", "--json").out)
    assert scores["conll"] == scores["measures"]["mentions"]["f1"] == 1


def test_offsets_hold_after_emoji_and_combining_accents(begin):
    key = "👩‍👩‍👧 🎉 [Zoe\u0308|1] met 𝒜 [Rene\u0301e|2].\r\n[She|2] smiled 🙂 at [her|1]."
    work, page = begin(marked(key).document.text)
    press(page, "ArrowRight ArrowRight m")
    answer(page, "f", "rene\u0301e")
    press(page, "m ArrowDown 1")
    page.locator(".column").get_by_text("her", exact=True).dblclick()
    answer(page, "a", "zoe")
    assert partition(work.annotated) == partition(marked(key))
    expect(page.locator(".mention")).to_have_text(["Zoe\u0308", "Rene\u0301e", "She", "her"])
    assert page.locator(".column p").all_text_contents() == work.state["text"].split("\r\n")


def test_script_in_a_text_a_file_name_and_an_entity_name_stays_text(server, visit):
    script = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    name = "<script>alert(3)<img src=x onerror=alert(4)>"
    page = visit(server, "annotate")
    press(page, "i")
    content = f"Ada wrote {script} and left.".encode()
    page.get_by_label("Files").set_input_files(
        {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": content}
    )
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.locator(".column")).to_contain_text(script)
    expect(page.locator(".annotate .document")).to_have_text(name)
    answer(page, "m r", script)
    expect(page.locator(".panel.left .entity bdi")).to_have_text(script)
    for key, shown in (("/", script), ("o", name), ("g", script)):
        press(page, key)
        expect(page.get_by_role("dialog")).to_contain_text(shown)
        press(page, "Escape")
    assert page.locator("body script, main img").count() == 0


def test_entities_are_merged_split_renamed_and_typed(begin):
    work, page = begin("[Ada|1] saw [Miss Byron|2]. [He|2] and [he|2] met [her|2] and [them|2].")
    answer(page, "j g", "byron")
    assert len(work.chains) == 1
    answer(page, "j j s")
    press(page, "End k S")
    answer(page, "r", "The crowd")
    answer(page, "t", "org")
    assert work.chains == [["Ada", "Miss Byron", "her"], ["He", "he"], ["them"]]
    crowd = work.annotated.annotation.entities[-1]
    assert (crowd.name, crowd.type) == ("The crowd", "organization")
    page.get_by_label("Search entities").fill("crowd")
    expect(page.locator(".panel.left .item")).to_have_count(1)


def test_sentences_paragraphs_and_sections_are_corrected(begin):
    work, page = begin("One came. Two went. Three stayed and four left.")
    press(page, "ArrowDown . ArrowDown p ArrowRight ArrowRight h")
    settle(page)
    levels = [(row["id"], row["level"]) for row in work.state["boundaries"]]
    assert levels == [(0, "paragraph"), (6, "paragraph"), (8, "section")]
    expect(page.locator(".column p")).to_have_count(3)
    expect(page.locator("p.section")).to_have_text("and four left.")


def test_the_mouse_selects_resizes_and_attaches(begin):
    work, page = begin("[Bo|1] fed the old [dog|2] and then himself.")
    words = page.locator(".column")
    page.locator(".mention", has_text="dog").click()
    first, last = (words.get_by_text(word, exact=True).bounding_box() for word in ("the", "dog"))
    page.mouse.move(first["x"] + first["width"] / 2, first["y"] + 8)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] / 2, last["y"] + 8)
    page.mouse.up()
    page.get_by_role("button", name="Resize to it").click()
    words.get_by_text("himself").click()
    expect(page.locator(".quote")).to_have_text("himself")
    page.locator(".candidates:not(.stale) .item", has_text="Bo").click()
    settle(page)
    assert work.chains == [["Bo", "himself"], ["the old dog"]]


def test_an_engine_proposes_and_the_least_certain_links_come_first(begin):
    work, page = begin("Nora Quill and Ida Bell found a letter. She read it. Ida told her a story.")
    answer(page, "R")
    expect(page.locator(".mention.proposed").first).to_be_visible()
    rows = sorted(work.state["mentions"], key=lambda row: (row["certainty"], row["id"]))
    for row in rows[:2]:
        press(page, "u")
        expect(page.locator(".mention.current")).to_have_attribute("data-mention", str(row["id"]))
    press(page, "Enter")
    settle(page)
    assert {r["id"]: r["status"] for r in work.state["mentions"]}[rows[1]["id"]] == "linked"


def test_crossing_mentions_are_both_drawn_whole(begin):
    _, page = begin("[red green|1] blue")
    press(page, "ArrowRight Shift+ArrowRight m")
    settle(page)
    pieces = [page.locator(f"[data-mention='{id}']").all_text_contents() for id in (1, 2)]
    assert ["".join(own) for own in pieces] == ["red green", "green blue"]


def test_a_long_text_is_drawn_only_near_the_window_and_takes_edits(begin):
    work, page = begin("[Ada|1] saw [Bo|2] and [she|1] waved to him.\n\n" * 1000 + "The end.")
    page.locator(".reader").evaluate("reader => reader.scrollTop = reader.scrollHeight / 2")
    expect(page.locator(".page").first).to_be_empty()
    expect(page.locator(".page:not(:empty)").first).to_be_attached()
    press(page, "End ArrowLeft n")
    expect(page.locator(".mention.current")).to_have_text("end")
    expect(page.locator(".mention.current")).to_be_in_viewport()
    assert page.locator(".mention").count() < 500
    assert work.chains[-1] == ["end"]


def test_the_help_overlay_lists_the_keys_and_gives_the_keyboard_back(begin):
    _, page = begin("Help me.")
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Least certain link")
    press(page, "Escape")
    expect(page.get_by_role("application")).to_be_focused()


def test_a_zero_is_shown_marked_linked_and_kept_by_a_resolution(begin):
    work, page = begin("[Eva|1] wrote. [|1]Went home. Slept.")
    zeros = page.locator(".mention:empty")
    assert zeros.evaluate("(box) => getComputedStyle(box, '::before').content") == '"∅"'
    press(page, "j j")
    expect(page.locator(".panel.right .quote")).to_have_text("∅ Went")
    press(page, "Enter ArrowDown 0 0 1")
    expect(zeros).to_have_count(2)
    settle(page)
    answer(page, "R")
    expect(page.get_by_role("button", name="Undo")).to_have_attribute("title", "Undo: resolve")
    assert ["Eva", "", ""] in work.chains


def test_a_resized_span_keeps_its_size_through_a_resolution(begin):
    work, page = begin("Ada found [the old door|1]. She opened it.")
    press(page, "j {")
    answer(page, "R")
    expect(page.locator(".mention", has_text="Ada")).to_be_visible()
    mentions = [text for chain in work.chains for text in chain]
    assert ("old door" in mentions, "the old door" in mentions) == (True, False)


def test_quick_clicks_all_count_unless_a_repeat_does_harm(begin):
    work, page = begin(" and ".join(f"[{name}|{n}]" for n, name in enumerate("BCDEFG")))
    press(page, "j")
    for name, confirmed in (("Confirm", 5), ("Undo", 0)):
        click_quickly(page, page.get_by_role("button", name=name), 5)
        expect(page.locator(".statusbar")).to_contain_text(f"{confirmed} of 6 mentions confirmed")
    click_quickly(page, page.get_by_role("button", name="Reject"), 2)
    assert work.names == [*"CDEFG"]
