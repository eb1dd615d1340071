"""What there is to say about one payout table."""

from collections.abc import Iterator

from facedown.rules.state import A, B
from facedown_host.analysis.budget import MAX_CELLS, MAX_MIXED_CELLS
from facedown_host.analysis.dominance import Dominated, dominant, elimination
from facedown_host.analysis.explain.page import BEST_REPLY, Grid, Section, clipped
from facedown_host.analysis.nash import ConnectedSet, connected_sets
from facedown_host.analysis.pivot import Mix
from facedown_host.analysis.table import Cell, SolvedTable, Table
from facedown_host.analysis.words import Words, sentence, share
from facedown_host.common.wording import listed

MOST_LISTED = 24
_MOST_PRINTED = 400
NO_MIXES = (
    f"Mixed equilibria were not sought, since over {MAX_CELLS} cells are left once dominated"
    " choices are crossed out. Gambit can seek them in what `facedown export` writes."
)


def equilibrium_details(words: Words, solved: SolvedTable) -> list[Section]:
    """A table's dominated choices and its equilibria."""
    return [_dominance_section(words, solved.table), _equilibrium_section(words, solved)]


def in_short(words: Words, solved: SolvedTable) -> Iterator[str]:
    """What explains a table's answer, and what other answers it has."""
    dominance = list(_dominant_choices(words, solved.table))
    yield from dominance
    rows, columns = elimination(solved.table, weakly=False)[1]
    if len(rows) == len(columns) == 1 and not dominance:
        yield (
            "That is the only equilibrium. Cross out, again and again, each choice that always does"
            " worse than another or than a mix of others, and nothing else is left."
        )
    if solved.pure_only or len(solved.equilibria) > 1:
        yield from _equilibria_in_short(words, solved)
    if not solved.pure_only:
        yield from _dilemma(words, solved)


def _equilibria_in_short(words: Words, solved: SolvedTable) -> Iterator[str]:
    table, found = solved.table, solved.equilibria
    if cells := table.pure_equilibria():
        opening = "pure equilibria are" if cells[1:] else "only pure equilibrium is"
        yield f"The {opening} {words.cells(table, cells)}."
    else:
        yield "There is no pure equilibrium, in which neither player mixes."
    if solved.pure_only:
        yield NO_MIXES
    # Every blend of two equilibria in which one player does the same is an equilibrium too.
    elif any(len({mixes[role] for mixes, _ in found}) < len(found) for role in (A, B)):
        yield "With mixing, there are infinitely many equilibria."
    elif len(found) > len(cells):
        yield f"With mixing, there are {len(found):,} equilibria."


def table_section(heading: str, words: Words, table: Table, notes: list[str]) -> Section:
    if len(table.cells) > _MOST_PRINTED:
        size = " by ".join(str(len(own)) for own in table.choices)
        rule = words.text.get("about.pays", "").splitlines()
        advice = f"At {size} it is too large to print. `facedown export --to csv` writes it out."
        return Section(heading, [*rule, advice, *notes])

    def cell(place: Cell) -> str:
        stars = [BEST_REPLY * table.is_best_reply(role, place) for role in (A, B)]
        a, b = map(words.amount, table[place])
        return f"{a}{stars[A]}, {b}{stars[B]}"

    rows = [[f"{words.titles[A]} \\ {words.titles[B]}", *map(words.label, table.choices[B])]]
    for a, choice in enumerate(table.choices[A]):
        rows.append([words.label(choice), *(cell((a, b)) for b in range(len(table.choices[B])))])
    first, second = words.names
    key = [
        sentence(
            f"{first} picks a row and gets the first number; {second} picks a column and gets"
            " the second"
        ),
        f"{BEST_REPLY} marks a best reply: the best that player can do against the other's choice.",
    ]
    if words.sign < 0:
        notes = ["In this game less is better.", *notes]
    return Section(heading, [Grid(rows), *key, *notes])


def _dominant_choices(words: Words, table: Table) -> Iterator[str]:
    for role in [A] if table.is_alike else [A, B]:
        if found := dominant(table, role):
            choice, strictly = words.choice(table.choices[role][found[0]]), found[1]
            how = "better than" if strictly else "at least as well as"
            yield (
                f"{choice} is {'strictly' if strictly else 'weakly'} dominant"
                f"{_whose(words, table, role)}: whatever the other plays, it does {how} any other"
                f" choice{'' if strictly else ', and sometimes better'}."
            )


def _dominance_section(words: Words, table: Table) -> Section:
    parts: list[str | Grid] = []
    strict, left = elimination(table, weakly=False)
    if strict:
        parts.append(
            "Cross out each choice that always does worse than another (strict dominance):"
        )
        parts += [*_passes(words, table, strict), _left(words, table, left)]
    else:
        parts.append("No choice always does worse than another (none is strictly dominated).")
    if len(table.cells) > MAX_MIXED_CELLS and len(left[A]) * len(left[B]) > 1:
        parts.append("In a table this large, a choice that only a mix beats may have been missed.")
    weak, left = elimination(table, weakly=True)
    if any(not out.strictly for crossed in weak for out in crossed):
        parts.append(
            f"{'Start again, and also cross' if strict else 'Cross'} out each choice that never"
            " does better than another and sometimes does worse (weak dominance):"
        )
        caution = " This can lose equilibria, and another order can leave other choices."
        parts += [*_passes(words, table, weak), _left(words, table, left) + caution]
    return Section("Dominance", parts)


def _whose(words: Words, table: Table, role: int) -> str:
    return " for both players" if table.is_alike else f" for {words.names[role]}"


