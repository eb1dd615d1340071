"""What there is to say about open turns, hidden cards and rounds that depend on one another."""

import itertools
import re
from collections.abc import Iterator

from facedown.rules.state import BOTH, CHANCE, TABLE, A, B
from facedown_host.analysis.explain.page import Grid, Section
from facedown_host.analysis.explain.tables import MOST_LISTED
from facedown_host.analysis.induction import distinct
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Table
from facedown_host.analysis.tree import Answer, TreeNode
from facedown_host.analysis.words import Words, number, sentence
from facedown_host.model.explore import dealt_line

_MOST_ROWS = 60


def induction_section(words: Words, solution: Solution) -> Section:
    tree, answer = solution.trees[0], solution.main
    nodes = {node.info_sets[TABLE]: node for node in tree.decisions()}.values()
    rows = [["When", "Best play", "Payouts"]]
    for node in sorted(nodes, key=lambda node: -len(node.path)):
        table = answer.tables[node.info_sets[TABLE]]
        rows.append([_when(words, node, TABLE), *_best_play(words, solution, table)])
    scope = "round 1 and those after it" if solution.is_linked else "the round"
    parts: list[str | Grid] = [
        "Start from the last choice, and work back to the first.",
        *_clipped(rows),
        f"Payouts are for {scope}: {words.names[A]}'s, then {words.names[B]}'s.",
    ]
    if tree.has_deals():
        parts.append(f"Where a {words.card} is not yet known, they are averages over it.")
    return Section("Backward induction", parts + list(_conclusion(words, solution)))


def _best_play(words: Words, solution: Solution, table: Table) -> list[str]:
    solved = solution.induction.equilibria(table)
    mixes, worth = solved[0]
    best = words.profile(table, mixes)
    options = [{pair[role] for pair, _ in solved} for role in (A, B)]
    is_free = len(options[A]) * len(options[B]) == len(solved)
    if len(solved) > 1 and is_free and all(1 in mix for own in options for mix in own):
        # Each is simply indifferent, whatever the other does about it.
        tied = {
            role: words.choices(
                (table.choices[role][n] for n in sorted(m.index(1) for m in own)), "or"
            )
            for role, own in enumerate(options)
            if table.choices[role] != ("",)
        }
        worths = dict.fromkeys(words.amounts(worth) for _, worth in solved)
        return [f"{words.plays(tied)} (a tie)", " or ".join(worths)]
    if len(solved) > 1:
        best += f" (one of {len(solved)} extreme equilibria)"
    return [best, words.amounts(worth)]


def _conclusion(words: Words, solution: Solution) -> Iterator[str | Grid]:
    played = solution.rounds[0]
    answers = distinct(played.answers)
    if len(answers) == 1:
        course = words.narrate(played.tree, answers[0])
        yield f"So {course}. That gives {words.worth(answers[0].worth)}."
        if not solution.is_unique:
            yield "Other choices are best play too, with the same payouts."
        return
    count = f"{'' if solution.is_complete else 'at least '}{len(answers)}"
    yield (
        f"Ties or rival equilibria leave {count} answers with different payouts. The working"
        " above follows the first."
    )
    rows = [["", "What happens", "Payouts"]]
    for place, answer in enumerate(answers[:MOST_LISTED], 1):
        rows.append([f"#{place}", words.narrate(played.tree, answer), words.amounts(answer.worth)])
    yield Grid(rows, prose=True)


