"""One game's analysis, section by section."""

from collections.abc import Iterator

from facedown.rules.state import BOTH, TABLE
from facedown.trilemma.cards import SUITS
from facedown_host.analysis import fairness, trilemma
from facedown_host.analysis.explain import tables, turns
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Grid, Section
from facedown_host.analysis.scores import has_costs, limits_in_force
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.table import Table
from facedown_host.analysis.theory import earned, predicted
from facedown_host.analysis.words import Words, number, sentence
from facedown_host.common.wording import listed

_BOT_PLAY = {
    "random": "Both play any card at random",
    "equilibrium": "Both are the equilibrium bot",
}


def sections(found: Findings) -> list[Section]:
    solution, words = found.solution, found.words
    if not solution:
        return _trilemma(found)
    made = [
        Section(
            "In short",
            [predicted(solution), earned(solution), *_repetition(solution), *_scores(found)],
        )
    ]
    if solution.is_linked or len(solution.rounds) > 1:
        made.append(turns.rounds_section(words, solution))
    if solution.is_private:
        made += [*turns.private_sections(words, solution, found.for_lead), _safety(found)]
    elif solution.table:
        made += _one_table(solution, words)
    else:
        made += [turns.induction_section(words, solution), *_opening(solution), _safety(found)]
    made.append(Section("Fairness", list(_fairness(solution, words))))
    if limits := list(_left_out(solution)):
        made.append(Section("What this theory leaves out", list(limits)))
    return made


def _repetition(solution: Solution) -> Iterator[str]:
    rules = solution.game.rules.stored
    is_repeated = rules["rounds"] > 1 and len(solution.rounds) == 1
    if is_repeated and solution.is_unique and not limits_in_force(rules):
        yield (
            f"Playing {rules['rounds']} rounds changes nothing, by backward induction. The last"
            " round has only this answer, so no threat or promise about it counts in the round"
            " before; and so on back to the first."
        )


def _scores(found: Findings) -> Iterator[str]:
    reach, together, chips = found.reach, found.together, found.words.chips
    span = f"from {number(reach.low)} to {number(reach.high)} {chips}"
    if reach.exact:
        yield f"Final scores run {span}."
    else:
        yield f"Final scores {span} were reached; there are too many plays to rule out others."
    total = f"{number(together.total)} {chips}"
    if together.exact:
        yield f"The best that the two can end with together is {total}."
    else:
        yield f"The best total found for the two together is {total}; a better one may exist."


def _one_table(solution: Solution, words: Words) -> list[Section]:
    table, rules, tree = shown_table(solution), solution.game.rules.stored, solution.trees[0]
    assert table
    notes = []
    if has_costs(rules):
        notes.append("Payouts are net of what each choice costs.")
    if tree.has_deals():
        notes.append(f"Payouts are averages over the hidden {words.card}.")
    if solution.is_linked:
        notes.append("A cell that lets the game go on includes what best play gives afterwards.")
    heading = "Round 1's table" if len(solution.rounds) > 1 else "The table"
    solved = solution.induction.equilibria(table)
    return [
        tables.table_section(heading, words, table, notes),
        tables.dominance_section(words, table),
        tables.equilibrium_section(words, table, solved),
        # The table of a linked round assumes best play later, which is no guarantee.
        *(
            []
            if solution.is_linked
            else [Section("Playing safe", [*tables.safety(words, table, tree.has_deals())])]
        ),
        Section("Playing together", [*tables.together(words, table, solved)]),
    ]


def shown_table(solution: Solution) -> Table | None:
    """The table of the first choice with best play after it, if both make that choice at once."""
    nodes = solution.trees[0].decisions()
    first = {node.sights[TABLE] for node in nodes if not any(s.movers() for s, _ in node.path)}
    if solution.is_private or len(first) != 1 or nodes[0].state.actor != BOTH:
        return None
    return solution.main.tables[first.pop()]


