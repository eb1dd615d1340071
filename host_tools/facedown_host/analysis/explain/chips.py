"""What there is to say about a chip game, section by section."""

from collections.abc import Iterator
from typing import Any

from facedown.rules.state import BOTH, TABLE, A
from facedown_host.analysis import fairness
from facedown_host.analysis.explain import tables, turns
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.forecast import earned, predicted
from facedown_host.analysis.scores import limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Table
from facedown_host.analysis.theory import Theory
from facedown_host.analysis.words import Words
from facedown_host.common.wording import listed
from facedown_host.model.game import Game


class ChipFindings(Findings):
    solution: Solution

    def __init__(self, game: Game, theory: Theory) -> None:
        self.solution = Solution(game)
        super().__init__(game, theory)
        if table := self.solution.table:
            self.table, self.solved = table, self.solution.induction.equilibria(table)

    def edge(self) -> str:
        return fairness.edge(self.solution).sentence

    def sections(self) -> list[Section]:
        solution, words = self.solution, self.words
        short = [predicted(solution), earned(solution), *_repetition(solution), *self.score_lines()]
        made = [Section("In short", short)]
        if solution.is_linked or len(solution.rounds) > 1:
            made.append(turns.rounds_section(words, solution))
        if solution.is_private:
            made += [*turns.private_sections(words, solution), _safety(self)]
        elif solution.table:
            made += _one_table(solution, words)
        else:
            made += [turns.induction_section(words, solution), *_opening(solution), _safety(self)]
        made.append(Section("Fairness", list(_fairness(solution, words))))
        if limits := list(_left_out(solution)):
            made.append(Section("What this theory leaves out", limits))
        return made

    def as_json(self) -> dict[str, Any]:
        solution, roles = self.solution, self.game.rules.role_ids
        shares = [
            {"step": step, "role": roles[role], "choices": {c: str(n) for c, n in own.items()}}
            for (step, role), own in solution.shares().items()
        ]
        data = super().as_json() | {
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
        if solution.is_private:
            data["lead_value"] = str(solution.for_lead.worth[A])
        return data | self.table_json()


def _repetition(solution: Solution) -> Iterator[str]:
    rules = solution.rules
    is_repeated = rules.rounds > 1 and len(solution.rounds) == 1
    if is_repeated and solution.is_unique and not limits_in_force(rules):
        yield (
            f"Playing {rules.rounds} rounds changes nothing, by backward induction. The last"
            " round has only this answer, so no threat or promise about it counts in the round"
            " before; and so on back to the first."
        )


def _one_table(solution: Solution, words: Words) -> list[Section]:
    table, rules, tree = shown_table(solution), solution.rules, solution.trees[0]
    assert table
    notes = []
    if any(rules.costs):
        notes.append("Payouts are net of what each choice costs.")
    if tree.has_deals():
        notes.append(f"Payouts are averages over the hidden {words.card}.")
    if solution.is_linked:
        notes.append("A cell that lets the game go on includes what best play gives afterwards.")
    heading = "Round 1's table" if len(solution.rounds) > 1 else "The table"
    solved = solution.induction.equilibria(table)
    made = tables.solved_sections(heading, words, table, solved, notes)
    if not solution.is_linked:  # a linked round's table assumes best play later: no guarantee
        made.append(Section("Playing safe", [*tables.safety(words, table, tree.has_deals())]))
    return [*made, Section("Playing together", [*tables.together(words, table, solved)])]


def shown_table(solution: Solution) -> Table | None:
    """The table of the first choice with best play after it, if both make that choice at once."""
    nodes = solution.trees[0].decisions()
    first = {node.info_sets[TABLE] for node in nodes if not any(s.movers() for s, _ in node.path)}
    if solution.is_private or len(first) != 1 or nodes[0].state.actor != BOTH:
        return None
    return solution.main.tables[first.pop()]


def _opening(solution: Solution) -> list[Section]:
    if not (table := shown_table(solution)):
        return []
    notes = ["Each cell includes what best play gives afterwards."]
    solved = solution.induction.equilibria(table)
    return tables.solved_sections("The first choice", solution.words, table, solved, notes)


def _safety(found: Findings) -> Section:
    words, (a, b) = found.words, found.guarantees
    sure = {"each player": a} if a == b else dict(zip(words.names, (a, b), strict=True))
    lines = [
        f"Whatever the other does, {who} can be sure of {words.or_better(gain)} in a round,"
        " on average."
        for who, gain in sure.items()
    ]
    return Section("Playing safe", lines)


def _fairness(solution: Solution, words: Words) -> Iterator[str]:
    if fairness.is_symmetric(solution):
        yield "It is symmetric: both players have the same choices and payouts."
    else:
        yield "It is not symmetric: the two players' choices, turns or payouts differ."
    constant = fairness.constant_sum(solution)
    if constant is None:
        yield "It is not zero-sum: what a round pays the two together can vary."
    elif constant:
        yield f"It is constant-sum: a round always pays {words.amount(constant)} in all."
    else:
        yield "It is zero-sum: what one gains, the other loses."
    yield fairness.edge(solution).sentence
    rules, ahead = solution.rules, fairness.leads(solution.rounds[0])
    if rules.roles_change_seats and (min(ahead) > 0 or max(ahead) < 0):
        better, worse = words.names if ahead[0] > 0 else reversed(words.names)
        span = "over the game" if solution.is_linked else "in a round"
        yield f"But in theory {better} does better than {worse} {span}."


def _left_out(solution: Solution) -> Iterator[str]:
    rules = solution.rules
    limits = limits_in_force(rules)
    if solution.can_end and not rules.rounds:
        limits.append("the rounds lost when a choice ends the game")
    if limits:
        yield f"It ignores {listed(limits)}. The final scores at the top do not."
    if rules.bank is not None:
        yield "What one player takes from the bank is not there for the other in later rounds."
    if rules.rounds != 1 and not solution.is_unique:
        yield (
            "It treats each round as a fresh start. Over several rounds, players can also take"
            " turns, reward and punish, which may give equilibria that one round does not have."
        )
