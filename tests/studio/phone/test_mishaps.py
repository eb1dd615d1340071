"""Real browsers at a real studio, through what goes wrong in a classroom."""

import pytest

from facedown_testing.browser_phone import BrowserPhone, faults
from facedown_testing.studio import PHONE, HttpPhone

pytestmark = pytest.mark.slow


def test_a_play_outlives_a_lost_answer_a_reload_a_kill_and_a_forgetful_browser(start, open_page):
    studio = start()
    a, b = (BrowserPhone(open_page(studio.join_link, PHONE)) for _ in range(2))
    a.page.wait_for_selector(".door")
    assert not faults(a.page)
    pseudonym, code = a.join(), a.return_code
    assert not faults(a.page)
    assert code not in a.text(".lobby")
    b.join()
    a.page.reload()
    assert a.text(".lobby h1") == pseudonym
    studio.start("fake", rounds=3)

    # The tap arrives, its answer does not, and it is sent again once round 2 is due.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    b.choose("blue")
    a.page.route("**/choose", lose_the_answer)
    a.choose("red")
    a.wait_for("result")
    with a.page.expect_response("**/choose"):
        a.page.unroute("**/choose")

    # A tap made while the studio is dead is kept through the phone's reload, and then counts.
    assert a.play_on() and b.play_on()
    b.choose("red")
    a.page.wait_for_selector(".turn:has-text('They have locked')")
    studio.process.kill()
    studio.process.wait()
    a.page.wait_for_selector("#offline:not(:empty)")
    a.choose("blue")
    a.page.goto("about:blank")
    studio = start(port=studio.port)
    a.page.goto(studio.origin)
    b.wait_for("result")
    assert b.text("#offline") == ""

    # The third round is played from a browser that has never seen this student.
    again = BrowserPhone(open_page(studio.origin, PHONE))
    again.page.click("summary")
    again.page.fill("details input", code.lower())
    again.page.keyboard.press("Enter")
    a.page.wait_for_selector(".door .notice")
    again.choose("red")
    b.choose("red")
    assert not again.play_on()
    played = again.page.locator(".rounds .move").all_inner_texts()
    assert played == ["Red", "Red", "Blue", "Red", "Red", "Blue"]
    again.leave()
    assert again.text(".lobby h1") == pseudonym
    assert again.page.locator(".lobby td b").all_inner_texts() == ["4", "4"]


def test_a_play_outlives_two_tabs_the_back_button_and_a_sleep(start, open_page):
    studio = start()
    a = BrowserPhone(open_page(studio.join_link, PHONE))
    a.join()
    b = HttpPhone(studio)
    studio.start("fake", rounds=3)
    assert a.play_on()

    # The second tab has picked otherwise, and has not heard that the first has locked.
    tab = BrowserPhone(a.page.context.new_page())
    tab.page.goto(studio.origin)
    assert tab.play_on()
    tab.pick("blue")
    tab.page.route("**/page?*", lambda route: None)
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    a.choose("red")
    a.page.wait_for_selector(".turn.waiting")
    b.choose("red")
    with tab.page.expect_response("**/choose"):
        tab.press()
    tab.page.close()

    assert a.play_on()
    a.page.go_back()
    a.page.go_forward()
    a.choose("blue")
    a.page.wait_for_selector(".turn.waiting")

    # It sleeps through the reveal, which it is shown when it wakes.
    a.page.context.set_offline(True)
    a.page.wait_for_selector("#offline:not(:empty)")
    b.choose("red")
    a.page.context.set_offline(False)
    a.wait_for("result")
    assert a.play_on()
    assert a.page.locator(".rounds .move").all_inner_texts() == ["Blue", "Red", "Red", "Red"]
