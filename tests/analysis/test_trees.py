"""Turns, early endings and hidden cards, and the trees that are exported for other solvers."""

import io
import itertools
import operator
from fractions import Fraction

import pyspiel
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown_host.analysis.solution import Solution
from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_games, compile_game, load_game
from facedown_host.making.export import to_efg, to_nfg
from facedown_host.model.chips import ChipRules
from support.authoring import write
from support.solving import PAIRS, analysed, edited, grid_game, read_efg, said, value_by_lp


def worths(game):
    return {answer.worth for answer in Solution(game).rounds[0].answers}


def test_now_or_later_unravels_to_round_1():
    solution = Solution(load_game("now-or-later"))
    assert [played.answers[0].worth for played in solution.rounds] == [(n, n) for n in range(2, 7)]
    assert solution.is_unique


def test_a_larger_prize_for_patience_holds_it_together():
    patient = edited("now-or-later", ("patience = 8", "patience = 13"))
    assert {(13, 13), (2, 2)} <= worths(patient)
    assert Solution(patient).shares["choose", 0] == {"now": 0, "later": 1}


def test_the_rounds_to_come_belong_to_the_other_role_when_roles_alternate():
    # Take 3 and end it, or take 1 and let the other face the same choice, which pays you nothing.
    case = {"id": "grab", "when": "move == grab", "pay": "3 if role == lead else 0", "then": "end"}
    other = {"id": "wait", "pay": "1 if role == lead else 0"}
    step = {"id": "move", "mover": "lead", "choices": ["grab", "wait"], "case": [case, other]}
    for alternate, expected in ((True, (3, 0)), (False, (4, 0))):
        roles = {"names": ["lead", "idle"], "alternate": alternate}
        game = compile_game({"rounds": 2, "roles": roles, "step": [step]}, "g", "g")
        assert worths(game) == {expected}


def test_accept_or_reject_has_two_answers_and_chain_store_one():
    assert worths(load_game("accept-or-reject")) == {(3, 0), (2, 1)}
    assert 'Another: the Proposer plays "3 for me, 0 for you"' in said("accept-or-reject")
    assert worths(load_game("chain-store")) == {(2, 2)}
    assert "the Entrant plays Enter; then the Incumbent plays Share" in said("chain-store")


def test_answers_that_read_alike_are_counted_and_not_repeated():
    # Both may meet on either number under each card, and one sentence fits several such answers.
    game = """rounds = 1
    step = [{ id = "card", deal = [1, 10], to = "table" },
      { id = "meet", choices = [1, 2], pay = "card * mine if mine == theirs else 0" }]"""
    assert said(write("g.toml", game)).count("each plays 1 or 2, depending on what") == 1


def test_hidden_cards_stay_hidden():
    assert "Wait is weakly dominant for both players" in said("guess")
    assert "equilibria" not in analysed("guess")
    assert max(worths(load_game("chance"))) == (Fraction(3, 2), Fraction(3, 2))
    face_up = edited("chance", ('to = "dealer"', 'to = "table"'))
    assert max(worths(face_up)) == (Fraction(5, 2), Fraction(5, 2))


def test_boost_or_pass_for_own_chips_and_for_the_lead():
    data = analysed("boost-or-pass")
    assert data["lead_value"] == "-1/21"
    assert data["theory"]["payouts"] == ["2", "2"]  # the stake of 4, to the higher card


def test_an_outside_solver_values_the_exported_round_at_minus_1_in_21():
    assert value_by_lp(to_efg(load_game("boost-or-pass"), lead=True)) == pytest.approx(-1 / 21)


@pytest.mark.parametrize("name", ["guess", "boost-or-pass", "chain-store", "chance", "oneill"])
def test_guarantees_match_an_outside_solver(name):
    game = load_game(name)
    assert float(Solution(game).guarantee(0)) == pytest.approx(value_by_lp(to_efg(game)))


def private_game(pays):
    """A private card each and then an open move each, with a payout for every way."""
    ways = itertools.product((1, 2), (0, 1), (0, 1))
    cases = [
        {
            "id": f"way{n}{role}",
            "when": f"role == {role} and hand.{whose} == {card} and x == {x} and y == {y}",
            "pay": pair[role == "two"],
        }
        for n, ((card, x, y), pair) in enumerate(zip(ways, pays, strict=True))
        for role, whose in (("one", "mine"), ("two", "theirs"))
    ]
    steps = [
        {"id": "hand", "deal": [1, 1, 2, 2], "to": "each"},
        {"id": "x", "mover": "one", "choices": [0, 1]},
        {"id": "y", "mover": "two", "choices": [0, 1], "case": cases},
    ]
    return compile_game({"rounds": 1, "roles": {"names": ["one", "two"]}, "step": steps}, "g", "g")


