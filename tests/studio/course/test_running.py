"""A lesson under way, with the things that go wrong in a room."""

import sqlite3
import time

import pytest

from facedown_host.common.errors import UserError
from facedown_host.studio.course.plan import Plan, Planned
from facedown_host.studio.course.register import Door
from facedown_host.studio.course.students import MAX_STUDENTS
from support.lessons import Class

DILEMMA = "prisoners-dilemma"


def pair_at(game=DILEMMA, others=0, path=":memory:", **how):
    room = Class(2 + others, path=path)
    room.start(game, **how)
    play = room.play_of(room.students[0])
    return room, play, *room.seated(play)


def test_a_tap_counts_once_and_never_for_the_next_decision():
    room, play, a, b = pair_at(rounds=2)
    first = play.decision
    with pytest.raises(UserError):
        room.course.choose(a, first, "shrug")
    assert room.course.choose(a, first, "betray")
    assert not room.course.choose(a, first, "cooperate")
    assert room.course.choose(b, first, "cooperate")
    assert not room.course.choose(b, first, "cooperate")
    assert [event.move for event in play.events] == [("betray", "cooperate")]
    assert play.awaited() == [0, 1]


def test_a_restart_keeps_a_lone_lock_the_cards_and_who_has_met(tmp_path):
    room, play, a, _ = pair_at("first-price", others=2, path=tmp_path / "saved", plays=3)
    room.move(a, "1")
    cards, first = (
        play.state.key(),
        {frozenset(p.saved.students) for p in room.course.running.open.values()},
    )
    room.restart()
    again = room.play_of(room.course.students[a.number])
    assert (again.state.key(), again.locked, again.decision) == (cards, ["1", None], play.decision)
    assert {frozenset(pair) for pair in room.finish_turn()} == first
    room.restart()
    later = [frozenset(pair) for pairs in room.finish_activity() for pair in pairs]
    assert len({*first, *later}) == 6 == len(room.course.unlogged())


def test_a_move_that_cannot_be_saved_is_neither_made_nor_shown(tmp_path):
    room, play, a, b = pair_at(path=tmp_path / "saved")
    room.move(a)
    told = []
    room.course.listeners.append(told.append)
    room.course.store.db.execute("PRAGMA query_only = ON")
    with pytest.raises(UserError, match="could not save"):
        room.move(b)
    assert not told and not room.play_of(b).events
    room.course.store.db.execute("PRAGMA query_only = OFF")
    room.move(b)
    assert room.play_of(b).events and len(told) == 2


@pytest.mark.parametrize(("has_gone", "seconds"), [(True, 60), (False, 180)])
def test_a_bot_finishes_for_one_who_leaves_or_stalls_and_the_log_says_whose_moves_are_whose(
    has_gone, seconds
):
    room, play, a, b = pair_at(rounds=3)
    for student in (a, b, a):
        room.move(student)
    if has_gone:
        room.go(b)
    room.wait(seconds - 1)
    assert play.awaited() == [1]
    room.wait(1)
    assert play.awaited() == [0] and play.stood_in == [False, True]
    assert room.course.scene(b).kind == "wait" and room.course.was_replaced(b)
    room.finish(play)
    theirs = [(row["player"], bool(row["bot"])) for row in room.rows() if row["seat"] == "B"]
    assert theirs == [(b.pseudonym, False), ("", True), ("", True)]
    assert room.course.results(a)[0].with_bot and not room.course.standing(a)


def test_nobody_is_replaced_for_talking_a_pause_or_the_wifi():
    room, play, a, b = pair_at()
    room.wait(600)  # neither has locked
    room.move(a)
    with room.course.change():
        room.course.running.set_paused(True)
    with pytest.raises(UserError, match="paused"):
        room.move(b)
    room.wait(600)
    with room.course.change():
        room.course.running.set_paused(False)
    room.go(a)
    room.go(b)
    room.wait(600)
    room.course.arrive(a)
    room.now += 3600  # the laptop's lid was shut
    room.wait(30)
    assert play.awaited() == [1] and not any(play.bots)


def test_a_pair_who_have_both_gone_do_not_hold_up_the_class():
    room, play, a, b = pair_at(others=2, plays=2)
    room.go(a)
    room.go(b)
    room.finish(next(own for own in room.course.running.open.values() if own is not play))
    room.wait(181)
    assert play.over and not play.finished and room.activity.turn == 2


def test_nor_does_the_odd_one_who_never_moves():
    room = Class(3)
    room.start(DILEMMA, plays=2)
    between_people, with_bot = room.course.running.open.values()
    room.finish(between_people)
    room.wait(179)
    assert not with_bot.over
    room.wait(1)
    assert with_bot.over and room.activity.turn == 2


def test_a_removed_student_is_out_at_once_and_their_partner_plays_on():
    room, play, a, b = pair_at(plays=2)
    room.course.remove(b)
    room.wait(1)
    assert not room.course.student(b.key) and play.stood_in == [False, True]
    with pytest.raises(UserError):
        room.course.rejoin(b.return_code)
    assert {*room.finish_activity()[1][0]} == {a.number, 0}


