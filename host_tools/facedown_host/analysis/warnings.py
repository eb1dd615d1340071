"""Choices in a chip game that there is no reason to play, which `facedown check` warns of."""

from facedown.rules.state import TABLE, A, B
from facedown_host.analysis.dominance import Dominated, dominated
from facedown_host.analysis.fairness import is_symmetric
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import SolvedTable
from facedown_host.analysis.words import Words, sentence

_MOST_CLAUSES = 4


def useless_choices(solution: Solution) -> str:
    """One sentence for all of them, or nothing."""
    # Where the game may go on, a choice that is poor in one round can be what a grudge protects.
    if solution.is_private or solution.go_on:
        return ""
    words, decisions = solution.words, solution.rules.decisions
    alike = all(a == b for a, b in decisions.values()) and is_symmetric(solution)
    clauses = []
    for (step, role), tables in _tables_by_step(solution).items():
        who = "" if alike else f" for {words.names[role]}"
        where = f' at "{words.step(step, role) or step}"' * (len(decisions) > 1)
        for strictly, beaten in _useless(words, tables, role).items() if role == A or who else ():
            rivals = set().union(*beaten.values())
            clauses.append(
                f"{words.choices(beaten)} {'is' if len(beaten) == 1 else 'are'}"
                f" {'never' if strictly else 'hardly'} worth playing{who}{where}:"
                f" {rivals.pop() if len(rivals) == 1 else 'another choice'} always does"
                f" {'better' if strictly else 'at least as well'}"
            )
    if len(clauses) > _MOST_CLAUSES:
        clauses[_MOST_CLAUSES:] = ["so it is with others"]
    proviso = ", given best play afterwards" * (solution.is_linked or len(decisions) > 1)
    return sentence("; ".join(clauses) + proviso) if clauses else ""


def _useless(words: Words, tables: list[SolvedTable], role: int) -> dict[bool, dict[str, set[str]]]:
    """By whether they are always beaten strictly: the choices, each with its rivals' names."""
    rivals: dict[str, set[str]] = {}
    sound, tied = set(), set()
    for solved in tables:
        ids = solved.table.choices[role]
        outs = [out for out in dominated(solved.table) if out.role == role]
        beaten = {ids[out.choice]: out for out in outs if not _is_the_lesson(solved, out)}
        sound |= set(ids) - set(beaten)
        tied |= {choice for choice, out in beaten.items() if not out.strictly}
        for choice, out in beaten.items():
            rivals.setdefault(choice, set()).add(words.rival(solved.table, out))
    found: dict[bool, dict[str, set[str]]] = {}
    for choice, own in rivals.items():
        if choice not in sound:
            found.setdefault(choice not in tied, {})[choice] = own
    return found


def _is_the_lesson(solved: SolvedTable, out: Dominated) -> bool:
    """People play a dominated choice to cooperate, and in an open turn to trust, give or punish."""
    table, other = solved.table, 1 - out.role
    if len(table.movers) == 1:
        (theirs,) = table.sides[other]
        return theirs[out.choice] != theirs[out.by.index(1)]
    return any(cell[out.role] == out.choice for cell in solved.better_for_both)


def _tables_by_step(solution: Solution) -> dict[tuple[str, int], list[SolvedTable]]:
    """Every table that a role may face at a step, however ties are broken afterwards.

    A range of amounts is left out: its ends are there to be too little and too much.
    """
    typed = {step.id: step.typed or (False, False) for step in solution.rules.steps}
    tables: dict[tuple[str, int], dict[SolvedTable, None]] = {}
    for played in solution.rounds:
        for node in {node.info_sets: node for node in played.tree.decisions()}.values():
            faced = dict.fromkeys(answer.tables[node.info_sets[TABLE]] for answer in played.answers)
            for role in (A, B):
                if role in node.state.movers() and not typed[node.state.step][role]:
                    tables.setdefault((node.state.step, role), {}).update(faced)
    return {key: list(faced) for key, faced in tables.items()}
