"""The pages in real Chromium, used as a teacher and students use them."""

import shutil
import subprocess
import time

import pytest
from playwright.sync_api import expect

from facedown_host.common.profiles import load_profile
from facedown_host.device.install import fresh_files
from facedown_host.formats.load import builtin_paths, load_game
from facedown_testing.browser_phone import BrowserPhone
from facedown_testing.emulator.parts import Unavailable, gather
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.pdf import page_picture
from facedown_testing.studio import LAPTOP, PHONE, PRETEND_NETWORK, PROJECTOR
from support.logs import read_csv
from support.sockets import stage_play

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

MARKUP = "<img src=x onerror=alert(1)>"


def sit_down(studio, open_page, table=1):
    return [BrowserPhone(open_page(link, PHONE)) for link in studio.seat_links(table)]


def start_as_a_new_pair(studio, phones):
    """From the start of a study, or the end of a play in it, to the first choice."""
    for _ in range(20):
        phones[0].until_still()
        if (doing := studio.tables()[0]["doing"]) == "Round 1":
            return
        text = phones[0].text()
        # Neither has played before, and they are not the same two as last time.
        key = "1" if "played" in text else "2" if "New players" in text else "#"
        is_for_both = key == "1" or doing == "Finished"
        for phone in phones if is_for_both else phones[:1]:
            phone.tap(key)
    pytest.fail(f"the study stopped at:\n{phones[0].text()}")


def play_until_finished(studio, phones, keys):
    """A digit and then # gets a player through the rules, a choice and a reveal alike."""
    for phone, key in list(zip(phones, keys, strict=True)) * 20:
        phone.until_still()
        if studio.tables()[0]["doing"] == "Finished":
            return
        phone.tap(key + "#")
    pytest.fail(f"the play stopped at:\n{phones[0].text()}")


def log_rows(folder, at_least=1):
    """Waits for the studio to collect them by itself."""
    log, deadline = folder / "facedown-log.csv", time.monotonic() + 60
    while len(rows := read_csv(log) if log.exists() else []) < at_least:
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return rows


def previewed(page):
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "false")
    return page.locator("#preview")


