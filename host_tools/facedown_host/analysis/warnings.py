"""Faults in the design of a chip game: choices not worth playing, and a seat with an edge."""

from collections.abc import Iterator

from facedown.rules.state import TABLE, A, B
from facedown_host.analysis.budget import TooLarge
from facedown_host.analysis.dominance import Dominated, dominated
from facedown_host.analysis.fairness import edge, is_symmetric
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Table
from facedown_host.analysis.words import Words, sentence
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game

_DILEMMA = " Yet it can leave both players better off: that is a dilemma, and may be the point."


def play_warnings(game: Game, rules: ChipRules) -> Iterator[str]:
    if not any(rules.payouts):
        yield "Nothing ever pays anything. Check the payouts: a grid, by_total, pay or case."
        return
    try:
        solution = Solution(game)
    except TooLarge:
        yield "It is too large to solve, so was not checked for useless choices or a seat's edge."
        return
    if not solution.is_private:
        yield from _useless_choices(solution)
    if (found := edge(solution)).seat:
        yield found.sentence


def _useless_choices(solution: Solution) -> Iterator[str]:
    words, alike = solution.words, is_symmetric(solution)
    proviso = ""
    if not solution.table or solution.is_linked:
        proviso = ", given best play afterwards"
    elif solution.can_end or limits_in_force(solution.rules):
        proviso = ", in a round taken alone"
    for (step, role), tables in _tables_by_step(solution).items():
        if alike and role == B:
            continue
        beaten = [{d.choice: d for d in dominated(t) if d.role == role} for t in tables]
        for place, choice in enumerate(tables[0].choices[role]):
            if all(place in found for found in beaten):
                verdicts = [found[place] for found in beaten]
                strictly = all(verdict.strictly for verdict in verdicts)
                who = "" if alike else f" for {words.names[role]}"
                ask = words.text.get(f"step.{step}")
                where = f' at "{ask}"' if ask and not solution.table else ""
                warning = sentence(
                    f"{words.choice(choice)} is {'never' if strictly else 'hardly'} worth playing"
                    f"{who}{where}: {_rival(words, tables[0], verdicts)} always does"
                    f" {'better' if strictly else 'at least as well'}{proviso}"
                )
                yield warning + _DILEMMA * _helps_both(solution, tables[0], role, place)


def _helps_both(solution: Solution, table: Table, role: int, place: int) -> bool:
    """Whether the choice is part of a cell that both prefer to every equilibrium."""
    worths = [answer.worth for answer in solution.rounds[0].answers]
    cells = [table[cell] for cell in table.cells if cell[role] == place]
    return bool(solution.table) and any(
        all(pair[A] > a and pair[B] > b for a, b in worths) for pair in cells
    )


def _tables_by_step(solution: Solution) -> dict[tuple[str, int], list[Table]]:
    """Every table that a role may face at a step, however ties are broken afterwards."""
    tables: dict[tuple[str, int], dict[Table, None]] = {}
    for played in solution.rounds:
        for node in {node.info_sets: node for node in played.tree.decisions()}.values():
            faced = dict.fromkeys(answer.tables[node.info_sets[TABLE]] for answer in played.answers)
            for role in node.state.movers():
                tables.setdefault((node.state.step, role), {}).update(faced)
    return {key: list(faced) for key, faced in tables.items()}


def _rival(words: Words, table: Table, verdicts: list[Dominated]) -> str:
    if len({verdict.by for verdict in verdicts}) > 1:
        return "another choice"
    return words.rival(table, verdicts[0])
