"""Documents coming in, going out, renamed and deleted, in a browser."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from anaphora import formats
from tests.workbench.driving import Server, answer, choose_files, export, given, press, settle
from tests.workbench.test_exchange import THREE, own_columns, with_tabs


def test_an_export_has_the_type_on_the_screen(server, visit):
    page = visit(server, "annotate")
    choose_files(page, given("a.sacr", '{M1:type="person" Chad} is dry. {M1:type="person" It} is.'))
    answer(page, "j t", "place")
    assert b'{M1:type="place" Chad} is dry. {M1:type="place" It} is.' in export(page, "sacr")


def test_a_moved_boundary_keeps_lemmas_and_reports_the_lost_trees(server, visit):
    page = visit(server, "annotate")
    choose_files(page, given("trees.conllu", with_tabs(THREE)))
    press(page, "ArrowDown .")
    assert b"\tran\trun\tVERB\tVBD\tTense=Past\t" in export(page, "conllu")
    expect(page.locator(".toast.warning")).to_contain_text("split or joined are lost (2)")


def test_a_name_outlasts_its_first_mention_and_another_resolution(begin):
    work, page = begin("[Nora Quill|1] found the letter. [She|1] read it and [she|1] smiled.")
    answer(page, "j r", "The finder")
    press(page, "x")
    answer(page, "R")
    expect(page.locator(".mention", has_text="the letter")).to_be_visible()
    expect(page.locator(".panel.left")).to_contain_text("The finder")
    assert work.chains[work.names.index("The finder")] == ["She", "she"]


def test_a_document_is_renamed_and_deleted_and_comes_back_from_its_archive(begin):
    work, page = begin("[Zoé|1] part. [Elle|1] rit.")
    dialog = page.get_by_role("dialog")
    answer(page, "D", "conte", "Tab", "French")
    expect(page.locator(".annotate .document")).to_have_text("conte")
    expect(page.locator(".column")).to_have_attribute("lang", "fr")
    archive = export(page, "brat")

    for choice, kept in (("Cancel", True), ("Delete", False)):
        page.get_by_role("button", name="Delete this document").click()
        expect(dialog).to_contain_text("“conte” will be deleted with its 1 layer (key)")
        dialog.get_by_role("button", name=choice).click()
        settle(page)
        assert ("conte" in [document["name"] for document in work.layers.documents()]) == kept

    press(page, "i")
    for content, fault in ((archive[:-9], "cannot read this as a zip"), (archive, None)):
        page.get_by_label("Files").set_input_files(
            {"name": "a.zip", "mimeType": "", "buffer": content}
        )
        dialog.get_by_role("button", name="Import").click()
        if fault:
            expect(dialog).to_contain_text(fault)
    expect(page.locator(".annotate .document")).to_have_text("conte")
    expect(page.locator(".mention.linked")).to_have_text(["Zoé", "Elle"])


def test_a_project_of_version_1_opens_with_its_history(visit, path):
    shutil.copy(Path(__file__).parents[1] / "formats/project/version1.db", path)
    with Server(path) as server:
        page = visit(server, "annotate")
        expect(page.locator(".panel.left .entity bdi")).to_have_text(["Zoé Marchand", "Bo"])
        press(page, "z z z z z")
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        settle(page)
    chains = [[m.text for m in entity.mentions] for entity in next(formats.read(path)).annotation]
    assert chains == [["Zoé", "She", "him"], ["Bo"]]


def test_a_treebank_imported_onto_a_text_keeps_its_columns(begin):
    _, page = begin("Ada ran. Home she didn't.\n\nThe end")
    choose_files(page, given("trees.conllu", with_tabs(THREE)))
    expect(page.locator(".annotate select option")).to_have_text(["key", "key-2"])
    press(page, "j x")
    columns = own_columns(export(page, "conllu").decode(), range(9))
    assert columns == own_columns(with_tabs(THREE), range(9))


def test_a_zero_has_one_place_through_conllu_and_another_resolution(empty, visit):
    page = visit(empty, "annotate")
    choose_files(page, given("ana.txt", "Ana llegó tarde a la casa de su madre. Ha comido pan."))
    page.locator(".column").get_by_text("Ha", exact=True).click()
    page.get_by_role("button", name="Mark its dropped subject").click()
    expect(page.locator(".quote")).to_have_text("∅ Ha")
    choose_files(page, given("ana.conllu", export(page, "conllu").decode()))
    press(page, "R")
    expect(page.get_by_label("Engine").locator("option")).to_have_text(["learned"])
    expect(page.get_by_label("Model").locator("option").first).to_have_text("small")
    press(page, "Enter")
    expect(page.locator(".mention", has_text="pan")).to_be_visible()
    expect(page.locator(".mention:empty")).to_have_count(1)
    expect(page.locator(".mention:empty + span")).to_have_text("Ha")
    (node,) = (row for row in export(page, "conllu").decode().split("\n") if row[1:2] == ".")
    assert node.count("(") == 1


def test_errors_advise_what_the_page_can_do(server, visit):
    page = visit(server, "annotate")
    press(page, "i")
    for name, content, remedy in (
        ("a.txt", "Ada\0\0\1 left\0.", "save it as UTF-8"),
        ("a.jsonl", '{"body": "Ada left."}', "Save each text as a file of its own"),
        ("a.srt", "Ada left.", "Give the file the suffix"),
    ):
        page.get_by_label("Files").set_input_files(given(name, content))
        page.get_by_role("dialog").get_by_role("button", name="Import").click()
        expect(page.locator(".fault")).to_contain_text(remedy)
        expect(page.locator(".fault")).not_to_contain_text("--")