@settings(max_examples=40)
@given(st.lists(PAIRS, min_size=8, max_size=8))
def test_with_private_cards_no_other_plan_does_better_and_no_answer_is_better_for_both(pays):
    game = private_game(pays)
    solution = Solution(game)
    tree = solution.trees[0]
    for answer, role in itertools.product(solution.rounds[0].answers, (0, 1)):
        assert not all(map(operator.gt, answer.worth, solution.main.worth))
        own = [key for key in answer.plan if key[0] == role]
        for mixes in itertools.product([(1, 0), (0, 1)], repeat=len(own)):
            other = type(answer)(answer.worth, answer.plan | dict(zip(own, mixes, strict=True)))
            assert other.paid(tree)[role] <= answer.worth[role]
    for_lead = solution.for_lead.main.worth[0]
    assert float(for_lead) == pytest.approx(value_by_lp(to_efg(game, lead=True)))


def test_nfg_lists_a_s_choice_fastest_and_negates_where_less_is_better():
    grid = [[(1, 2), (3, "1/2"), (5, 6)], [(7, 8), (9, 10), (11, 12)]]
    heading, payoffs = to_nfg(grid_game(grid, title='Say "é"\\')).split("\n\n")
    assert heading == """NFG 1 R "Say 'e'/" { "A" "B" } { 2 3 }"""
    assert payoffs.split() == ["1", "2", "7", "8", "3", "1/2", "9", "10", "5", "6", "11", "12"]
    assert to_nfg(load_game("prisoners-dilemma")).split("\n\n")[1].split()[:4][2:] == ["0", "-12"]


def test_what_has_no_single_table_or_no_small_tree_is_refused():
    with pytest.raises(UserError, match="--to efg"):
        to_nfg(load_game("guess"))
    with pytest.raises(UserError, match="too many deals"):
        to_efg(load_game("trilemma"))


def test_a_game_that_can_end_early_is_exported_whole():
    leaves, _ = read_efg(to_efg(load_game("now-or-later")))
    assert len(leaves) == 16  # its complete plays
    assert max(sum(payoffs) for _, _, payoffs in leaves) == 17


def chip_games():
    return [game for game in builtin_games() if isinstance(game.rules, ChipRules)]


@pytest.fixture
def gambit():
    return pytest.importorskip("pygambit", reason="install pygambit: see the manual on tests")


def gambit_tree(gambit, game, **options):
    return gambit.read_efg(io.BytesIO(to_efg(game, **options).encode()))


def test_gambit_reads_every_export_and_finds_the_same_equilibria(gambit):
    for game in [*chip_games(), load_game("public-goods"), load_game("endless-dilemma")]:
        assert gambit_tree(gambit, game).is_perfect_recall
        if "equilibria" in (data := analysed(game.id)):
            table = gambit.read_nfg(io.BytesIO(to_nfg(game).encode()))
            theirs = {
                tuple(tuple(str(mix[s]) for s in player.strategies) for player in table.players)
                for mix in gambit.nash.enummixed_solve(table, rational=True).equilibria
            }
            assert theirs == {(tuple(e["a"]), tuple(e["b"])) for e in data["equilibria"]}


def test_gambit_agrees_on_games_with_private_cards(gambit):
    tree = gambit_tree(gambit, load_game("boost-or-pass"), lead=True)
    (best,) = gambit.nash.lp_solve(tree, rational=True).equilibria
    assert best.payoff("opener") == Fraction(-1, 21)

    game = load_game("beer-quiche")
    tree = gambit_tree(gambit, game)
    pure = gambit.nash.enumpure_solve(tree).equilibria
    assert {tuple(map(found.payoff, tree.players)) for found in pure} == worths(game)


def test_open_spiel_reads_every_export_and_agrees():
    for game in chip_games():
        assert pyspiel.load_efg_game(to_efg(game)).num_players() == 2
    chance = pyspiel.load_nfg_game(to_nfg(load_game("chance")))
    assert chance.row_utilities().tolist() == [[1.5, 0], [1, 1.5]]
    tree = pyspiel.load_efg_game(to_efg(load_game("boost-or-pass"), lead=True))
    solver = pyspiel.CFRPlusSolver(tree)
    for _ in range(2000):
        solver.evaluate_and_update_policy()
    value = pyspiel.expected_returns(tree.new_initial_state(), solver.average_policy(), -1, True)[0]
    assert value == pytest.approx(-1 / 21, abs=1e-4)