def paste(cell, text):
    cell.evaluate(
        """(cell, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        text,
    )


def test_two_phones_play_a_whole_game(start, open_page, folder):
    studio = start("--tables", 1)
    teacher = open_page(studio.url, LAPTOP)
    a, b = sit_down(studio, open_page)
    expect(teacher.locator(".seats .here")).to_have_count(2)
    teacher.get_by_role("button", name="Start a game or a study").click()
    teacher.get_by_role("combobox", name="Game", exact=True).select_option("fake")
    teacher.get_by_label("Run a study").check()
    teacher.get_by_role("button", name="Put it on them").click()
    expect(teacher.locator("#flash-devices")).to_contain_text("Running a study of Fake")

    time.sleep(1)  # for the table to restart
    start_as_a_new_pair(studio, [a, b])
    b.page.reload()
    play_until_finished(studio, [a, BrowserPhone(b.page)], "21")
    rows = log_rows(folder)
    assert [(row["choice"], row["chips"]) for row in rows[-2:]] == [("red", "12"), ("blue", "0")]
    assert len(rows) == 8 and a.frame() == b.frame()

    intruder = open_page(studio.seat_links()[0], PHONE)
    expect(intruder.get_by_text("Another phone has this seat")).to_be_visible()
    teacher.get_by_role("button", name="Close").click()
    teacher.get_by_role("button", name="Free seat 1A").click()
    expect(a.page.get_by_text("This seat has been freed")).to_be_visible()
    intruder.get_by_role("button", name="Try again").click()
    assert BrowserPhone(intruder).frame() == b.frame()


def test_a_private_card_reaches_only_its_owner(start, open_page, folder):
    """Two tables have the same play, but for the card that A holds."""
    studio = start("--tables", 2)
    for table, card in ((1, "1"), (2, "3")):
        stage_play(folder / "tables" / str(table), "boost-or-pass", [("A",), (card, "2")])
    teacher = open_page(studio.url, LAPTOP)
    expect(teacher.get_by_text("Round 1")).to_have_count(2)
    time.sleep(1)
    (a, b), (other_a, other_b) = (sit_down(studio, open_page, table) for table in (1, 2))
    for phone in (a, other_a, b, other_b):
        phone.until_still()
        phone.tap("#")  # past the news of who has which role
    for phone in (a, other_a):
        phone.until_still()
    assert a.frame("own") != other_a.frame("own")
    assert a.frame() == b.frame() == other_a.frame() == other_b.frame()
    assert b.frame("own") == other_b.frame("own") != a.frame("own")
    assert len({table["frame"] for table in studio.tables()}) == 1


def test_a_phone_finds_its_seat_again_by_itself_after_a_kill(start, open_page, folder):
    studio = start("--tables", 1)
    stage_play(folder / "tables" / "1", "fake", [("red", "blue")])
    phone = BrowserPhone(open_page(studio.seat_links()[0], PHONE))
    studio.process.kill()
    expect(phone.page.get_by_text("Connecting")).to_be_visible()
    studio = start(port=None)
    expect(phone.page.get_by_text("No B yet")).to_be_visible()
    (table,) = studio.tables()
    assert (table["doing"], table["seats"][0]["state"]) == ("Round 2", "here")


def edit_fake(studio, open_page):
    """Red then earns 7 against Blue, in a game of one round."""
    page = open_page(studio.url + "games", LAPTOP)
    page.get_by_role("link", name="Fake").click()
    cell = page.get_by_label("Red against Blue")
    cell.fill("7")
    expect(page.locator("td", has=cell)).to_contain_text("7 is one number")
    paste(cell, "7, 1\t1, 1\r\n")
    page.get_by_label("Rounds", exact=True).fill("1")
    expect(previewed(page)).to_contain_text("from 0 to 7")
    page.get_by_role("button", name="Put on devices").click()
    page.get_by_label("Run a study").check()
    page.get_by_role("button", name="Put it on them").click()
    expect(page.locator("#flash-outcome")).to_contain_text("Done")
    return page


def test_an_edited_payout_is_paid_at_a_virtual_table(start, open_page, folder):
    studio = start("--tables", 1)
    edit_fake(studio, open_page)
    phones = sit_down(studio, open_page)
    time.sleep(1)
    start_as_a_new_pair(studio, phones)
    play_until_finished(studio, phones, "21")
    assert [(row["game"], row["payout"]) for row in log_rows(folder)] == [
        ("my-fake", "7"),
        ("my-fake", "1"),
    ]


def test_an_edited_payout_is_paid_on_the_emulated_pico(start, open_page, folder):
    try:
        gather()
    except Unavailable as reason:
        pytest.skip(f"The test on the emulated Pico was not run: {reason}")
    files = fresh_files(load_profile("keypad")) | {"settings": b'{"confirmed": "keypad"}'}
    with EmulatedPico(flash_image(files=files)) as pico:
        pico.run(1000)
        studio = start("--tables", 0, "--port", pico.port)
        page = edit_fake(studio, open_page)
        pico.run(2000)
        for seat, key in [
            ("a", "1"),
            ("b", "1"),
            *[("a", "2"), ("a", "#"), ("b", "1"), ("b", "#")] * 4,
        ]:
            pico.press(seat, key, then=600)
        page.goto(studio.url)
        page.get_by_role("button", name="Collect plays").click()
        expect(page.locator("#devices")).to_contain_text("1 new play")
    assert [row["payout"] for row in log_rows(folder)] == ["7", "1"]


def test_the_editor_by_keyboard_with_a_pasted_table_and_a_bot(start, open_page, folder):
    page = open_page(start("--tables", 0).url + "edit?game=fake", LAPTOP)
    page.get_by_label("Title", exact=True).fill(MARKUP)
    paste(
        page.get_by_label("Blue against Blue"), "\tStag\tHare\nStag\t4, 4\t0, 3\nHare\t3, 0\t2, 2"
    )
    page.get_by_label("Stag against Stag").focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    page.keyboard.type("9, 9")
    expect(previewed(page)).to_contain_text("from 0 to 36")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_contain_text("Saved as img-src")

    page.get_by_role("button", name="Try it against a bot").press("Enter")
    page.get_by_label("You are A, against").select_option("always:hare")
    page.get_by_role("button", name="Start again").press("Enter")
    expect(page.locator(".pad")).to_be_focused()
    page.wait_for_timeout(1500)
    before = page.locator(".own canvas").screenshot()
    page.keyboard.press("2")
    page.wait_for_timeout(1500)
    assert page.locator(".own canvas").screenshot() != before
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Games").press("Enter")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    assert not (folder / "facedown-log.csv").exists()


@pytest.mark.parametrize(
    ("copied", "cells"),
    [
        ("Stag\t4, 4\t0, 3\nHare\t3, 0\t2, 2", "Stag|Hare|Stag|4, 4|0, 3|Hare|3, 0|2, 2"),
        ("Stag\tHare\n4, 4\t0, 3\n3, 0\t2, 2", "Stag|Hare|Stag|4, 4|0, 3|Hare|3, 0|2, 2"),
        ("4\t0\n3\t2", "Blue|Red|Blue|4|0|Red|3|2"),
    ],
)
def test_cells_without_both_headings_are_pasted_in_place(copied, cells, start, open_page):
    page = open_page(start("--tables", 0).url + "edit?game=fake", LAPTOP)
    paste(page.get_by_label("Blue against Blue"), copied)
    assert "|".join(cell.input_value() for cell in page.locator("#grids input").all()) == cells


def test_the_game_file_is_saved_as_typed_and_a_copy_keeps_its_own_id(start, open_page, folder):
    source = builtin_paths()["fake"].read_text().replace("scores", "# scores")
    (folder / "ours.toml").write_text(f'id = "original"\n{source}')
    page = open_page(start("--tables", 0).url + "edit?game=ours.toml", LAPTOP)
    page.get_by_text("The whole game file").click()
    box = page.get_by_label("The game file")
    box.fill(box.input_value().replace("rounds = 4", "rounds = 9").replace('"Fake"', '"Copy"'))
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved as ours.toml")
    assert load_game(folder / "ours.toml").rules.rounds == 9

    page.get_by_role("button", name="Save a copy").click()
    expect(page.locator("#saved")).to_have_text("Saved as copy.toml")
    expect(page.get_by_role("button", name="Save a copy")).to_be_enabled()
    page.get_by_label("Rounds", exact=True).fill("2")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("Saved as copy.toml")
    copy = load_game(folder / "copy.toml")
    assert (copy.id, copy.rules.rounds) == ("copy", 2)


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="there is no zbarimg to read QR codes")
def test_projected_and_printed_codes_hold_the_links(start, open_page, tmp_path):
    def scanned(picture):
        read = subprocess.run(["zbarimg", "--quiet", "--raw", picture], capture_output=True)
        return sorted(read.stdout.decode().split())

    def with_codes(name, screen, count):
        page = open_page(studio.url + name, screen)
        page.wait_for_function(
            "count => [...document.querySelectorAll('.code[src]')]"
            ".filter((code) => code.checkVisibility() && code.naturalWidth).length === count",
            arg=count,
        )
        return page

    studio = start("--tables", 2, "--phones")
    studio.ask("add-team")
    origin = f"http://{PRETEND_NETWORK}:{studio.port}"
    seats = [origin + seat["link"] for table in studio.tables() for seat in table["seats"]]
    with_codes("projector", PROJECTOR, 4).screenshot(path=tmp_path / "wall.png")
    assert scanned(tmp_path / "wall.png") == sorted(seats)
    page_picture(with_codes("codes", LAPTOP, 5).pdf(), 1, dpi=150).save(tmp_path / "paper.png")
    team = origin + studio.room()["teams"][0]["link"]
    assert scanned(tmp_path / "paper.png") == sorted([*seats, team])


def test_the_class_loop_from_words_to_verdict(start, open_page, folder):
    """Testers keep under the plain words and share under the team's, which eight pairs confirm."""
    (folder / "short.csv").write_text('rounds,1\n,Blue,Red\nBlue,"2, 2","0, 3"\nRed,"3, 0","1, 1"')
    studio = start("--tables", 1)
    teacher = open_page(studio.url, LAPTOP)
    teacher.get_by_role("button", name="Add a team").click()
    teacher.locator(".team").get_by_label("Game").select_option("short.csv")
    teacher.get_by_role("button", name="Let phones join").click()
    expect(teacher.locator("#phones.open")).to_be_visible()
    codes = open_page(studio.url + "codes", LAPTOP)
    expect(codes.locator("#cards code")).to_have_count(3)
    *seats, team_link = (
        f"http://{text}" for text in codes.locator("#cards code").all_inner_texts()
    )
    assert PRETEND_NETWORK in team_link

    team = open_page(team_link, PHONE)
    expect(team.get_by_role("heading", name="A story for Short")).to_be_visible()
    for label, text in {"Title": MARKUP, "Blue": "Share", "Red": "Hoard"}.items():
        team.get_by_label(label, exact=True).fill(text)
    expect(previewed(team).get_by_role("img", name="Share").first).to_be_visible()
    team.get_by_role("button", name="Save").click()
    expect(teacher.locator(".team")).to_contain_text(MARKUP)
    expect(teacher.get_by_text("not sent yet")).to_be_visible()
    teacher.get_by_role("button", name="Send their words").click()
    expect(teacher.get_by_text("not sent yet")).to_be_hidden()

    team.get_by_role("link", name="Our report").click()
    expect(team.frame_locator("#report").get_by_text("No plays yet")).to_be_visible()
    projector = open_page(studio.url + "projector", PROJECTOR)
    expect(projector.get_by_role("img", name="QR code")).to_have_count(2)
    phones = [BrowserPhone(open_page(link, PHONE)) for link in seats]
    expect(projector.get_by_text("has joined")).to_have_count(2)
    projector.get_by_role("button", name="Show the report").click()

    for _ in range(8):
        start_as_a_new_pair(studio, phones)
        play_until_finished(studio, phones, "11" if "Share" in phones[0].text() else "22")
    for page in (team, projector):
        expect(page.frame_locator("#report").locator("body")).to_contain_text("Yes, the labels")
    assert {row["label"] for row in log_rows(folder, 16)} == {"Share", "Red"}
