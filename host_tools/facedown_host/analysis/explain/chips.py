"""What there is to say about a chip game, section by section."""

import contextlib
from collections.abc import Iterator
from typing import Any

from facedown.rules.state import BOTH, TABLE
from facedown_host.analysis import fairness
from facedown_host.analysis.budget import Unsolved
from facedown_host.analysis.explain import tables, turns
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.forecast import short_answer
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import SolvedTable
from facedown_host.analysis.words import Words, number
from facedown_host.common.wording import listed
from facedown_host.model.formula import Number


class ChipFindings(Findings):
    solution: Solution

    def edge(self) -> str:
        return fairness.edge(self.solution).sentence

    def summary(self) -> list[Section]:
        solution = self.solution
        short = [*short_answer(solution), *_reasons(solution), *self.score_lines()]
        if limits := _ignored(solution):
            short.append(f"Theory ignores {limits}. The final scores above do not.")
        return [Section("In short", short), _main_section(solution)]

    def details(self) -> Iterator[Section]:
        solution, words = self.solution, self.words
        first = first_choice(solution)
        if not solution.remembers and (solution.is_linked or len(solution.rounds) > 1):
            yield turns.rounds_section(words, solution)
        if solution.is_private or (solution.remembers and fairness.is_symmetric(solution)):
            yield turns.lead_section(words, solution)
        if first and (solution.remembers or not solution.table):
            notes = ["Each cell includes what best play gives afterwards."]
            yield tables.table_section("The first choice", words, first.table, notes)
        scope = ", in round 1" if solution.is_linked else ""
        scope += ", in a round taken alone" if solution.go_on else ""
        for section in tables.equilibrium_details(words, first) if first else ():
            yield Section(section.heading + scope, section.parts)
        if not solution.is_linked:  # a linked round's table assumes best play later: no guarantee
            yield Section("Playing safe", list(_safety(self)))
        if first and solution.table:
            yield Section("Playing together" + scope, list(tables.together(words, first.table)))
        yield Section("Fairness", list(_fairness(solution, words)))
        if lines := list(_repetition(solution)):
            yield Section("Over several rounds", lines)

    def own_json(self) -> dict[str, Any]:
        solution, roles = self.solution, self.game.rules.role_ids
        shares = [
            {"step": step, "role": roles[role], "choices": {c: str(n) for c, n in own.items()}}
            for (step, role), own in solution.shares.items()
        ]
        data = {
            "symmetric": fairness.is_symmetric(solution),
            "zero_sum": fairness.constant_sum(solution) == 0,
            "edge": fairness.edge(solution).seat,
            "guarantee": self.payouts_json(self.guarantees),
            "theory": {
                "payouts": self.payouts_json(solution.main.worth),
                "several": not solution.is_unique,
                "shares": shares,
            },
        }
        if solution.is_private or solution.remembers:
            with contextlib.suppress(Unsolved):
                data["lead_value"] = str(fairness.lead_value(solution))
        if solution.go_on:
            least = solution.grudge and solution.grudge.least_chance
            data["continue"] = str(solution.go_on)
            data["grudge_from"] = None if least in (None, 1) else str(least)
        return data | {"solved": True} | self.table_json()


def _reasons(solution: Solution) -> Iterator[str]:
    words, first = solution.words, first_choice(solution)
    if first and not solution.go_on:  # there, one round's table would deny what a grudge can do
        lines = list(tables.in_short(words, first))
        if lines and (solution.is_linked or not solution.table):
            lines[0] += " That is at the first choice, with best play afterwards."
        yield from lines
    elif solution.induction.skipped_mixes:
        yield tables.NO_MIXES
    if not (first or solution.remembers):
        yield from turns.other_answers(words, solution)
    if solution.main.is_dominant and not solution.is_linked:
        yield (
            "That way of playing is weakly dominant: whatever the other holds and plays, no other"
            " choice does better."
        )


