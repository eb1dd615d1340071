"""The theory of each course game, as a textbook gives it, and of games that are like them."""

import itertools
from fractions import Fraction

import pyspiel
import pytest
from open_spiel.python.algorithms.get_all_states import get_all_states

from facedown_host.analysis.explain import findings_of
from facedown_host.analysis.explain.changes import changes
from facedown_host.analysis.explain.chart import outcomes_picture
from facedown_host.analysis.forecast import short_answer
from facedown_host.analysis.solution import Solution
from facedown_host.analysis.theory import design_warnings, stored_theory, theory_of
from facedown_host.common.errors import UserError
from facedown_host.formats.load import library_paths, load_game
from facedown_host.making.export import to_efg
from support.authoring import write
from support.commands import run
from support.solving import analysed, edited, edited_text, read_efg, said, value_by_lp


def shares(name):
    """By step and role: the choices that theory plays, each with its share."""
    return {
        (own["step"], own["role"]): {c: n for c, n in own["choices"].items() if n != "0"}
        for own in analysed(name)["theory"]["shares"]
    }


def pure_equilibria(data):
    pure = [found for found in data["equilibria"] if "1" in found["a"] and "1" in found["b"]]
    return {tuple(data["choices"][s][found[s].index("1")] for s in "ab") for found in pure}


def worths(name):
    return {answer.worth for answer in Solution(load_game(name)).rounds[0].answers}


def variant(name, *swaps):
    return write("variant.toml", edited_text(name, *swaps))


def test_a_dictator_gives_0():
    assert shares("dictator") == {("choose", "giver"): {"0": "1"}}
    assert "the Giver plays 0." in said("dictator")


def test_an_ultimatum_of_0_or_1_is_accepted():
    assert worths("ultimatum") == {(10, 0), (9, 1)}
    for offer in (0, 1):
        assert f"the Proposer plays {offer}; then the Responder plays Accept" in said("ultimatum")


def test_nothing_is_sent_on_trust():
    assert shares("trust")["sent", "sender"] == {"0": "1"}
    assert not analysed("trust")["theory"]["several"]
    assert "after the Sender's 5 │ the Trustee plays 0 │ -5, 15" in said("trust")


def test_giving_0_to_the_public_good_is_strictly_dominant():
    assert "0 is strictly dominant for both players" in said("public-goods")
    assert analysed("public-goods")["theory"]["payouts"] == ["20", "20"]


def test_the_travellers_only_equilibrium_is_2_and_2():
    data = analysed("travellers-dilemma")
    assert len(data["equilibria"]) == 1 and pure_equilibria(data) == {("2", "2")}
    assert data["mixed_sought"] and data["elimination"]["strict"][0] == {"a": ["100"], "b": ["100"]}


def test_with_a_reward_of_1_every_equal_claim_is_an_equilibrium():
    small = variant("travellers-dilemma", ("reward = 2", "reward = 1"), ("t = 100", "t = 30"))
    assert pure_equilibria(analysed(small)) == {(str(n), str(n)) for n in range(2, 31)}


def test_cournot_s_pure_equilibria():
    assert pure_equilibria(analysed("cournot")) == {("4", "4"), ("3", "5"), ("5", "3")}
    assert "3 against 5 (12, 20), both 4 (16, 16) and 5 against 3 (20, 12)" in said("cournot")


def bids(name):
    solution = Solution(load_game(name))
    plans = [{}, {}]
    for node, role in itertools.product(solution.trees[0].decisions(), (0, 1)):
        (bid,) = [bid for bid, share in solution.main.mix(node, role).items() if share]
        plans[role][int(node.state.seen(role)[0][1])] = int(bid)
    assert plans[0] == plans[1] and set(plans[0]) == {2, 4, 6, 8, 10}
    return plans[0]


def test_a_first_price_bid_is_shaded_and_no_other_bid_earns_more():
    plan = bids("first-price")
    for value, bid in plan.items():
        earns = [(value - own) * sum(own > other for other in plan.values()) for own in range(11)]
        assert bid < value and earns[bid] == max(earns)
    words = said("first-price")
    assert "each plays less than their value" in words and "dominant" not in words


def test_bidding_one_s_value_is_weakly_dominant_at_the_second_price():
    assert all(bid == value for value, bid in bids("second-price").items())
    words = said("second-price")
    assert "each plays their own value" in words and "is weakly dominant" in words


def test_only_one_and_the_same_choice_is_what_both_play():
    assert "both play 4." in said("cournot")
    capped = variant("second-price", ("highest_bid = 10", "highest_bid = 8"))
    assert "each plays 2 if dealt 2, 4 if dealt 4" in said(capped)


def test_both_kinds_eat_alike_and_are_left_alone():
    words = said("beer-quiche")
    for meal in ("Beer", "Quiche"):
        assert f"plays {meal} whatever their card; then the Rival plays Leave" in words
    assert analysed("beer-quiche")["theory"]["payouts"] == ["29/10", "9/10"]


