"""The table solver, against published answers, a brute-force search and its own symmetries."""

import itertools
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facedown_host.analysis.dominance import dominant, dominated, elimination
from facedown_host.analysis.nash import connected_sets, extreme_equilibria
from facedown_host.analysis.pivot import maximin
from support.authoring import write
from support.solving import GRIDS, analysed, table_of

SOLVED = tomllib.loads(Path(__file__).with_name("solved_by_lrsnash.toml").read_text("utf-8"))

# The last column of the rules' figures. Each is "A's mix | B's mix".
PUBLISHED = {
    "ro-sham-bo": ["1/3 1/3 1/3 | 1/3 1/3 1/3"],
    "blue-red": ["1 0 | 1 0", "0 1 | 0 1", "3/4 1/4 | 1/4 3/4"],
    "fake": ["0 1 | 0 1"],
    "odd-pot": [
        "1 0 0 0 0 0 | 0 1 0 0 0 0",
        "0 1 0 0 0 0 | 1 0 0 0 0 0",
        "1/2 1/2 0 0 0 0 | 1/2 1/2 0 0 0 0",
    ],
    "chance": ["1 0 | 1 0", "0 1 | 0 1", "3/4 1/4 | 3/4 1/4"],
    "high-for-low": [f"{m} | {m}" for m in ("0 1 0 0", "0 0 1 0", "0 0 0 1", "0 0 2/3 1/3")],
    "prisoners-dilemma": ["0 1 | 0 1"],
    "normal-form": ["0 1 | 0 1"],
    "oneill": ["2/5 1/5 1/5 1/5 | 2/5 1/5 1/5 1/5"],
}


def written(data):
    return [f"{' '.join(e['a'])} | {' '.join(e['b'])}" for e in data["equilibria"]]


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_equilibria(name):
    assert sorted(written(analysed(name))) == sorted(PUBLISHED[name])


def test_published_worths():
    assert analysed("ro-sham-bo")["equilibrium_payouts"] == [["2/3", "2/3"]]
    data = analysed("high-player-bonus")
    worths = dict(zip(written(data), data["equilibrium_payouts"], strict=True))
    assert worths["1/2 1/8 3/8 | 1/2 1/8 3/8"] == ["17/8", "17/8"]
    assert {"1 0 0 | 0 0 1", "0 0 1 | 1 0 0"} < set(worths)


def test_limbo_has_nine_and_in_each_someone_plays_0():
    data = analysed("limbo")
    assert len(set(written(data))) == len(data["equilibria"]) == 9
    assert all("1" in (found["a"][0], found["b"][0]) for found in data["equilibria"])
    assert data["connected_sets"] == [list(range(9))]


@pytest.mark.parametrize("name", SOLVED)
def test_a_gambit_file_has_the_equilibria_that_lrsnash_found(name):
    rows = [row.split() for row in SOLVED[name]["rows"]]
    by_column = " ".join(itertools.chain(*zip(*rows, strict=True))).replace(",", " ")
    write("t.nfg", f'NFG 1 R "T" {{ "A" "B" }} {{ {len(rows)} {len(rows[0])} }} {by_column}')
    assert sorted(written(analysed("t.nfg"))) == SOLVED[name]["equilibria"]


def dot(shares, gains):
    return sum(share * gain for share, gain in zip(shares, gains, strict=True))


def is_equilibrium(grid, a, b):
    rows = [dot(b, [pair[0] for pair in row]) for row in grid]
    columns = [dot(a, [pair[1] for pair in column]) for column in zip(*grid, strict=True)]
    are_mixes = sum(a) == sum(b) == 1 and min(*a, *b) >= 0
    return are_mixes and dot(a, rows) == max(rows) and dot(b, columns) == max(columns)


def gauss(rows):
    """The one solution of a square system with its right-hand side, if it has one."""
    rows = [list(map(Fraction, row)) for row in rows]
    for n in range(len(rows)):
        rows[n:] = sorted(rows[n:], key=lambda row, n=n: not row[n])
        if not (top := rows[n])[n]:
            return None
        rows = [
            row if row is top else [x - y * row[n] / top[n] for x, y in zip(row, top, strict=True)]
            for row in rows
        ]
    return [row[-1] / row[n] for n, row in enumerate(rows)]


