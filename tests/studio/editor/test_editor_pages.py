"""The shelf and the editor in a real browser, with its real clipboard. They share one studio."""

import contextlib
import re
import shutil

import pytest
from playwright.sync_api import expect

from facedown_host.device.install import prepare_folder
from facedown_host.formats.load import load_game
from facedown_testing.browser_phone import BrowserPhone, faults
from facedown_testing.studio import LAPTOP, HttpPhone, RunningStudio
from support.authoring import payouts
from support.browser import browser_in
from support.commands import facedown, facedown_json
from support.logs import read_csv

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
MARKUP = "<img src=x onerror=alert(1)>"
HUNT = ',Stag,Hare\nStag,"4, 4","0, 3"\nHare,"3, 0","2, 2"\n'


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("editor") / "class").mkdir()
    with contextlib.ExitStack() as stack:
        browser = browser_in(stack)
        prepare_folder(folder.parent / "pico")
        port = f"sim:{folder.parent / 'pico'}"
        yield stack.enter_context(RunningStudio(folder, "--port", port)), browser, port


@pytest.fixture
def folder(shared):
    for path in shared[0].folder.glob("[!.]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return shared[0].folder


@pytest.fixture
def page(shared, folder):
    studio, browser, _ = shared
    rights, errors = ["clipboard-read", "clipboard-write"], []
    with browser.new_context(base_url=studio.url, permissions=rights, **LAPTOP) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
    assert not errors


def field(page, name):
    return page.locator(f'[name="{name}"]')


def paste(page, text, at="table.1.1"):
    field(page, at).click()
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page):
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("Saved as")


