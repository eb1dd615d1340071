"""What there is to say about open turns, hidden cards and rounds that depend on one another."""

import itertools
from collections.abc import Iterator

from facedown.rules.state import BOTH, CHANCE, TABLE, A, B, State
from facedown.rules.words import say
from facedown_host.analysis.budget import Unsolved
from facedown_host.analysis.explain.page import Grid, Section, clipped
from facedown_host.analysis.fairness import lead_value
from facedown_host.analysis.narration import narrate
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.tree import Answer, TreeNode, distinct
from facedown_host.analysis.words import Words, in_order, is_amount, number, sentence
from facedown_host.model.explore import Move, dealt_line

_MOST_OTHERS = 3


def induction_section(words: Words, solution: Solution) -> Section:
    tree, answer = solution.trees[0], solution.main
    scope = "round 1 and those after it" if solution.is_linked else "the round"
    key = f"Payouts are for {scope}: {words.names[A]}'s, then {words.names[B]}'s."
    if tree.decisions() == [tree]:  # there is nothing to work back from, so show each choice
        table = answer.tables[tree.info_sets[TABLE]].table
        rows = [[f"{words.titles[tree.state.actor]} plays", "Payouts"]]
        for (choice,), cell in zip(tree.children, table.cells, strict=True):
            rows.append([words.label(choice), words.amounts(table[cell])])
        return Section("The choices", [*clipped(rows), key])
    nodes = {node.info_sets[TABLE]: node for node in tree.decisions()}.values()
    rows = [["When", "Best play", "Payouts"]]
    for node in sorted(nodes, key=lambda node: -len(node.path)):
        rows.append([_when(words, node, TABLE), *_best_play(words, answer, node)])
    parts: list[str | Grid] = [
        "Start from the last choice, and work back to the first.",
        *clipped(rows),
        key,
    ]
    if solution.is_merged:
        parts.append("Of several ways to reach the same position, only the first is listed.")
    if tree.has_deals():
        parts.append(f"Where a {words.card} is not yet known, they are averages over it.")
    return Section("Backward induction", parts)


def _best_play(words: Words, answer: Answer, node: TreeNode) -> list[str]:
    """What the answer plays there, and what that is worth."""
    found = answer.tables[node.info_sets[TABLE]]
    table, solved = found.table, found.equilibria
    mixes = [answer.plan.get((role, node.info_sets[role]), (1,)) for role in (A, B)]
    best, worth = words.profile(table, mixes), table.worth(*mixes)
    options = [{pair[role] for pair, _ in solved} for role in (A, B)]
    is_free = len(options[A]) * len(options[B]) == len(solved)
    if len(solved) > 1 and is_free and all(1 in mix for own in options for mix in own):
        # Each is simply indifferent, whatever the other does about it.
        tied = {
            role: words.choices(
                (table.choices[role][n] for n in sorted(m.index(1) for m in own)), "or"
            )
            for role, own in enumerate(options)
            if role in table.movers
        }
        worths = dict.fromkeys(words.amounts(worth) for _, worth in solved)
        return [f"{words.plays(tied)} (a tie)", " or ".join(worths)]
    if len(solved) > 1:
        best += f" (one of {len(solved)} extreme equilibria)"
    return [best, words.amounts(worth)]


def other_answers(words: Words, solution: Solution) -> Iterator[str]:
    """The answers that ties or rival equilibria leave, if their payouts differ."""
    tree, others = solution.trees[0], distinct(solution.rounds[0].answers)[1:]
    told = [narrate(words, tree, solution.main)]
    for answer in others[:_MOST_OTHERS]:
        if (play := narrate(words, tree, answer)) not in told:  # a sentence can hide the difference
            told.append(play)
            worth = words.worth(answer.worth) + " on average" * tree.has_deals()
            yield f"Another: {play}. That gives {worth}."
    if left_out := len(others) - len(told[1:]):
        least = "" if solution.is_complete else "at least "
        yield f"Ties or rival equilibria leave {least}{left_out} more, with other payouts."


def rounds_section(words: Words, solution: Solution) -> Section:
    """Theory round by round, for a game whose rounds differ or can be cut short by a choice."""
    lines = []
    for place, (played, answer) in enumerate(solution.each_round(), 1):
        others = " (one of several answers)" if len(played.answers) > 1 else ""
        lines.append(
            (place, narrate(words, played.tree, answer) + others, words.amounts(answer.worth))
        )
    rows = []
    for (play, worth), run in itertools.groupby(lines, lambda line: line[1:]):
        numbers = [line[0] for line in run]
        rows.append([" to ".join(map(str, sorted({numbers[0], numbers[-1]}))), play, worth])
    if not solution.is_linked:
        return Section("Round by round", list(clipped([["Round", "Theory", "Payouts"], *rows])))
    parts: list[str | Grid] = [
        "A choice can end the game, so start from the last round and work back. In each round,"
        " going on is worth what best play would give from the next.",
        *clipped([["Round", "Best play", "Payouts from here on"], *reversed(rows)]),
    ]
    reached = len(list(solution.rounds_reached()))
    when = f"by round {reached}" if reached > 1 else "in round 1"
    ending = f"the game ends {when}, with" if reached < len(lines) else "it gives"
    parts.append(f"Played that way, {ending} {words.worth(solution.main.worth)}.")
    if not solution.is_unique:
        parts.append("Ties or rival equilibria leave other answers too.")
    return Section("Backward induction, round by round", parts)