def corners_by_brute_force(replies):
    """Mixes fixed by any set of unused choices and equally good replies."""
    count = len(replies[0])
    planes = [[n == m for n in range(count)] + [0, 0] for m in range(count)]
    planes += [[*reply, -1, 0] for reply in replies]
    for chosen in itertools.combinations(planes, count):
        point = gauss([*chosen, [1] * count + [0, 1]])
        if point and point[-1] == max(dot(point[:-1], reply) for reply in replies):
            yield tuple(point[:-1])


@given(GRIDS)
def test_exactly_the_extreme_equilibria_are_found_once_each(grid):
    mixes_a = set(corners_by_brute_force([[p[1] for p in c] for c in zip(*grid, strict=True)]))
    mixes_b = set(corners_by_brute_force([[p[0] for p in row] for row in grid]))
    expected = [(a, b) for a in mixes_a for b in mixes_b if is_equilibrium(grid, a, b)]
    assert expected
    assert sorted(extreme_equilibria(table_of(grid))) == sorted(expected)


@given(GRIDS, st.data())
def test_permuting_or_transposing_the_table_does_the_same_to_the_answer(grid, data):
    found = extreme_equilibria(table_of(grid))
    rows = data.draw(st.permutations(range(len(grid))))
    columns = data.draw(st.permutations(range(len(grid[0]))))
    shuffled = table_of([[grid[r][c] for c in columns] for r in rows])
    moved = {(tuple(a[r] for r in rows), tuple(b[c] for c in columns)) for a, b in found}
    assert set(extreme_equilibria(shuffled)) == moved
    turned = table_of([[pair[::-1] for pair in column] for column in zip(*grid, strict=True)])
    assert set(extreme_equilibria(turned)) == {(b, a) for a, b in found}


@given(GRIDS)
def test_two_corners_share_a_blend_just_when_their_midpoint_is_reached_by_equilibria(grid):
    found = extreme_equilibria(table_of(grid))
    sets = connected_sets(found)
    assert sorted(n for own in sets for n in own.members) == list(range(len(found)))
    for m, n in itertools.combinations(range(len(found)), 2):
        (a, b), (c, d) = found[m], found[n]
        share_a_blend = any({m, n} <= set(blend) for own in sets for blend in own.blends)
        assert share_a_blend == (is_equilibrium(grid, a, d) and is_equilibrium(grid, c, b))


@given(GRIDS)
def test_maximin_is_the_value_of_playing_against_an_enemy(grid):
    hostile = table_of([[(a, -a) for a, _ in row] for row in grid])
    value, mix = maximin(hostile.sides[0])
    a, b = extreme_equilibria(hostile)[0]
    assert value == dot(a, [dot(b, row) for row in hostile.sides[0]])
    assert value == min(dot(mix, column) for column in zip(*hostile.sides[0], strict=True))


@given(GRIDS)
def test_strict_elimination_loses_no_equilibrium(grid):
    table = table_of(grid)
    passes, _ = elimination(table, weakly=False)
    for mixes in extreme_equilibria(table):
        assert not any(mixes[out.role][out.choice] for crossed in passes for out in crossed)
    assert all(elimination(table, weakly=True)[1])


def test_the_order_of_elimination():
    # Right is beaten by middle; then down by up; then left by middle.
    table = table_of([[(1, 0), (1, 2), (0, 1)], [(0, 3), (0, 1), (2, 0)]])
    passes, left = elimination(table, weakly=False)
    assert [[(d.role, d.choice) for d in own] for own in passes] == [[(1, 2)], [(0, 1)], [(1, 0)]]
    assert left == ([0], [1])
    assert dominant(table, 0) is dominant(table, 1) is None


def test_a_mix_can_dominate_where_no_one_choice_does():
    (out,) = dominated(table_of([[(3, 0), (0, 0)], [(0, 0), (3, 0)], [(1, 0), (1, 0)]]))
    assert (out.choice, out.by, out.strictly) == (2, (Fraction(1, 2), Fraction(1, 2), 0), True)
