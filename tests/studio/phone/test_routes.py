"""Joining, getting back in and tapping, over the phone's own requests."""

import pytest

from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.load import load_game
from facedown_host.studio.course.plan import Planned
from facedown_host.studio.course.register import Door
from facedown_host.studio.course.version import make_version
from facedown_host.studio.phone import watch

pytestmark = pytest.mark.anyio


async def test_a_student_joins_by_the_code_once_and_a_stranger_learns_nothing(wires, room):
    phone = wires.phone()
    assert "door" in await phone.page()
    assert room.links.code not in (await phone.http.get("/")).text
    assert (await phone.send("join", code="AAAAA")).status_code == 400
    assert (await phone.send("choose", play="x")).status_code == 403
    first = await phone.join(code=f" {room.links.code.lower()} ")
    assert (await phone.join())["who"] == first["who"]
    assert [student.pseudonym for student in room.course.enrolled] == [first["who"]["pseudonym"]]


async def test_the_cookie_lasts_and_is_kept_from_scripts_and_other_sites(wires, room):
    cookie = (await wires.phone().send("join", code=room.links.code)).headers["set-cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", "max-age=31536000"))


async def test_a_return_code_moves_a_student_and_their_play_to_another_phone(wires, room):
    old, _ = await wires.pair("fake")
    await old.choose("red")
    before, held = await old.page(), old.next_answer()
    student = room.course.student(next(iter(old.http.cookies.values())))
    await wires.settle()
    room.course.set_door(Door(open=False))
    await (new := wires.phone()).send("return", value=student.return_code.lower())
    assert await new.page() == before
    assert (await held).json()["door"]["wasIn"]
    assert (await old.send("choose", play="x")).status_code == 403


@pytest.mark.parametrize(("path", "field"), [("return", "value"), ("join", "code")])
async def test_guessing_is_limited_even_when_it_then_comes_right(wires, room, path, field):
    code = (await wires.phone().join())["who"]["returnCode"]
    right, guesser = {field: code if path == "return" else room.links.code}, wires.phone()
    for _ in range(10):
        await guesser.send(path, **{field: "AAAAAA"})
    assert "too many" in (await guesser.send(path, **right)).text
    assert (await wires.phone().send(path, **right)).status_code == 204


async def test_a_closed_door_and_a_removed_student(wires, room):
    code = (await (phone := wires.phone()).join())["who"]["returnCode"]
    room.course.remove(room.course.enrolled[0])
    room.course.set_door(Door(open=False))
    assert (await phone.page())["door"]["wasIn"]
    assert (await phone.send("return", value=code)).status_code == 400
    assert "closed" in (await phone.send("join", code=room.links.code)).text


async def test_from_the_second_lesson_the_door_expects_those_who_have_joined(wires, room):
    assert not (await wires.phone().page())["door"]["hasMet"]
    room.course.use_lesson()
    room.course.begin_lesson()
    assert (await wires.phone().page())["door"]["hasMet"]


async def test_a_student_who_lingers_at_an_end_is_told_that_the_next_play_waits(wires):
    a, b = await wires.pair("dictator", plays=2)
    tap = await a.choose("3")
    play = (await b.page())["play"]
    assert play["ending"] and play["mood"] == "awaited"
    await b.send("onward", play=tap["play"])
    assert not (await b.page())["play"]["ending"]


async def test_the_lobby_has_only_the_words_that_all_versions_share(wires, room):
    await (phone := wires.phone()).join()
    texts = ({"title": title, "phone.idle": "Espera"} for title in ("Puerto", "Bolsa"))
    games = (apply_labels(load_game("fake"), own, own["title"].lower(), "x") for own in texts)
    room.course.add(Planned(game=["fake", "fake"]), [make_version(game) for game in games])
    page = await phone.page()
    assert page["lobby"]["status"] == "Espera"
    assert "Puerto" not in str(page) and "Bolsa" not in str(page)


async def test_a_name_is_asked_for_and_reaches_no_phone(wires, room):
    await (early := wires.phone()).join()
    room.course.set_door(Door(asks_names=True))
    assert (await early.page())["lobby"]["asks"] == "name"
    await early.send("name", value="王小明")
    await (late := wires.phone()).join(name="Zoë")
    assert sorted(student.name for student in room.course.enrolled) == ["Zoë", "王小明"]
    lobbies = [await early.page(), await late.page()]
    wires.start("fake")
    sent = str([*lobbies, await early.page(), await late.page()])
    assert "Zoë" not in sent and "王" not in sent


