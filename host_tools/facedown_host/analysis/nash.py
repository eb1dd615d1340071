"""Every extreme Nash equilibrium of a table, however many of its payouts tie.

Each player's mixes form a polytope. A corner carries a label for each own choice that it leaves
out, and for each of the other's choices that is a best reply to it. Two corners are an
equilibrium when between them they carry every label.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from facedown.rules.state import A, B
from facedown_host.analysis.pivot import Matrix, Mix, as_mix, polytope
from facedown_host.analysis.table import Equilibrium, Table

_MAX_BLENDS = 200


@dataclass(frozen=True)
class ConnectedSet:
    """Equilibria, by their places in a list, that are joined by a continuum of others."""

    members: list[int]
    # The largest groups within which every weighted average is an equilibrium too.
    # Empty if there are too many to be worth listing.
    blends: list[list[int]]


def extreme_equilibria(table: Table) -> list[Equilibrium]:
    """List each extreme equilibrium once, starting with those that use the fewest choices."""
    height, width = len(table.choices[A]), len(table.choices[B])
    # Labels are bits: a corner's own choices first, then the other player's.
    corners_b = list(_corners(table.sides[A]).items())
    carrying = [
        sum(1 << place for place, (labels, _) in enumerate(corners_b) if labels >> label & 1)
        for label in (*range(width, width + height), *range(width))
    ]
    mixes_b: dict[int, Mix] = {}
    found = []
    for labels, weights in _corners(table.sides[B]).items():
        partners = (1 << len(corners_b)) - 1
        for label, carriers in enumerate(carrying):
            if not labels >> label & 1:
                partners &= carriers
        if partners:
            a = as_mix(weights)
            for place in _bits(partners):
                if place not in mixes_b:
                    mixes_b[place] = as_mix(corners_b[place][1])
                found.append((a, mixes_b[place]))
    return sorted(found, key=lambda e: (-sum(map(bool, e[A] + e[B])), e), reverse=True)


def connected_sets(equilibria: list[Equilibrium]) -> list[ConnectedSet]:
    """Two extreme equilibria are joined directly when one player's mix is the same in both."""
    sharing: dict[tuple[int, Mix], list[int]] = {}
    for place, equilibrium in enumerate(equilibria):
        for role in (A, B):
            sharing.setdefault((role, equilibrium[role]), []).append(place)
    sets, seen = [], set()
    for first in range(len(equilibria)):
        if first in seen:
            continue
        members = [first]
        seen.add(first)
        for place in members:
            for role in (A, B):
                joined = [
                    n for n in sharing.pop((role, equilibria[place][role]), ()) if n not in seen
                ]
                seen.update(joined)
                members += joined
        members.sort()
        sets.append(ConnectedSet(members, _blends(equilibria, members)))
    return sets


def _blends(equilibria: list[Equilibrium], members: list[int]) -> list[list[int]]:
    """A group is some of A's mixes and some of B's, each in equilibrium with all the other's."""
    partners: dict[Mix, dict[Mix, int]] = {}
    for place in members:
        partners.setdefault(equilibria[place][A], {})[equilibria[place][B]] = place
    shared: set[frozenset[Mix]] = set()
    for own in map(frozenset, partners.values()):
        shared |= {own} | {own & other for other in shared if own & other}
        if len(shared) > _MAX_BLENDS:
            return []
    return sorted(
        sorted(own[b] for own in partners.values() if group <= own.keys() for b in group)
        for group in shared
    )


def _corners(replies: Matrix) -> dict[int, list[int]]:
    """The weights of each corner, by its labels. `replies` are the other player's gains."""
    first = polytope(replies)
    width, variables = len(replies[0]), len(replies[0]) + len(replies)
    start = sum(1 << variable for variable in first.basis)
    seen, waiting, corners = {start}, [(first, start)], {}
    while waiting:
        tableau, basis = waiting.pop()
        values = tableau.values()
        if any(values[:width]):
            corners[sum(1 << n for n in range(variables) if not values[n])] = values[:width]
        for column in range(variables):
            if not basis >> column & 1:
                place = tableau.blocking_row(column)
                following = basis ^ 1 << column ^ 1 << tableau.basis[place]
                if following not in seen:
                    seen.add(following)
                    waiting.append((tableau.pivot(place, column), following))
    return corners


def _bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest
