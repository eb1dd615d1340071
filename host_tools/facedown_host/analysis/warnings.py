"""Faults in the design of a chip game: choices not worth playing, and a seat with an edge."""

from collections.abc import Container, Iterator

from facedown.rules.state import TABLE, A, B
from facedown_host.analysis.dominance import dominated
from facedown_host.analysis.fairness import edge, is_symmetric
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Table
from facedown_host.analysis.words import Words, sentence

_MOST_CLAUSES = 4
_DILEMMA = (
    " Yet such play can leave both players better off: that is a dilemma, and may be the point."
)


def play_warnings(solution: Solution) -> Iterator[str]:
    # Where the game may go on, a choice that is poor in one round can be what a grudge protects.
    if not (solution.is_private or solution.go_on) and (useless := _useless_choices(solution)):
        yield useless
    if (found := edge(solution)).seat:
        yield found.sentence


def _useless_choices(solution: Solution) -> str:
    """One warning for all the choices that are dominated wherever they can be played."""
    words, faced = solution.words, _tables_by_step(solution)
    same_names = all(a == b for a, b in solution.rules.decisions.values())
    alike = same_names and is_symmetric(solution)
    clauses, is_dilemma = [], False
    for (step, role), tables in faced.items():
        if alike and role == B:
            continue
        who = "" if alike else f" for {words.names[role]}"
        where = f' at "{words.step(step, role) or step}"' * (len(solution.rules.decisions) > 1)
        for strictly, beaten in _beaten_everywhere(words, tables, role).items():
            rivals = set().union(*beaten.values())
            clauses.append(
                f"{words.choices(beaten)} {'is' if len(beaten) == 1 else 'are'}"
                f" {'never' if strictly else 'hardly'} worth playing{who}{where}:"
                f" {rivals.pop() if len(rivals) == 1 else 'another choice'} always does"
                f" {'better' if strictly else 'at least as well'}"
            )
            is_dilemma |= _helps_both(solution, tables[0], role, beaten)
    if not clauses:
        return ""
    proviso = ""
    if solution.is_linked or len(solution.rules.decisions) > 1:
        proviso = ", given best play afterwards"
    elif solution.rules.has_ending_move or limits_in_force(solution.rules):
        proviso = ", in a round taken alone"
    if len(clauses) > _MOST_CLAUSES:
        clauses[_MOST_CLAUSES:] = ["so it is with others"]
    return sentence("; ".join(clauses) + proviso) + _DILEMMA * is_dilemma


def _beaten_everywhere(
    words: Words, tables: list[Table], role: int
) -> dict[bool, dict[str, set[str]]]:
    """By whether they are always beaten strictly: the choices, each with its rivals' names."""
    rivals: dict[str, set[str]] = {}
    sound, tied = set(), set()
    for table in tables:
        beaten = {table.choices[role][d.choice]: d for d in dominated(table) if d.role == role}
        sound |= set(table.choices[role]) - set(beaten)
        tied |= {choice for choice, verdict in beaten.items() if not verdict.strictly}
        for choice, verdict in beaten.items():
            rivals.setdefault(choice, set()).add(words.rival(table, verdict))
    found: dict[bool, dict[str, set[str]]] = {}
    for choice, own in rivals.items():
        if choice not in sound:
            found.setdefault(choice not in tied, {})[choice] = own
    return found


def _helps_both(solution: Solution, table: Table, role: int, choices: Container[str]) -> bool:
    """Whether one of the choices is part of a cell that both prefer to every equilibrium."""
    worths = [answer.worth for answer in solution.rounds[0].answers]
    cells = [table[cell] for cell in table.cells if table.choices[role][cell[role]] in choices]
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