def test_open_spiel_agrees_on_the_exported_beer_quiche():
    tree = pyspiel.load_efg_game(to_efg(load_game("beer-quiche")))
    states = get_all_states(tree, include_terminals=False).values()
    sets = {state.information_state_string(): state.legal_actions() for state in states}
    assert len(sets) == 4  # the diner knows their kind, and the rival only the meal
    outcomes = set()
    for plan in itertools.product(*sets.values()):
        chosen = zip(sets.items(), plan, strict=True)
        table = {name: [(a, float(a == own)) for a in legal] for (name, legal), own in chosen}
        policy = pyspiel.TabularPolicy(table)
        if pyspiel.nash_conv(tree, policy) < 1e-9:
            paid = pyspiel.expected_returns(tree.new_initial_state(), policy, -1, True)
            outcomes.add(tuple(Fraction(round(10 * own), 10) for own in paid))
    assert len(outcomes) == 2 and outcomes == worths("beer-quiche")

    solver = pyspiel.CFRPlusSolver(tree)  # and it finds the one that is put forward, unaided
    for _ in range(2000):
        solver.evaluate_and_update_policy()
    paid = pyspiel.expected_returns(tree.new_initial_state(), solver.average_policy(), -1, True)
    assert paid == pytest.approx([2.9, 0.9], abs=1e-3)


@pytest.mark.parametrize(
    ("chance", "verdict"), [("3/4", "so it does"), ("18/25", "so it does"), ("7/10", "too low")]
)
def test_a_grudge_sustains_cooperation_from_18_in_25(chance, verdict):
    game = variant("endless-dilemma", ('"3/4"', f'"{chance}"'))
    assert (analysed(game)["grudge_from"], analysed(game)["continue"]) == ("18/25", chance)
    assert "at least 18/25" in said(game) and verdict in said(game)


def test_no_grudge_helps_where_the_punishment_pays_as_well():
    game = variant("endless-dilemma", ("punishment = 25", "punishment = 32"))
    assert analysed(game)["grudge_from"] is None and "No grudge sustains" in said(game)


def test_nothing_teaches_or_gives_away_the_limit_on_an_endless_game():
    game = load_game("endless-dilemma")
    most, debrief = game.rules.most_rounds, stored_theory(theory_of(game))["debrief"]
    for words in (said(game.id, "--full"), run("show", game.id), debrief):
        assert "backward induction" not in words
        assert not any(limit in words for limit in (f"{most} r", str(50 * most), str(64 * most)))
    assert "both play Cooperate" in debrief and design_warnings(theory_of(game)) == []


@pytest.mark.parametrize(("pile", "take"), [(21, "1"), (22, "2"), (7, "3")])
def test_nim_is_won_by_leaving_a_multiple_of_4(pile, take):
    game = variant("nim", ("pile = 21", f"pile = {pile}"))
    assert f"the Taker plays {take}. - In all, that gives 1 for A" in said(game)
    assert analysed(game)["theory"]["payouts"] == ["1", "0"]


def test_nim_is_lost_from_a_multiple_of_4():
    assert analysed(variant("nim", ("pile = 21", "pile = 20")))["edge"] == "B"


@pytest.mark.slow
def test_goofspiel_is_level_when_played_for_the_lead():
    solution = Solution(load_game("goofspiel"))
    assert solution.for_lead.main.worth == (0, 0)  # solved, and not taken from its symmetry
    assert solution.main.worth[0] == solution.main.worth[1]
    assert "level when both play for the lead" in short_answer(solution)[0]


def test_an_outside_solver_agrees_on_a_lopsided_game_of_cards_that_are_used_up():
    ties_to_a = ("mine > theirs", "mine > theirs or (mine == theirs and role == x)")
    roles = ("[text]", '[roles]\nnames = ["x", "y"]\n[text]')
    game = edited("goofspiel", ("rounds = 4", "rounds = 3"), ties_to_a, roles)
    value = Solution(game).for_lead.main.worth[0]
    assert value > 0 and float(value) == pytest.approx(value_by_lp(to_efg(game, lead=True)))


def test_a_game_with_memory_is_exported_whole_or_not_at_all():
    leaves, _ = read_efg(to_efg(edited("nim", ("pile = 21", "pile = 5"))))
    assert len(leaves) == 13  # the ways to make 5 from ones, twos and threes
    with pytest.raises(UserError, match="too large to write out"):
        to_efg(load_game("nim"))


@pytest.mark.parametrize(
    ("name", "swap", "reason"),
    [
        (
            "goofspiel",
            ('to = "table"', 'reveal = false\nto = "a"'),
            "a player has not seen",
        ),
        ("nim", ("[roles]", 'continue = "1/2"\n[roles]'), "goes on by chance and remembers"),
    ],
)
def test_what_is_not_solved_is_said_plainly(name, swap, reason):
    words = said(variant(name, swap), "--full")
    assert "This game was not solved" in words and reason in words


@pytest.mark.slow
@pytest.mark.parametrize("name", library_paths())
def test_each_has_a_full_analysis_a_chart_and_passes_check(name):
    found = findings_of(load_game(name), plays=20)
    assert "Fairness" in [section.heading for section in [*found.summary(), *found.details()]]
    assert found.as_json()["solved"] and b"Equilibrium" in outcomes_picture([found], ".svg")
    assert changes(found, found)[1] == ["Nothing that this analysis measures."]
    assert f"{name}: OK" in run("check", name)