def positions_section(words: Words, solution: Solution) -> Section:
    """Best play from each opening, in a game whose memory is all that links its rounds."""
    rows = [["When", "Best play", "Payouts from here on"]]
    for played, answer in solution.each_round():
        tree, state = played.tree, played.tree.state
        when = [f"round {state.round}"] * bool(solution.rules.rounds)
        when += [say(words.text, line) for line in state.view(TABLE).facts]
        best = [narrate(words, tree, answer), words.amounts(answer.worth)]
        if tree.decisions() == [tree]:
            best = _best_play(words, answer, tree)
        rows.append([", ".join(when), *best])
    intro = "Start from the end and work back: a move is worth what best play gives after it."
    key = f"Payouts are {words.names[A]}'s, then {words.names[B]}'s."
    return Section("Backward induction, position by position", [intro, *clipped(rows), key])


def own_plan_section(words: Words, solution: Solution) -> Section:
    span = "over the game" if solution.is_linked else "in a round"
    knows = f"A private {words.card} is seen only by its holder. " * solution.is_private
    return Section(
        f"Playing for your own {words.chips}{': round 1' * solution.is_linked}",
        [
            f"{knows}In this equilibrium neither can do better by changing alone; there may be"
            " others.",
            *_plan(words, solution, solution.main),
            f"It gives {words.worth(solution.main.worth)} {span}, on average.",
        ],
    )


def lead_section(words: Words, solution: Solution) -> Section:
    intro = (
        f"Now each counts their own {words.chips} less the other's, so one's gain is the other's"
        " loss."
    )
    try:
        plan = ["This is one best way to play.", *_plan(words, solution, solution.for_lead.main)]
    except Unsolved:
        plan = ["The best way to play for that was not solved: it has too many ways to play."]
    heading = f"Playing for the lead{': round 1' * solution.is_linked}"
    return Section(heading, [intro, *plan, *_lead_verdict(words, solution)])


def _lead_verdict(words: Words, solution: Solution) -> Iterator[str]:
    try:
        ahead = lead_value(solution)
    except Unsolved:
        return
    verdict = "neither player gains on the other"
    if ahead:
        how = f"gains {number(ahead)} on" if ahead > 0 else f"loses {number(-ahead)} to"
        verdict = f"{words.names[A]} {how} {words.names[B]}"
    span = "over the game" if solution.is_linked else "in a round"
    yield (
        f"With any best play, {verdict} {span}, on average."
        f" So for {words.names[A]} the value is {number(ahead)}."
    )


def _plan(words: Words, solution: Solution, answer: Answer) -> Iterator[str | Grid]:
    tree = solution.trees[0]
    rows: dict[tuple[int, int], list[str]] = {}
    for node in tree.decisions():
        for role in node.state.movers():
            play = words.mix(answer.mix(node, role))
            row = [words.titles[role], _when(words, node, role), play]
            rows.setdefault((role, node.info_sets[role]), row)
    plays = [{row[-1] for (owner, _), row in rows.items() if owner == role} for role in (A, B)]
    if all(len(own) == 1 for own in plays):
        always = words.plays({role: min(plays[role]) for role in (A, B)})
        yield sentence(f"at every turn, whatever the {words.card}, {always}")
        return
    ordered = sorted(rows.items(), key=lambda item: (item[0][0], in_order(item[1][1])))
    a, b = ([row for (owner, _), row in ordered if owner == role] for role in (A, B))
    alike = [row[1:] for row in a] == [row[1:] for row in b]
    body = [["Both", *row[1:]] for row in a] if alike else a + b
    yield from clipped([["Player", "When", "Plays"], *body])


def _after(words: Words, state: State, move: Move) -> str:
    """A bare number needs the name of whoever played it."""
    choice = words.choice(move[0])
    return (
        f"after {words.names[state.actor]}'s {choice}" if is_amount(choice) else f"after {choice}"
    )


def _when(words: Words, node: TreeNode, viewer: int) -> str:
    """What `viewer` knows of the round so far."""
    known = []
    for (state, move), (_, seen) in zip(node.path, node.state.seen(viewer), strict=True):
        if isinstance(seen, str):
            known.append(f"holding {words.text.get(f'card.{seen}', seen)}")
        elif state.actor == CHANCE and seen:
            known.append(dealt_line(words.text, state, move))
        elif state.actor == BOTH:
            known.append(f"after {words.pair(*move)}")
        elif seen:
            is_next = known and known[-1].startswith("after ")
            then = f"{known.pop()} then {words.choice(move[0])}" if is_next else ""
            known.append(then or _after(words, state, move))
    return ", ".join(known) if known else "at the start"
