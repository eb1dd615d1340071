"""Partners, sides and versions."""

import random
from collections import Counter

import pytest

from facedown_host.common.errors import UserError
from facedown_host.studio import teams
from facedown_host.studio.course.matching import match
from facedown_host.studio.course.plan import Planned, prepare
from support.classroom import type_in
from support.lessons import Class


def meetings(turns):
    return Counter(frozenset(pair) for pairs in turns for pair in pairs)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 10, 13])
def test_strangers_all_meet_before_any_two_meet_again_and_take_each_side_equally(size):
    room = Class(size, seed=size)
    room.start(partners="same")  # whoever is odd in this must not spoil what follows
    room.finish_activity()
    plays = size - 1 + size % 2
    room.start(plays=plays)
    turns = room.finish_activity()
    assert len(turns) == plays and set(meetings(turns).values()) == {1}
    lead = Counter()
    for pairs in turns:
        assert sorted(n for pair in pairs for n in pair if n) == sorted(room.course.students)
        for a, b in pairs:
            lead.update({a: 1, b: -1})
        assert max(map(abs, lead.values())) <= 1


def test_sides_are_roles_even_where_a_device_would_draw_for_them():
    room = Class(6)
    room.start("ultimatum", plays=4)
    room.finish_activity()
    roles = Counter((row["player"], row["role"]) for row in room.rows())
    assert len(roles) == 12 and set(roles.values()) == {2}


def test_strangers_are_new_from_one_activity_to_the_next():
    room, turns = Class(8), []
    for plays in (3, 2, 2):
        room.start(plays=plays)
        turns += room.finish_activity()
    assert set(meetings(turns).values()) == {1}


@pytest.mark.parametrize("seed", range(5))
def test_strangers_stay_new_across_activities_as_students_come_and_go(seed):
    room, turns = Class(12, seed), []
    for leaver in room.students[:4]:
        room.start()
        turns += room.finish_activity()
        room.go(leaver)
        room.join()
    assert set(meetings(turns).values()) == {1}


def can_pair(players, barred):
    """By trying every way."""
    if not players:
        return True
    first, *rest = players
    others = (other for other in rest if frozenset((first, other)) not in barred)
    return any(can_pair([p for p in rest if p != other], barred) for other in others)


