"""The phone's page in a real browser, drawing what the test hands it in the studio's place."""

import json
import random
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from facedown.rules.state import A
from facedown_host import studio
from facedown_host.formats.load import load_game
from facedown_host.studio.phone.pages import frame
from facedown_host.studio.phone.prospects import prospects_of
from facedown_host.studio.phone.seat import word_seat
from facedown_host.studio.phone.words import Words
from facedown_testing.browser_phone import BrowserPhone, faults
from support.phones import EVERY_GAME, after, positions, seat_of

NARROW = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
SIDEWAYS = {"width": 568, "height": 320}
LONG = "Eine außerordentlich umständliche Entscheidungsmöglichkeitsbezeichnung"


class Stage:
    def __init__(self, open_page):
        self.page, self.taps, self.shown, self.count = open_page("about:blank", NARROW), [], {}, 0
        self.phone, self.refusal = BrowserPhone(self.page), ""
        self.page.route("**/*", self._answer)

    def _answer(self, route):
        request, address = route.request, urlsplit(route.request.url)
        if address.path == "/":
            route.fulfill(body=frame("/phone").body, content_type="text/html")
        elif address.path.startswith("/static"):
            route.fulfill(path=Path(studio.__file__).parent / address.path[1:])
        elif address.path.endswith("/prospects"):
            route.fulfill(json=self.prospects(request.post_data_json))
        elif request.method == "POST":
            self.taps.append(request.post_data_json)
            route.fulfill(status=400 if self.refusal else 204, body=self.refusal)
        elif address.query == "has=":
            route.fulfill(body=json.dumps(self.shown), headers={"x-page": "tag"})

    def show(self, game, state=None, reports=(), seat=A, results=False, **changes):
        """A new play, already past its rules."""
        words, self.count = Words(game.text), self.count + 1
        state = state or game.start()
        self.position = state, seat, words
        play = word_seat(seat_of(game, seat, state, reports)) | changes
        play |= {"id": f"p{self.count}", "results": play["results"] if results else []}
        self.shown = {"words": words.for_the_page(), "direction": words.direction, "play": play}
        self.shown["onward"], play["title"] = "Next", f"{play['title']} {self.count}"
        if self.page.url == "about:blank":
            self.page.goto("http://127.0.0.1/?preview")
        self.refresh()
        self.page.wait_for_function("title => document.title === title", arg=play["title"])

    def prospects(self, tap):
        (state, seat, words), choice = self.position, tap["choice"]
        is_stale = tap["play"] != self.shown["play"]["id"]
        return [] if is_stale else prospects_of(state, seat, [choice], words).get(choice, [])

    def refresh(self):
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def is_too_wide(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture
def stage(open_page):
    return Stage(open_page)


def own_game(tmp_path, text):
    (path := tmp_path / "own.toml").write_text(f"format = 1\nrounds = 2\n{text}", encoding="utf-8")
    return load_game(str(path))


def second_decision(game):
    played = list(positions(game, random.Random(3)))
    state, reports, _ = played[min(1, len(played) - 2)]
    return state, reports, state.movers()[0]


@pytest.mark.slow
def test_every_game_fits_320_pixels_and_can_be_chosen_in(stage):
    for name in EVERY_GAME:
        stage.show(game := load_game(name), *second_decision(game))
        assert stage.page.get_attribute("footer button", "aria-disabled") == "true", name
        stage.phone.pick()
        assert stage.phone.text("footer [aria-disabled=false]").startswith("Lock"), name
        assert not stage.is_too_wide(), name


@pytest.mark.slow
def test_axe_finds_no_fault_in_any_kind_of_screen(stage):
    for name in ("boost-or-pass", "odd-pot", "first-price", "trilemma"):
        stage.show(game := load_game(name), *second_decision(game))
        stage.phone.pick()
        assert not faults(stage.page), name
    stage.page.get_by_role("button", name="Rules").click()
    assert not faults(stage.page)
    stage.page.set_viewport_size(SIDEWAYS)
    *_, (state, reports, _) = positions(game := load_game("first-price"), random.Random(1))
    for results in (True, False):
        stage.show(game, state, reports, results=results)
        assert not faults(stage.page)
        assert not stage.is_too_wide()


def test_an_amount_starts_empty_and_is_typed_or_stepped(stage, tmp_path):
    game = own_game(tmp_path, 'choices = "-20..20 by 2"\npay = "mine"')
    stage.show(game)
    page, lock = stage.page, stage.page.locator("footer button")
    assert page.input_value(".figure") == ""
    for wrong in ("7", "22", "x"):
        page.fill(".figure", wrong)
        assert lock.get_attribute("aria-disabled") == "true"
        assert wrong in stage.phone.text(".failed")
    for typed, meant in (("−4", "−4"), (" 08 ", "8"), ("١٢", "12"), ("１０", "10")):
        page.fill(".figure", typed)
        assert lock.inner_text() == f"Lock: {meant}"
    page.get_by_role("button", name="More").click()
    page.wait_for_selector(".leads[aria-busy=false] .mine b:has-text('+12')")
    page.fill(".figure", "-6")
    stage.phone.press()
    page.wait_for_selector(".chooser:disabled")
    assert stage.taps[0]["choice"] == "-6"


def test_a_keyboard_can_play_and_news_does_not_disturb_the_pick(stage):
    stage.show(load_game("fake"))
    page = stage.page
    page.focus(".stage")
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    stage.shown["play"]["turn"] = "They have locked"
    stage.refresh()
    page.wait_for_selector("#spoken:has-text('They have locked')")
    page.wait_for_timeout(450)
    for _ in range(2):
        page.keyboard.press("Enter")
    page.wait_for_selector(".chooser:disabled")
    assert [(tap["decision"], tap["choice"]) for tap in stage.taps] == [("play/0", "red")]


def test_a_tap_that_is_refused_says_why_and_can_be_made_again(stage):
    stage.show(load_game("fake"))
    stage.refusal = "The disk is full."
    stage.phone.choose("red")
    stage.page.wait_for_selector("footer [role=alert]:has-text('The disk is full.')")
    stage.refusal = ""
    stage.phone.press()
    stage.page.wait_for_selector("footer [role=alert]", state="detached")
    assert stage.taps[0] == stage.taps[-1]


def test_a_double_tap_on_next_does_not_skip_the_screen_after(stage):
    *_, (state, reports, _) = positions(game := load_game("trust"), random.Random(1))
    stage.show(game, state, reports, results=True)
    stage.page.wait_for_timeout(450)
    stage.page.evaluate("for (const _ of [1, 2]) document.querySelector('footer button').click()")
    assert stage.page.get_attribute(".play", "data-mode") == "result"


def test_many_long_labels_in_any_script_fit_and_stay_text(stage, tmp_path):
    labels = ["<img src=x>", "合作", "Сотрудничать", LONG, *(f"خيار {n}" for n in range(26))]
    names = json.dumps([f"c{n}" for n in range(len(labels))])
    text = "".join(f'choice.c{n} = "{label}"\n' for n, label in enumerate(labels))
    stage.show(own_game(tmp_path, f'title = "لعبة"\nchoices = {names}\npay = "-1"\n[text]\n{text}'))
    assert stage.page.locator(".option .name").all_inner_texts() == labels
    assert stage.page.evaluate("document.dir") == "rtl"
    stage.phone.pick("c3")
    stage.page.wait_for_selector(".leads .payout")
    assert stage.page.locator(".leads .against").all_inner_texts() == labels
    assert not stage.is_too_wide()


def test_neither_card_of_a_result_stands_out_by_its_size(stage):
    stage.show(game := load_game("fake"), *after(game, "red/blue"), results=True)
    faces = stage.page.locator(".turning .face")
    assert faces.all_inner_texts() == ["Red", "Blue"]
    one, other = faces.evaluate_all("all => all.map((face) => getComputedStyle(face).fontSize)")
    assert one == other