def _main_section(solution: Solution) -> Section:
    """The one table that says most about the game."""
    words, rules, first = solution.words, solution.rules, first_choice(solution)
    if solution.is_private or rules.uses_up:
        return turns.own_plan_section(words, solution)
    if solution.remembers:
        return turns.positions_section(words, solution)
    if not (first and solution.table):
        return turns.induction_section(words, solution)
    notes = []
    if any(rules.costs):
        notes.append("Payouts are net of what each choice costs.")
    if solution.trees[0].has_deals():
        notes.append(f"Payouts are averages over the hidden {words.card}.")
    if solution.is_linked:
        notes.append("A cell that lets the game go on includes what best play gives afterwards.")
    heading = "Round 1's table" if len(solution.rounds) > 1 else "The table"
    return tables.table_section(heading, words, first.table, notes)


def first_choice(solution: Solution) -> SolvedTable | None:
    """The table of the first choice with best play after it, if both make that choice at once."""
    nodes = solution.trees[0].decisions()
    first = {node.info_sets[TABLE] for node in nodes if node.is_first_choice}
    if solution.is_private or len(first) != 1 or nodes[0].state.actor != BOTH:
        return None
    return solution.main.tables[first.pop()]


def _safety(found: ChipFindings) -> Iterator[str]:
    words = found.words
    if found.solved:
        yield from tables.safety(words, found.solved.table, found.solution.trees[0].has_deals())
    elif not found.guarantees:
        yield "What a player can be sure of was not solved: there are too many ways to play."
    else:
        a, b = found.guarantees
        sure = {"each player": a} if a == b else dict(zip(words.names, (a, b), strict=True))
        for who, gain in sure.items():
            yield (
                f"Whatever the other does, {who} can be sure of {words.or_better(gain)} in a"
                " round, on average."
            )


def _fairness(solution: Solution, words: Words) -> Iterator[str]:
    if fairness.is_symmetric(solution):
        yield "It is symmetric: both players have the same choices and payouts."
    else:
        yield "It is not symmetric: the two players' choices, turns or payouts differ."
    if not solution.remembers:  # what one round pays says little of a game that does
        yield _sum_sentence(words, fairness.constant_sum(solution))
    edge = fairness.edge(solution)
    yield edge.sentence
    rules, ahead = solution.rules, fairness.leads(solution.rounds[0])
    if rules.roles_change_seats and not edge.seat and (min(ahead) > 0 or max(ahead) < 0):
        better, worse = words.names if ahead[0] > 0 else reversed(words.names)
        span = "over the game" if solution.is_linked else "in a round"
        yield f"But in theory {better} does better than {worse} {span}."


def _sum_sentence(words: Words, constant: Number | None) -> str:
    if constant is None:
        return "It is not zero-sum: what a round pays the two together can vary."
    if constant:
        return f"It is constant-sum: a round always pays {words.amount(constant)} in all."
    return "It is zero-sum: what one gains, the other loses."


def _ignored(solution: Solution) -> str:
    limits = limits_in_force(solution.rules)
    if solution.rules.has_ending_move and not (solution.rules.rounds or solution.is_linked):
        limits.append("the rounds lost when a choice ends the game")
    return listed(limits) if limits else ""


def _repetition(solution: Solution) -> Iterator[str]:
    rules = solution.rules
    if solution.go_on:
        yield f"A play lasts {number(1 / (1 - solution.go_on))} rounds on average."
        return
    is_repeated = rules.rounds > 1 and len(solution.rounds) == 1
    if is_repeated and solution.is_unique and not limits_in_force(rules):
        yield (
            f"Playing {rules.rounds} rounds changes nothing, by backward induction. The last"
            " round has only this answer, so no threat or promise about it counts in the round"
            " before; and so on back to the first."
        )
    if rules.bank is not None:
        yield "What one player takes from the bank is not there for the other in later rounds."
    if rules.rounds != 1 and not (solution.is_unique or solution.remembers):
        yield (
            "Theory treats each round as a fresh start. Over several rounds, players can also take"
            " turns, reward and punish, which may give equilibria that one round does not have."
        )
