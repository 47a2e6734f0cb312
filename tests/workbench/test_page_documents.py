"""Documents coming in, going out, renamed and deleted, in a browser."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from anaphora import formats
from tests.workbench.driving import Server, answer, choose_files, download, press, settle
from tests.workbench.test_exchange import THREE, with_tabs


def given(name, content):
    return {"name": name, "mimeType": "", "buffer": content.encode()}


def export(page, format):
    press(page, "e")
    page.get_by_label("Format").select_option(format)
    _, content = download(page)
    settle(page)
    return content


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
    answer(page, "D", "conte", "Tab End")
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