def _passes(words: Words, table: Table, passes: list[list[Dominated]]) -> list[str | Grid]:
    rows = [["Pass", "Player", "Crosses out", "Beaten by"]]
    for count, crossed in enumerate(passes, 1):
        for out in crossed:
            if out.role == A or not table.is_alike:
                who = "Both" if table.is_alike else words.titles[out.role]
                rival = words.rival(table, out) + ("" if out.strictly else ", weakly")
                rows.append(
                    [str(count), who, words.label(table.choices[out.role][out.choice]), rival]
                )
    return clipped(rows)


def _left(words: Words, table: Table, left: tuple[list[int], list[int]]) -> str:
    a, b = (words.choices(table.choices[role][n] for n in left[role]) for role in (A, B))
    if a == b:
        return f"That leaves both players with {a}."
    return f"That leaves {words.names[A]} with {a}; and {words.names[B]} with {b}."


def _equilibrium_section(words: Words, solved: SolvedTable) -> Section:
    if solved.pure_only:
        return Section("Nash equilibria", list(_equilibria_in_short(words, solved)))
    table, found = solved.table, solved.equilibria
    parts: list[str | Grid] = ["In an equilibrium, neither player can do better by changing alone."]
    first, worth = found[0]
    if len(found) == 1:
        average = " on average" if sum(map(bool, first[A] + first[B])) > 2 else ""
        parts.append(
            f"There is exactly one: {words.profile(table, first)}."
            f" It gives {words.worth(worth)}{average}."
        )
        return Section("Nash equilibrium", parts)

    sets = [own for own in connected_sets([e for e, _ in found]) if len(own.members) > 1]
    if sets:
        parts.append(f"There are infinitely many, with {len(found):,} extreme ones (corners):")
    else:
        parts.append(f"There are exactly {len(found):,}:")
    rows = [["", f"{words.titles[A]} plays", f"{words.titles[B]} plays", "Average payouts"]]
    for count, (mixes, worth) in enumerate(found[:MOST_LISTED], 1):
        both = [_mix(words, table.choices[role], mixes[role]) for role in (A, B)]
        rows.append([f"#{count}", *both, words.amounts(worth)])
    parts.append(Grid(rows, prose=True))
    if len(found) > MOST_LISTED:
        parts.append(f"Those are the first {MOST_LISTED}; --json lists all.")
        if sets:
            parts.append(f"Connected sets, within which one shades into another: {len(sets)}.")
    else:
        parts += map(_connected, sets)
    parts.append("Theory alone does not say which of them two players will reach.")
    return Section("Nash equilibria", parts)


def _mix(words: Words, choices: tuple[str, ...], mix: Mix) -> str:
    played = [(choice, part) for choice, part in zip(choices, mix, strict=True) if part]
    if len(played) == 1:
        return words.label(played[0][0])
    return ", ".join(f"{words.choice(choice)} ({share(part)})" for choice, part in played)


def _connected(found: ConnectedSet) -> str:
    def numbers(places: list[int]) -> str:
        if len(places) > 3 and places[-1] - places[0] == len(places) - 1:
            return f"#{places[0] + 1} to #{places[-1] + 1}"
        return listed(f"#{place + 1}" for place in places)

    opening = f"{numbers(found.members)} are the corners of one connected set"
    if not found.blends:
        return f"{opening}, joined by blends that are equilibria too."
    if len(found.blends) == 1:
        return f"{opening}: every blend of them is an equilibrium too."
    blends = "; of ".join(map(numbers, found.blends))
    return f"{opening}. These blends are equilibria too: any of {blends}."


def safety(words: Words, table: Table, is_averaged: bool = False) -> Iterator[str]:
    for role in [A] if table.is_alike else [A, B]:
        side = table.sides[role]
        sure = max(map(min, side))
        safest = [c for c, own in zip(table.choices[role], side, strict=True) if min(own) == sure]
        who = "each player" if table.is_alike else words.names[role]
        line = f"whatever the other does, {who} can be sure of {words.or_better(sure)}"
        line += " on average" * is_averaged
        yield sentence(f"{line} by playing {words.choices(safest, 'or')}")
        mixed, mix = table.safest(role)
        if mixed > sure:
            yield (
                f"Playing {words.table_mix(table, role, mix)} improves that to"
                f" {words.amount(mixed)} on average."
            )


def together(words: Words, table: Table) -> Iterator[str]:
    def cells(places: list[Cell]) -> str:
        shown = [p for p in places if p[A] <= p[B] or not table.is_alike]
        mirror = "; and the same with the players swapped" if len(shown) < len(places) else ""
        return words.cells(table, shown) + mirror

    best, pareto = table.best_together(), table.pareto_best()
    most = table[best[0]][A] + table[best[0]][B]
    if len(best) == len(table.cells):
        yield f"Every cell gives the same total, {words.amount(most)}, so all are Pareto-best."
        return
    yield f"The best total is {words.amount(most)}, from {cells(best)}."
    meaning = "no other cell is better for one player without being worse for the other"
    if pareto == best:
        yield f"Nothing else is Pareto-best, which means that {meaning}."
    else:
        yield f"Pareto-best, meaning that {meaning}: {cells(pareto)}."


def _dilemma(words: Words, solved: SolvedTable) -> Iterator[str]:
    table = solved.table
    if cells := sorted(set(table.pareto_best()).intersection(solved.better_for_both)):
        ids = table.ids(max(cells, key=lambda cell: min(table[cell])))
        which = "the equilibrium" if len(solved.equilibria) == 1 else "any equilibrium"
        yield (
            f"This is a dilemma: each does better than in {which} if"
            f" {words.cell_plays(ids)}, yet at least one of them would gain by breaking away"
            " from that."
        )
