"""Whole lessons in Chromium: the teacher's page, the projector and several phones together."""

import re
import shutil
import subprocess
from collections import Counter

import pytest
from playwright.sync_api import expect

from facedown_testing.browser_phone import BrowserPhone, faults
from facedown_testing.pdf import page_picture
from facedown_testing.studio import LAPTOP, PHONE, PRETEND_NETWORK, PROJECTOR, HttpPhone, until
from support.commands import facedown
from support.logs import read_csv

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

STILL = {"reduced_motion": "reduce"}
MARKUP = "<b>Hay</b> & 麦"
ONE_ROUND = 'rounds,1\n,Blue,Red\nBlue,"2, 2","0, 3"\nRed,"3, 0","1, 1"'


def press(place, name):
    place.get_by_role("button", name=name, exact=True).first.click()


def check(page):
    """What holds for every page, in every state."""
    assert not faults(page)
    assert not re.search(r"(?<!\w)--[a-z]", page.inner_text("body"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def plan(teacher, title, button="Add to the plan", partners=None, plays=None, rounds=None):
    teacher.get_by_role("radio", name=title, exact=True).check()
    if partners:
        teacher.get_by_label("Partners").select_option(partners)
    for field, number in (("#times", plays), ("#rounds", rounds)):
        if number:
            teacher.fill(field, str(number))
    press(teacher, button)
    expect(teacher.locator("#games :checked")).to_have_count(0)


def joined(open_page, link, name=None):
    phone = BrowserPhone(open_page(link, PHONE | STILL))
    phone.pseudonym = phone.join(name)
    return phone


def logged(folder, rows):
    log = folder / "facedown-log.csv"
    return until(lambda: log.exists() and len(found := read_csv(log)) == rows and found)


def test_a_lesson_with_an_odd_student_a_latecomer_a_staller_and_a_kill(start, open_page, folder):
    studio = start()
    teacher = open_page(studio.url, LAPTOP)
    expect(teacher.get_by_role("radio", name="Ultimatum")).to_be_attached()
    check(teacher)
    press(teacher, "Let phones join")
    teacher.get_by_label("Ask for names").check()
    wall = open_page(studio.url + "projector", PROJECTOR | STILL)
    expect(wall.locator("#code")).to_be_visible()
    link = f"http://{wall.inner_text('#address')}{wall.inner_text('#code')}"
    phones = [joined(open_page, link, name) for name in ("Ann", "Ben", MARKUP)]
    expect(wall.locator("#here")).to_contain_text("3")
    expect(teacher.locator("#students")).to_contain_text(MARKUP)
    check(wall)

    plan(teacher, "Prisoner's Dilemma", "Start now", plays=2, rounds=1)
    plan(teacher, "Nim")
    plan(teacher, "Trust")
    press(teacher, "Earlier")
    expect(teacher.locator("#activities h2")).to_have_text(["Prisoner's Dilemma", "Trust", "Nim"])
    for phone in phones:
        assert phone.play_on()
    (odd,) = (phone for phone in phones if "play a bot" in phone.text("body"))
    prompt, staller = (phone for phone in phones if phone is not odd)
    odd.choose("cooperate")
    prompt.choose("betray")
    expect(teacher.locator("#plays .awaited")).to_have_count(1)
    expect(wall.locator("#how-far")).to_contain_text("1 of 2")
    assert not re.search("betray|Ann", wall.inner_text("body"), re.IGNORECASE)
    check(teacher)
    check(wall)

    press(wall, "Pause")
    expect(staller.page.locator("body")).to_contain_text("paused")
    phones.append(joined(open_page, link, "Dee"))
    studio.kill()
    expect(teacher.locator("#offline")).to_contain_text("out of date")
    studio = start(port=studio.port)
    expect(teacher.locator("#offline")).to_be_empty()
    expect(teacher.locator("#waiting")).to_contain_text("Dee")
    until(lambda: all(student["here"] for student in studio.room()["students"]))
    press(teacher, "Resume")
    teacher.get_by_role("button", name="Use a bot").click()
    for phone in (odd, prompt):
        phone.leave()
    expect(wall.locator("#turn")).to_have_text("Play 2 of 2")
    for phone in phones:
        phone.choose("cooperate")

    debrief = wall.frame_locator("#debrief")
    expect(debrief.locator("#basis")).to_contain_text("4 people")
    rows = logged(folder, 8)
    moves = Counter((row["player"], row["choice"]) for row in rows if not row["bot"])
    expected = Counter((phone.pseudonym, "cooperate") for phone in [*phones, odd])
    assert moves == expected + Counter([(prompt.pseudonym, "betray")])
    check(teacher)

    press(wall, "Start: Trust")
    expect(teacher.locator("#plays li")).to_have_count(2)
    press(teacher, "End this play")
    expect(teacher.locator("#plays li")).to_have_count(1)
    press(teacher.locator("#running"), "End")
    expect(teacher.locator("#running")).to_be_hidden()
    press(teacher, "Save the plan")
    expect(teacher.locator("#notice")).to_contain_text("lesson-1.lesson.toml")

    teacher.get_by_role("button", name="Ben").click()
    code = teacher.locator("#return-code")
    expect(code).to_have_text(phones[1].return_code)
    check(teacher)
    press(teacher, "Remove from the class")
    expect(teacher.locator("#students li")).to_have_count(3)
    expect(phones[1].page.locator(".door")).to_be_visible()

    press(teacher, "Load a plan")
    press(teacher, "lesson-1.lesson.toml")
    expect(teacher.locator("#lesson-name")).to_have_text("Lesson 2")
    expect(teacher.locator("#activities").get_by_role("button", name="Start")).to_have_count(3)
    press(teacher, "Rehearse")
    press(teacher, "Play it through")
    expect(teacher.locator("#rehearsed p")).to_have_count(3)
    check(teacher)
    assert read_csv(folder / "facedown-log.csv") == rows


def test_planning_with_slips_and_with_a_device_plugged_in(start, open_page, folder, tmp_path):
    facedown("config", "--name", "Team 1", "--port", "sim")
    studio = start("--port", "sim")
    teacher = open_page(studio.url, LAPTOP)
    titles, notice = teacher.locator("#activities h2"), teacher.locator("#notice")
    expect(teacher.locator("#devices h3")).to_have_text("Team 1")

    press(teacher, "Load a plan")
    typed = tmp_path / "Week 3.lesson.toml"
    typed.write_text('[[activity]]\ngame = "fake"\nplay = 2')
    teacher.set_input_files("#plan-file", typed)
    expect(teacher.locator("#plan-problem")).to_contain_text("Did you mean plays")
    check(teacher)
    typed.write_text('[[activity]]\ngame = "fake"\nplays = 2')
    teacher.set_input_files("#plan-file", typed)
    expect(titles).to_have_text(["Fake"])

    press(teacher, "Change")
    expect(teacher.locator("#times")).to_have_value("2")
    press(teacher, "Compare with another version")
    teacher.locator("#versions select").select_option("fake")
    press(teacher, "Change it")
    expect(notice).to_contain_text("twice")
    teacher.locator("#versions select").select_option("fake:harbour")
    check(teacher)
    press(teacher, "Change it")
    expect(titles).to_have_text(["Fake or The Harbour"])
    teacher.get_by_role("radio", name="The teams’ games").check()
    press(teacher, "Start now")
    expect(notice).to_contain_text("Add a team")
    press(teacher, "Add a team")
    press(teacher, "Send the teams’ words")
    expect(teacher.locator("#devices")).to_contain_text("Team 1’s study")

    wall = open_page(studio.url + "projector", PROJECTOR | STILL)
    expect(wall.locator("#let-in")).to_be_visible()
    check(wall)
    press(wall, "Let phones join")
    press(wall, "Start: A new game")
    expect(wall.locator("#title")).to_have_text("A new game")
    teacher.get_by_text("A phone cannot connect?").click()
    expect(teacher.locator("#running")).to_be_visible()
    check(teacher)
    for button in ("Move on", "End"):
        press(wall, button)
    press(teacher, "Plan it again")
    expect(titles).to_have_count(2)
    press(teacher, "New lesson")
    expect(teacher.locator("#lesson-name")).to_have_text("Lesson 2")
    expect(titles).to_have_count(1)


def test_the_workshop_from_words_to_verdict(start, open_page, folder):
    """Testers keep under the plain words and share under the team's, which eight pairs confirm."""
    (folder / "short.csv").write_text(ONE_ROUND)
    studio = start("--phones")
    teacher = open_page(studio.url, LAPTOP)
    for teams in (1, 2):
        press(teacher, "Add a team")
        expect(teacher.locator(".team")).to_have_count(teams)
    press(teacher, "Remove Team 1")
    expect(teacher.locator(".team h3")).to_have_text(["Team 2"])
    teacher.locator(".team").get_by_label("Game").select_option("short.csv")
    (team,) = until(lambda: [t for t in studio.room()["teams"] if "short" in t["settings"]["game"]])

    link = f"http://{PRETEND_NETWORK}:{studio.port}{team['link']}"
    ann, ben = open_page(link, PHONE | STILL), open_page(link, LAPTOP)
    for page, words in (
        (ann, {"Title": MARKUP, "Blue": "Share"}),
        (ben, {"Title": "Ben's", "Red": "Hoard"}),
    ):
        for label, text in words.items():
            page.get_by_label(label, exact=True).fill(text)
    press(ann, "Save")
    expect(ben.get_by_label("Blue", exact=True)).to_have_value("Share")
    press(ben, "Save")
    expect(ben.locator("#notice")).to_contain_text(MARKUP)
    expect(ben.get_by_label("Title", exact=True)).to_have_value("Ben's")
    expect(ann.get_by_label("Red", exact=True)).to_have_value("Hoard")
    expect(teacher.locator(".team")).to_contain_text(MARKUP)
    for page in (ann, ben, teacher):
        check(page)
    press(ann, "Try it")
    expect(ann.frame_locator("#bot-game").locator("body")).to_contain_text(MARKUP)
    check(ann)
    press(ann, "Back to our words")
    ann.get_by_role("link", name="Our report").click()

    author = joined(open_page, studio.join_link)
    testers = [HttpPhone(studio) for _ in range(16)]
    for tester in testers:
        tester.send("team", value="")
    plan(teacher, "The teams’ games", "Start now")
    author.page.get_by_role("button", name=re.compile("team.2", re.IGNORECASE)).click()
    expect(teacher.locator("#students")).to_contain_text("Team 2")
    for tester in testers:
        tester.choose("blue" if tester.page()["play"]["title"] == MARKUP else "red")
    rows = logged(folder, 16)
    assert Counter(row["label"] for row in rows) == {"Share": 8, "Red": 8}
    assert author.pseudonym not in {row["player"] for row in rows}
    expect(ann.frame_locator("#report").locator("body")).to_contain_text("Yes")


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="zbarimg reads the codes")
def test_printed_codes_pair_neighbours_and_each_class_has_its_own(start, open_page, tmp_path):
    def scanned(page, count, on_paper):
        page.wait_for_function(
            "count => [...document.querySelectorAll('.code[src]')]"
            ".filter((code) => code.checkVisibility() && code.naturalWidth).length === count",
            arg=count,
        )
        picture = tmp_path / "codes.png"
        if on_paper:
            page_picture(page.pdf(), 1, dpi=150).save(picture)
        else:
            page.screenshot(path=picture)
        read = subprocess.run(["zbarimg", "--quiet", "--raw", picture], capture_output=True)
        return sorted(read.stdout.decode().split())

    studio = start("--tables", 1, "--phones")
    studio.ask("add-team")
    origin, room = f"http://{PRETEND_NETWORK}:{studio.port}", studio.room()
    join = f"{origin}/{room['code']}"
    assert scanned(open_page(studio.url + "projector", PROJECTOR), 1, on_paper=False) == [join]
    teacher = open_page(studio.url + "codes", LAPTOP)
    links = scanned(teacher, 4, on_paper=True)
    chairs = [link for link in links if "/s/" in link]
    assert {*links} - {*chairs} == {join, origin + room["teams"][0]["link"]}
    check(teacher)

    neighbours = [joined(open_page, chair) for chair in chairs]
    HttpPhone(studio)
    teacher.get_by_role("link", name="Class").click()
    plan(teacher, "Nim", "Start now", partners="neighbour")
    for phone in neighbours:
        expect(teacher.locator("#plays li").first).to_contain_text(phone.pseudonym)

    teacher.set_viewport_size({"width": 360, "height": 720})
    check(teacher)
    teacher.click("#which-class")
    teacher.fill("#class-name", "Thursdays")
    press(teacher, "Make it")
    expect(teacher.locator("#class-problem")).to_contain_text("still running")
    check(teacher)
    studio.ask("activity/command", id=studio.room()["running"]["id"], do="end")
    press(teacher, "Make it")
    expect(teacher.locator("#which-class")).to_contain_text("Thursdays")
    expect(teacher.locator("#head-count")).to_have_text("None yet")
    assert room["code"] not in teacher.inner_text("#join-link")
    teacher.click("#which-class")
    press(teacher, "Open class")
    expect(teacher.locator("#students li")).to_have_count(3)
    expect(neighbours[0].page.locator("body")).to_contain_text("Nim")