def test_a_game_from_nothing_by_the_keyboard_is_tried_and_then_played_in_a_lesson(
    page, folder, shared
):
    page.goto("games")
    page.get_by_role("link", name="New game").click()
    expect(field(page, "title")).to_be_focused()
    page.keyboard.type("囚徒困境")
    field(page, "table.1.0").click()
    for text in ("Up", "1, 2", "3, 4", "Down", "5, 6", "7, 8"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(field(page, "table.0.2")).to_have_value("Down")
    field(page, "table.0.1").fill("Left")
    field(page, "table.1.0").fill("Down")
    expect(field(page, "table.2.0")).to_have_attribute("aria-invalid", "true")
    field(page, "table.1.0").fill("Top")
    expect(field(page, "table.0.1")).to_have_value("Left")
    field(page, "rounds").fill("1")
    page.keyboard.press("ControlOrMeta+s")
    expect(page.locator("#saved")).to_contain_text("Saved as")
    game = load_game(path := folder / "囚徒困境.toml")
    assert list(payouts(game)) == ["top/left", "top/down", "down/left", "down/down"]
    assert (game.title, payouts(game)["down/left"], game.rules.floor) == ("囚徒困境", (5, 6), None)
    expect(page.locator("#screens canvas").first).to_be_visible()
    expect(page.frame_locator("#trial").locator("body")).to_contain_text("Top")
    assert not faults(page)

    phone = BrowserPhone(page.frames[1])
    phone.choose("top")
    phone.wait_for("result")
    assert not (log := folder / "facedown-log.csv").exists()

    students = [HttpPhone(shared[0]) for _ in range(2)]
    shared[0].start(path.name)
    for student in students:
        student.choose("down")
    for _ in range(300):  # the studio writes the log by itself
        page.wait_for_timeout(0 if log.exists() else 200)
    assert [(row["game"], row["payout"]) for row in read_csv(log)] == [
        (game.id, "7"),
        (game.id, "8"),
    ]


def test_a_table_pasted_with_the_cursor_in_the_title_goes_in_the_table(page, folder):
    page.goto("edit")
    field(page, "title").fill(MARKUP)
    paste(page, f"\t{MARKUP}\tR\nU\t1, 2\t3, 4\n", "title")
    expect(field(page, "table.1.2")).to_have_value("3, 4")
    save(page)
    page.goto("games")
    expect(page.locator("#own").get_by_text(MARKUP)).to_have_count(2)


def test_what_is_pasted_goes_in_and_is_mended_in_place(page, folder):
    page.goto("edit?game=prisoners-dilemma")
    paste(page, "4, 4\t5, o\r\n6, 6\t7, 7\r\n8, 8\t9, 9\r\n")
    expect(field(page, "table.3.2")).to_have_value("9, 9")
    expect(field(page, "table.1.0")).to_have_value("Cooperate")
    expect(field(page, "table.1.2")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#notes")).to_contain_text("less is better")
    paste(page, '\tL\t"Far\nright"\nU\t1, 1\t2, 2\nM\t2, x\t4, 4\nD\t5, 5\t6, 6\n')
    expect(page.locator(".problem", has_text='"2, x"')).to_have_attribute(
        "data-place", "M against L"
    )
    expect(field(page, "less_is_better")).not_to_be_checked()
    field(page, "table.2.1").fill("3, 17")
    expect(field(page, "text.rules")).to_have_attribute("placeholder", re.compile("17"))
    field(page, "start").fill("1,500")
    expect(field(page, "start")).to_have_attribute("aria-invalid", "true")
    field(page, "start").fill("5; 10")
    save(page)
    game = load_game(*folder.glob("*.toml"))
    assert (payouts(game)["m/l"], payouts(game)["d/far-right"]) == ((3, 17), (6, 6))
    assert game.start().chips == (5, 10)


def test_a_spreadsheet_with_a_bad_cell_opens_and_is_mended(page, folder):
    (folder / "hunt.csv").write_text(HUNT.replace("3, 0", "3, o"))
    page.goto("games")
    page.get_by_role("link", name="hunt.csv").click()
    expect(field(page, "table.2.1")).to_have_attribute("aria-invalid", "true")
    field(page, "table.2.1").fill("3, 0")
    save(page)
    assert (folder / "hunt.csv").read_text() == HUNT
    (folder / "list.csv").write_text("milk\neggs\n")
    page.goto("edit?game=list.csv")
    expect(page.get_by_role("main")).to_contain_text("no payout table")


def test_undo_and_redo_take_one_step_at_a_time_and_nothing_typed_is_lost(page, folder):
    page.goto("edit?game=fake")
    field(page, "text.rules").fill("Mind the tide.")
    field(page, "floor").fill("0")
    press(page, "Add a row")
    page.keyboard.type("Green")
    field(page, "title").fill("Tides")
    page.keyboard.press("ControlOrMeta+z")
    expect(field(page, "title")).to_have_value("My Fake")
    expect(field(page, "table.3.0")).to_have_value("Green")
    for name in ("Undo", "Undo"):
        press(page, name)
    expect(field(page, "table.3.0")).to_have_count(0)
    for name in ("Redo", "Redo", "Redo"):
        press(page, name)
    paste(page, "1, 1\t2, 2", "table.3.1")
    expect(field(page, "table.3.2")).to_have_value("2, 2")
    field(page, "floor").fill("")
    save(page)
    expect(field(page, "floor")).to_be_visible()

    press(page, "Edit the whole game file, as text")
    source = page.get_by_label("The game file")
    expect(source).to_be_visible()
    typed = source.input_value().replace("[0, 3]", "[0, 9]")
    source.fill(typed + "[oops")
    press(page, "Back to the form")
    expect(page.locator("#notice")).to_contain_text("mistake")
    assert not faults(page)
    source.fill(typed)
    press(page, "Back to the form")
    field(page, "table.1.1").click()
    page.keyboard.type("12, 34")
    save(page)
    game = load_game(folder / "tides.toml")
    assert [payouts(game)[pair] for pair in ("blue/blue", "blue/red")] == [(12, 34), (0, 9)]
    assert (game.text["rules"], game.rules.floor) == ("Mind the tide.", None)


def test_what_is_typed_while_the_studio_is_answering_stays(page, folder):
    def type_first(route):
        field(page, "rounds").fill(rounds.pop())
        route.continue_()

    page.goto("edit")
    rounds = ["7", "6"]
    for path in ("paste", "save"):
        page.route(f"**/games/{path}", type_first, times=1)
    paste(page, "\tL\nU\t1, 2")
    expect(field(page, "table.1.1")).to_have_value("1, 2")
    press(page, "Save")
    expect(page.get_by_role("button", name="Save a copy")).to_be_visible()
    assert load_game(path := folder / "new-game.toml").rules.rounds == 6
    expect(page.locator("#saved")).to_contain_text("Not saved")
    save(page)
    assert load_game(path).rules.rounds == 7


def test_the_game_file_is_saved_as_typed_and_a_copy_has_its_own_id(page, folder):
    (folder / "ours.toml").write_text("rounds = four")
    page.goto("edit?game=ours.toml")
    typed = 'id = "first"  # mine\nrounds = 9\nchoices = ["x"]\ngrid.x = [[1, 2]]\n'
    page.get_by_label("The game file").fill(typed)
    save(page)
    assert (folder / "ours.toml").read_text() == typed
    press(page, "Save a copy")
    expect(page.locator("#saved")).to_contain_text("first-2.toml")
    press(page, "Back to the form")
    field(page, "rounds").fill("2")
    save(page)
    copy = load_game(folder / "first-2.toml")
    assert (copy.id, copy.rules.rounds) == ("first-2", 2)


def test_a_formula_becomes_a_table_that_is_too_large_only_for_a_device(page, folder):
    page.goto("edit?game=cournot")
    page.get_by_role("heading", name="Formulas").click()
    field(page, "pay").fill("mine +")
    expect(field(page, "pay")).to_have_attribute("aria-invalid", "true")
    field(page, "pay").fill("mine + theirs")
    expect(field(page, "text.rules")).to_be_empty()
    press(page, "Edit it cell by cell")
    expect(field(page, "table.3.4")).to_have_value("5, 5")
    field(page, "table.11.11").fill("5000, 1")
    expect(page.locator("#limit")).to_contain_text("on phones, but not on a device")
    save(page)
    press(page, "Save a copy")
    expect(field(page, "title")).to_have_value("My Cournot 2")
    assert payouts(load_game(folder / "my-cournot-2.toml"))["10/10"] == (5000, 1)


def test_the_shelf_renames_copies_deletes_and_brings_back(page, folder):
    (folder / "hunt.csv").write_text(HUNT)
    (folder / "tea.toml").write_text('game = "fake"\ntitle = "Tea"')
    page.goto("games")
    own = page.locator("#own h2")
    expect(own).to_have_text(["Hunt", "Tea"])
    press(page, "Rename: Hunt")
    page.keyboard.type("Chase\n")
    press(page, "Copy: Chase")
    expect(own).to_have_text(["Chase", "Chase 2", "Tea"])
    press(page, "Delete: Chase")
    expect(own).to_have_text(["Chase 2", "Tea"])
    assert not faults(page)
    press(page, "Bring it back: Chase")
    expect(own).to_have_text(["Chase", "Chase 2", "Tea"])


def test_devices_get_only_what_is_shown_and_no_study_ends_unasked(page, folder, shared):
    def device():
        return facedown_json("devices", "--port", shared[2])[0]

    facedown("flash", "limbo", "--study", "--port", shared[2])
    (path := folder / "hunt.csv").write_text(HUNT)
    page.goto("edit?game=hunt.csv")
    field(page, "table.2.0").fill("Rabbit")
    press(page, "Save and put on devices")
    outcome = page.locator("#devices-outcome")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert not faults(page)
    shown = path.read_text()
    path.write_text(shown.replace("4, 4", "9, 9"))
    press(page, "Put it on them")
    expect(outcome).to_contain_text("Nothing was sent")
    path.write_text(shown)
    press(page, "Put it on them")
    expect(page.locator("#device-list")).to_contain_text("study of Limbo")
    assert device()["study"] and "hunt" not in str(device())
    press(page, "End the study on 1 device, and go on")
    expect(page.locator("#device-list")).to_contain_text("Has Hunt")
    assert not device()["study"] and "hunt" in str(device())
    press(page, "Take it off them")
    expect(page.locator("#device-list")).to_contain_text("No longer has Hunt")
    assert "hunt" not in str(device())