async def test_a_tap_that_comes_again_or_late_does_nothing(wires):
    a, b = await wires.pair("fake")
    tap = await a.choose("red")
    await a.send("choose", **tap | {"choice": "blue"})
    await b.choose("blue")
    assert (await a.send("choose", **tap)).status_code == 204
    play = (await a.page())["play"]
    assert (play["locked"], [own["played"] for own in play["rounds"]]) == (
        "",
        [[["Red"], ["Blue"]]],
    )
    illegal = tap | {"decision": play["decision"]["id"], "choice": "green"}
    assert (await a.send("choose", **illegal)).status_code == 400


async def test_a_pause_is_shown_and_holds_back_a_tap(wires, room):
    a, _ = await wires.pair("fake")
    with room.course.change():
        room.course.running.set_paused(True)
    page = await a.page()
    assert page["paused"] and "paused" in page["play"]["turn"]
    await a.send("choose", play="", decision=page["play"]["decision"]["id"], choice="red")
    assert not (await a.page())["play"]["locked"]


async def test_the_odd_student_is_told_of_their_bot(wires):
    phones = [wires.phone() for _ in range(3)]
    for phone in phones:
        await phone.join()
    wires.start("fake")
    plays = [(await phone.page())["play"] for phone in phones]
    told = sorted((play["sides"][1]["name"], "bot" in play["note"]) for play in plays)
    assert told == [("Bot", True), ("They", False), ("They", False)]


async def test_neighbours_pair_by_a_number_or_by_a_desks_codes(wires, room):
    a, b, c, d = phones = [wires.phone() for _ in range(4)]
    for phone in (a, b):
        await phone.join()
    for phone, chair in ((c, "3A"), (d, "3B")):
        room.links.saved.tables = 3
        link = room.links.chairs[chair]
        assert (await phone.http.get(link)).status_code == 200
        await phone.join(code="", desk=link[3:])
        await phone.send("desk", value=link[3:])
    wires.start("fake", partners="neighbour")
    assert (await a.send("neighbour", value="me")).status_code == 400
    await a.send("neighbour", value=(await b.page())["lobby"]["number"])
    [(_, number)] = (await b.page())["lobby"]["offers"]
    await b.send("neighbour", value=number)
    room.course.tick()
    plays = [(await phone.page())["play"]["id"] for phone in phones]
    assert plays[0] == plays[1] != plays[2] == plays[3]


async def test_each_student_sees_their_own_plays_and_place(wires):
    a, b = await wires.pair("ultimatum")
    await a.choose("3")
    tap = await b.choose("accept")
    for phone, mine, theirs, place in ((a, "7", "3", 1), (b, "3", "7", 2)):
        await phone.send("onward", play=tap["play"])
        lobby = (await phone.page())["lobby"]
        assert [own["chips"] for own in lobby["plays"]] == [[mine, theirs]]
        assert sorted(lobby["plays"][0]["moves"]) == ["3", "Accept"]
        assert f"place {place} of 2" in lobby["details"][0]


async def test_a_large_decision_gives_one_amounts_prospects_on_request(wires):
    a, _ = await wires.pair("travellers-dilemma")
    tap = {"play": "", "decision": (await a.page())["play"]["decision"]["id"]}
    assert ["80", "+80", "+80", ""] in (await a.send("prospects", **tap, choice="80")).json()
    assert (await a.send("prospects", **tap, choice="101")).json() == []


async def test_one_student_can_hold_only_a_few_requests_and_none_for_long(wires, room, monkeypatch):
    await (phone := wires.phone()).join()
    held = [phone.next_answer() for _ in range(10)]
    await wires.settle()
    assert [own.result().status_code for own in held if own.done()] == [204] * 6
    wires.start("fake")
    assert [(await own).status_code for own in held[6:]] == [200] * 4
    monkeypatch.setattr(watch, "HELD_S", 0)
    await phone.page()
    assert (await phone.next_answer()).status_code == 204
    assert room.course.enrolled[0].connections == 0
