"""What a phone is sent, and when, does not depend on the other's choice or on a hidden card."""

import json
import random

import pytest

from facedown.rules.state import CHANCE, NOBODY, A, B, IllegalMove, draw
from facedown_host.formats.load import load_game
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.store import Store
from facedown_host.studio.phone import pages
from facedown_host.studio.phone.prospects import prospects_of
from facedown_host.studio.phone.seat import word_seat
from facedown_host.studio.phone.words import Words
from support.phones import EVERY_GAME, seat_of

WITH_HIDDEN_CARDS = {"beer-quiche", "boost-or-pass", "chance", "first-price", "guess", "trilemma"}


def replay(game, moves):
    state, reports = game.start(), []
    for move in moves:
        state, report = state.apply(move)
        reports.append(report)
    return state, reports


def twins(game, seat, dice):
    """Pairs of openings that differ in one deal, and that `seat` may not tell apart."""
    moves, state = [], game.start()
    while state.round == 1 and state.actor != NOBODY:
        if state.actor == CHANCE:
            moves.append(draw(state, dice.randrange))
        else:
            for at in list(range(len(moves)))[-6:]:
                for other, _ in replay(game, moves[:at])[0].chance_outcomes()[:30]:
                    changed = [*moves[:at], other, *moves[at + 1 :]]
                    try:
                        twin = replay(game, changed)[0]
                    except IllegalMove:
                        continue
                    views = [own.view(seat) for own in (state, twin)]
                    known = [(own.seen, own.roles, own.story) for own in views]
                    if changed != moves and known[0] == known[1]:
                        yield moves[:], changed
                        break
            moves.append(tuple(dice.choice(list(state.legal_actions(s))) for s in state.movers()))
        state = state.child(moves[-1])


def told(game, seat, moves):
    """The seat's page, and all that it could ask of a few of its choices."""
    state, reports = replay(game, moves)
    asked = prospects_of(state, seat, state.legal_actions(seat)[::4], Words(game.text))
    return word_seat(seat_of(game, seat, state, reports)), asked


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_card_that_is_hidden_from_a_seat_changes_nothing_on_its_page(name):
    game, compared = load_game(name), 0
    for seat in (A, B):
        for pair in twins(game, seat, random.Random(seat)):
            assert told(game, seat, pair[0]) == told(game, seat, pair[1])
            compared += 1
    assert compared or name not in WITH_HIDDEN_CARDS


async def heard_by_b(wires, monkeypatch, name, moves, last):
    """Every answer to B's phone, and each time that it is woken, up to and after A locks `last`."""
    wires.room.course = course = Course(Store(":memory:"), random.Random(1))
    script, heard = list(moves), []
    monkeypatch.setattr("facedown_host.studio.course.play.draw", lambda *_: script.pop(0))
    phones = await wires.pair(name)
    for student in course.enrolled:
        student.return_code = "SAME"  # it is drawn with no seed
    course.listeners.append(lambda student: heard.append(f"woken: {student.number}"))

    async def act(seat, choice):
        await phones[B].page()
        held = phones[B].next_answer()
        await wires.settle()
        assert not held.done()
        await phones[seat].choose(choice)
        await wires.settle()
        assert held.done()
        heard.append((held.result().headers.raw, held.result().content))

    while script:
        move = script.pop(0)
        for seat, choice in zip(course.scene(course.enrolled[0]).play.awaited(), move, strict=True):
            await act(seat, choice)
    await act(A, last)
    return heard


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("fake", "red/blue blue", "red/blue red"),
        ("travellers-dilemma", "2", "100"),
        ("first-price", "2/6 0", "10/6 10"),
        ("guess", "1 wait/wait 0", "3 wait/wait 3"),
        ("beer-quiche", "weak beer", "strong beer"),
    ],
)
async def test_on_the_wire_b_hears_the_same_whatever_a_holds_and_locks(
    wires, monkeypatch, name, one, other
):
    heard = []
    for story in (one, other):
        *moves, (last,) = [tuple(move.split("/")) for move in story.split()]
        heard.append(await heard_by_b(wires, monkeypatch, name, moves, last))
    assert heard[0] == heard[1]
    assert json.loads(heard[0][-1][1])["play"]["decision"]


@pytest.mark.anyio
@pytest.mark.parametrize("leak", ["in what is sent", "in who is woken"])
async def test_a_planted_leak_is_found(wires, monkeypatch, leak):
    play_page, choose = pages.play_page, Course.choose

    def telling_page(play, *rest):
        return play_page(play, *rest) | {"onward": str(play.locked)}

    def telling_choice(course, student, decision, choice):
        if choice == "red":
            course.save(student)
        return choose(course, student, decision, choice)

    if leak == "in what is sent":
        monkeypatch.setattr(pages, "play_page", telling_page)
    else:
        monkeypatch.setattr(Course, "choose", telling_choice)
    red, blue = [await heard_by_b(wires, monkeypatch, "fake", [], own) for own in ("red", "blue")]
    assert red != blue


@pytest.mark.anyio
async def test_on_the_wire_b_hears_nothing_of_a_hand_or_a_face_down_prize(wires, monkeypatch):
    game, heard = load_game("trilemma"), []
    *_, pair = (own for own in twins(game, B, random.Random(2)) if replay(game, own[0])[0].dealt)
    for moves, place in zip(pair, (0, -1), strict=True):
        card = replay(game, moves)[0].legal_actions(A)[place]
        heard.append(await heard_by_b(wires, monkeypatch, "trilemma", moves, card))
    assert heard[0] == heard[1]