def test_whoever_comes_and_goes_no_pair_is_repeated_that_need_be():
    dice = random.Random(1)
    for trial in range(300):
        players = list(range(1, dice.choice([5, 7, 9, 11])))
        barred = {frozenset(dice.sample(players, 2)) for _ in range(len(players) ** 2 // 2)}
        pairs = match(players, lambda *pair, no=barred: frozenset(pair) in no, "seed", trial)
        assert barred.isdisjoint(map(frozenset, pairs)) == can_pair(players, barred)


def test_nobody_is_odd_twice_running_whatever_the_activities():
    room, odd = Class(3), []
    for how in ({"plays": 5}, {"partners": "same"}, {}, {"partners": "same"}, {"plays": 2}):
        room.start(**how)
        odd += [sum(pair) for pairs in room.finish_activity() for pair in pairs if 0 in pair]
    assert len(odd) == 10 and all(a != b for a, b in zip(odd, odd[1:], strict=False))
    by_bots = [row for row in room.rows() if row["bot"]]
    assert len(by_bots) == 2 and not any(row["player"] for row in by_bots)


def test_the_same_partners_stay_together_swap_sides_and_wait_for_each_other():
    room = Class(4)
    room.start(plays=4, partners="same")
    first = room.finish_turn()
    (a, b), play = first[0], room.play_of(room.course.students[first[0][0]])
    room.finish(play)
    room.go(room.course.students[a])
    second = [(b, a), *room.finish_turn()]
    assert sorted(second) == sorted((b, a) for a, b in first)
    room.course.arrive(room.course.students[a])
    assert frozenset((b, 0)) in meetings([room.finish_turn()])
    assert meetings([room.finish_turn()]) == meetings([first])


def test_neighbours_are_paired_only_when_each_has_asked_for_the_other():
    room = Class(5)
    ann, ben, cat, dan, eve = room.students
    room.start(partners="neighbour")
    room.course.ask_neighbour(ann, ben.number)
    room.course.ask_neighbour(cat, ben.number)
    room.wait(30)
    assert {room.course.scene(student).kind for student in room.students} == {"pair"}
    assert room.course.askers(ben) == [ann, cat]
    room.course.ask_neighbour(ben, ann.number)
    with pytest.raises(UserError, match="has a neighbour"):
        room.course.ask_neighbour(dan, ben.number)
    room.wait(1)
    assert set(room.finish_turn()[0]) == {ann.number, ben.number}

    room.course.sit(eve, "3A")
    room.course.sit(cat, "3A")  # Eve had scanned the wrong desk
    room.course.sit(dan, "3B")
    room.wait(25)
    assert set(meetings(room.finish_activity())) == {
        frozenset((cat.number, dan.number)),
        frozenset((eve.number, 0)),
    }


@pytest.mark.parametrize("size", [6, 9, 14])
def test_versions_are_dealt_evenly_and_only_the_first_play_is_a_first_time(size):
    room = Class(size, seed=size)
    room.start("fake", "fake:harbour", "fake:trading-floor", plays=3, rounds=1)
    assert "Harbour" not in room.activity.title
    room.finish_activity()
    rows = [row for row in room.rows() if row["player"]]
    for own in (rows, [row for row in rows if row["first_time"] == 1]):
        plays = {(row["play"], row["labels"]) for row in own if row["partner"] != "bot"}
        dealt = Counter(labels for _, labels in plays)
        assert len(dealt) == 3 and max(dealt.values()) - min(dealt.values()) <= 1
    firsts = Counter(row["player"] for row in rows if row["first_time"] == 1)
    assert len(firsts) == size and set(firsts.values()) == {1}
    assert len({row["study"] for row in rows} - {""}) == 1


def test_which_version_goes_first_is_drawn():
    dealt = set()
    for seed in range(8):
        room = Class(2, seed)
        room.start("fake", "fake:harbour")
        dealt.add(room.play_of(room.students[0]).version.game.labels)
    assert dealt == {"", "harbour"}


@pytest.mark.parametrize(("count", "plays"), [(2, 1), (5, 2)])
def test_a_pair_tests_a_teams_game_that_neither_wrote_or_has_played(folder, count, plays):
    for number in range(count):
        teams.add_team(folder, number)
    room = Class(4 * count)
    room.start("teams", versions=prepare(Planned(game="teams"), folder), plays=plays)
    room.wait(2)
    assert {room.course.scene(student).kind for student in room.students} == {"team"}
    for place, student in enumerate(room.students):
        room.course.set_team(student, room.activity.teams[place % count])
    room.wait(1)
    room.finish_activity()
    tested = Counter()
    for played in room.course.played(room.activity.id):
        for number in played.saved.students:
            assert room.course.students[number].team != played.version.team
            tested[number, played.version.team] += 1
    assert len(tested) == 4 * count * plays and set(tested.values()) == {1}
    assert {row["device"] for row in room.rows()} == {f"Team {n + 1}" for n in range(count)}


def test_after_the_teams_revise_testers_still_get_games_that_are_new_to_them(folder):
    for number in range(5):
        teams.add_team(folder, number)
    room, played = Class(20), Counter()
    for place, student in enumerate(room.students):
        room.course.set_team(student, f"team-{place % 5 + 1}")
    for title in ("First thoughts", "Second thoughts"):
        for workbook in folder.glob("team-*"):
            type_in(workbook, {"title": title})
        room.start("teams", versions=prepare(Planned(game="teams"), folder))
        room.finish_activity()
        played.update({(row["player"], row["game"]) for row in room.rows()})
        assert {row["first_time"] for row in room.rows()} == {1}
    assert len(played) == 40