def rounds_section(words: Words, solution: Solution) -> Section:
    """Theory round by round, for a game whose rounds differ or can be cut short by a choice."""
    lines = []
    for place, (played, answer) in enumerate(solution.each_round(), 1):
        others = " (one of several answers)" if len(played.answers) > 1 else ""
        lines.append(
            (place, words.narrate(played.tree, answer) + others, words.amounts(answer.worth))
        )
    rows = []
    for (course, worth), run in itertools.groupby(lines, lambda line: line[1:]):
        numbers = [line[0] for line in run]
        rows.append([" to ".join(map(str, sorted({numbers[0], numbers[-1]}))), course, worth])
    if not solution.is_linked:
        return Section("Round by round", list(_clipped([["Round", "Theory", "Payouts"], *rows])))
    parts: list[str | Grid] = [
        "A choice can end the game, so start from the last round and work back. In each round,"
        " going on is worth what best play would give from the next.",
        *_clipped([["Round", "Best play", "Payouts from here on"], *reversed(rows)]),
    ]
    reached = len(list(solution.rounds_reached()))
    when = f"by round {reached}" if reached > 1 else "in round 1"
    ending = f"the game ends {when}, with" if reached < len(lines) else "it gives"
    parts.append(f"Played that way, {ending} {words.worth(solution.main.worth)}.")
    if not solution.is_unique:
        parts.append("Ties or rival equilibria leave other answers too.")
    return Section("Backward induction, round by round", parts)


def private_sections(words: Words, solution: Solution) -> list[Section]:
    tree, own, for_lead = solution.trees[0], solution.main, solution.for_lead
    ahead = for_lead.worth[A]
    verdict = "neither player gains on the other"
    if ahead:
        how = f"gains {number(ahead)} on" if ahead > 0 else f"loses {number(-ahead)} to"
        verdict = f"{words.names[A]} {how} {words.names[B]}"
    span = "over the game" if solution.is_linked else "in a round"
    return [
        Section(
            f"Playing for your own {words.chips}",
            [
                f"Each player knows only their own {words.card}. In this equilibrium neither can"
                " do better by changing alone; there may be others.",
                *_plan(words, tree, own),
                f"It gives {words.worth(own.worth)} {span}, on average.",
            ],
        ),
        Section(
            "Playing for the lead",
            [
                f"Now each counts their own {words.chips} less the other's, so one's gain is the"
                " other's loss. This is one best way to play.",
                *_plan(words, tree, for_lead),
                f"With any best play, {verdict} {span}, on average."
                f" So for {words.names[A]} the value is {number(ahead)}.",
            ],
        ),
    ]


def _plan(words: Words, tree: TreeNode, answer: Answer) -> Iterator[str | Grid]:
    rows: dict[tuple[int, int], list[str]] = {}
    for node in tree.decisions():
        for role in node.state.movers():
            play = words.mix(answer.mix(node, role))
            row = [words.titles[role], _when(words, node, role), play]
            rows.setdefault((role, node.info_sets[role]), row)
    plays = [{row[-1] for (owner, _), row in rows.items() if owner == role} for role in (A, B)]
    if all(len(own) == 1 for own in plays):
        habits = words.plays({role: min(plays[role]) for role in (A, B)})
        yield sentence(f"at every turn, whatever the {words.card}, {habits}")
        return
    ordered = sorted(rows.items(), key=lambda item: (item[0][0], _in_card_order(item[1][1])))
    yield from _clipped([["Player", "When", "Plays"], *(row for _, row in ordered)])


def _in_card_order(when: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), when)


def _when(words: Words, node: TreeNode, viewer: int) -> str:
    """What `viewer` knows of the round so far."""
    known = []
    for (state, move), (_, seen) in zip(node.path, node.state.view(viewer).seen, strict=True):
        if isinstance(seen, str):
            known.append(f"holding {words.text[f'card.{seen}']}")
        elif state.actor == CHANCE and seen:
            known.append(dealt_line(words.text, state, move))
        elif state.actor == BOTH:
            known.append(f"after {words.pair(*move)}")
        elif seen:
            is_next = known and known[-1].startswith("after ")
            before = known.pop() + " then" if is_next else "after"
            known.append(f"{before} {words.choice(move[0])}")
    return ", ".join(known) if known else "at the start"


def _clipped(rows: list[list[str]]) -> Iterator[str | Grid]:
    yield Grid(rows[: _MOST_ROWS + 1], prose=True)
    if len(rows) > _MOST_ROWS + 1:
        yield f"Another {len(rows) - _MOST_ROWS - 1:,} rows are left out."