def _opening(solution: Solution) -> list[Section]:
    table, words = shown_table(solution), Words(solution.game)
    if not table:
        return []
    notes = ["Each cell includes what best play gives afterwards."]
    return [
        tables.table_section("The first choice", words, table, notes),
        tables.dominance_section(words, table),
        tables.equilibrium_section(words, table, solution.induction.equilibria(table)),
    ]


def _safety(found: Findings) -> Section:
    words, (a, b) = found.words, found.guarantees
    sure = {"each player": a} if a == b else dict(zip(words.names, (a, b), strict=True))
    lines = [
        f"Whatever the other does, {who} can be sure of {words.or_better(gain)} in a round,"
        " on average."
        for who, gain in sure.items()
    ]
    return Section("Playing safe", list(lines))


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
    rules, ahead = solution.game.rules.stored, fairness.leads(solution.rounds[0])
    if (rules["role_draws"] or rules["alternate"]) and (min(ahead) > 0 or max(ahead) < 0):
        better, worse = words.names if ahead[0] > 0 else reversed(words.names)
        span = "over the game" if solution.is_linked else "in a round"
        yield f"But in theory {better} does better than {worse} {span}."


def _left_out(solution: Solution) -> Iterator[str]:
    rules = solution.game.rules.stored
    limits = limits_in_force(rules)
    if solution.can_end and not rules["rounds"]:
        limits.append("the rounds lost when a choice ends the game")
    if limits:
        yield f"It ignores {listed(limits)}. The final scores at the top do not."
    if rules["bank"] is not None:
        yield "What one player takes from the bank is not there for the other in later rounds."
    if rules["rounds"] != 1 and not solution.is_unique:
        yield (
            "It treats each round as a fresh start. Over several rounds, players can also take"
            " turns, reward and punish, which may give equilibria that one round does not have."
        )


def _trilemma(found: Findings) -> list[Section]:
    words, table = found.words, found.table
    assert table
    intro = "There are too many deals to solve, so only the first table is exact."
    peek = ["This counts the first phase's points alone, and puts no value on a peek."]
    rows = [["Play", "A's score", "B's score", "A's lead"]]
    for bot, run in found.simulations.items():
        rows.append([_BOT_PLAY[bot], *map(str, run.scores), str(run.lead)])
    gains = found.simulations["random"].second
    second = [["A \\ B", *map(words.label, SUITS)]]
    for a in SUITS:
        cells = [", ".join(f"{n:z.1f}" for n in gains.get((a, b), ())) or "not seen" for b in SUITS]
        second.append([words.label(a), *cells])
    return [
        Section("In short", [intro, *_scores(found)]),
        tables.table_section("The first phase", words, table, peek),
        tables.dominance_section(words, table),
        tables.equilibrium_section(words, table, found.solved),
        Section("Playing safe", [*tables.safety(words, table)]),
        Section("Playing together", [*tables.together(words, table, found.solved)]),
        Section(
            "The second phase: an estimate, by simulation",
            [
                Grid(second),
                f"Average {words.chips} gained, in {found.plays:,} games of random play.",
            ],
        ),
        Section(
            "The whole game: an estimate, by simulation",
            [
                Grid(rows, prose=True),
                f"Averages of {found.plays:,} games each, with 95% margins. The equilibrium bot"
                " follows the first table's equilibrium, and otherwise plays what looks best for"
                " the round. That is no equilibrium of the whole game.",
                card_edge(found),
            ],
        ),
    ]


def card_edge(found: Findings) -> str:
    if trilemma.treats_seats_alike(found.game.rules.stored):
        return "The tables treat the seats alike, so any lead in a simulation is luck."
    lead = found.simulations["random"].lead
    verdict = f"{'A' if lead.mean > 0 else 'B'} has an edge"
    if abs(lead.mean) <= lead.margin:
        verdict = "the edge is too small to tell from luck"
    return sentence(f"the tables treat the seats differently, and in random play {verdict}")