def test_latecomers_get_a_play_while_the_turn_is_young_and_otherwise_the_next():
    room = Class(4)
    room.start(plays=2)
    early = [room.join(), room.join()]
    room.wait(1)
    assert room.play_of(early[0]) is room.play_of(early[1]) is not None
    for play in list(room.course.running.open.values())[:2]:
        room.finish(play)
    late = [room.join(), room.join()]
    room.wait(30)
    assert room.course.scene(late[0]).kind == "wait"
    assert len(room.finish_activity()[1]) == 4


def test_a_turn_waits_a_moment_for_phones_that_slept_while_the_teacher_talked():
    room = Class(9)
    for student in room.students[3:]:
        room.go(student)
    room.start()
    room.wait(10)
    assert not room.course.running.open and len(room.course.running.sleepers) == 6
    for student in room.students[3:8]:
        room.course.arrive(student)
    room.wait(1)
    assert all(map(all, pairs := room.finish_turn())) and len(pairs) == 4


def test_students_who_have_left_are_waited_for_only_once():
    room = Class(4)
    for student in room.students[2:]:
        room.go(student)
    room.start(plays=2)
    room.wait(20)
    assert [len(pairs) for pairs in room.finish_activity()] == [1, 1]


def test_an_activity_that_starts_in_an_empty_room_waits_for_its_players():
    room = Class(0)
    room.start()
    room.wait(100)
    first = room.join()
    room.wait(21)
    assert any(room.play_of(first).bots)


def test_ending_keeps_the_moves_made_and_reveals_no_lone_lock():
    room, play, a, b = pair_at(rounds=3, plays=5)
    for student in (a, b, a):
        room.move(student)
    with room.course.change():
        room.course.running.end()
    assert [(row["round"], row["finished"]) for row in room.rows()] == [(1, 0), (1, 0)]
    assert not room.course.choose(b, play.decision, "betray")


def test_standing_is_by_the_mean_of_plays_that_count():
    room, play, a, b = pair_at(rounds=1)
    room.move(a, "betray")
    room.move(b, "cooperate")
    assert [room.course.standing(student)[:2] for student in (a, b)] == [(1, 2), (2, 2)]
    room.course.leave_out({play.id})
    assert not room.course.standing(a)


def test_a_second_activity_or_a_plan_never_ends_the_one_that_is_running():
    room, play, *_ = pair_at()
    plan = Plan(title="Next", activity=[Planned(game="nim")])
    for interrupt in (
        room.start,
        room.course.begin_lesson,
        lambda: room.course.load_plan(plan, []),
    ):
        with pytest.raises(UserError, match="still running"):
            interrupt()
    assert not play.over


def test_next_week_is_a_new_lesson_with_the_same_students_and_what_was_left_of_the_plan(
    monkeypatch,
):
    room, play, a, _ = pair_at()
    left = room.course.add(Planned(game=DILEMMA), room.activity.versions)
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    room.wait(2)
    assert [lesson.name for lesson in room.course.lessons()] == ["Lesson 1", "Lesson 2"]
    assert play.over and room.course.scene(a)[:2] == ("lobby", left)
    room.course.name_lesson("lesson 1")
    assert room.course.lesson.name == "lesson 1 (2)"


def test_getting_back_in_signs_out_the_other_phone():
    room, play, a, _ = pair_at()
    room.course.set_door(Door(open=False))
    with pytest.raises(UserError, match="closed"):
        room.join()
    old_key, code = a.key, a.return_code
    assert room.course.rejoin(f" {code[:3].lower()}-{code[3:]}") is a
    assert not room.course.student(old_key) and room.play_of(a) is play
    room.course.renew_return_code(a)
    with pytest.raises(UserError):
        room.course.rejoin(code)


def test_a_full_class_has_distinct_pseudonyms_and_refuses_one_more():
    room = Class(MAX_STUDENTS)
    assert len({student.pseudonym for student in room.students}) == MAX_STUDENTS
    with pytest.raises(UserError, match=f"takes {MAX_STUDENTS}"):
        room.join()
    room.course.remove(room.students[0])
    assert room.join().number != room.students[0].number


def test_names_are_kept_only_if_asked_for_and_erasing_leaves_no_trace(tmp_path):
    room = Class(0, path=tmp_path / "saved")
    assert room.join("Unasked").name == ""
    room.course.set_door(Door(asks_names=True))
    assert room.join(" Wilhelmina\x1b\n Q ").name == "Wilhelmina Q"
    room.course.erase_names()
    assert not any(b"Wilhelmina" in path.read_bytes() for path in tmp_path.glob("saved*"))


def test_a_newer_or_damaged_store_is_refused_and_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "newer").execute("PRAGMA user_version = 2")
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    for name in ("newer", "damaged"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(UserError, match=name):
            Class(0, path=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
