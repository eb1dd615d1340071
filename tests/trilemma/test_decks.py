"""Dealing, reshuffling, scenarios, hands, and what stays true over many random plays."""

import random
import statistics

import pytest

from facedown.rules.state import BOTH, NOBODY, TABLE, A, B, IllegalMove, View
from facedown.store.record import Record
from facedown_host.model.transcript import referee, result
from support.trilemma import GAME, deal, opening, random_play, second_card, trilemma, words

DECK = sorted(f"{s}{n + 1}" for s, size in (("s", 13), ("k", 13), ("t", 7)) for n in range(size))
NO_COMPROMISE = "s1 s3 s5 s7 s9 s11 s13 k1 k3 k5 k7 k9 k11 k13 k12"
ALL_COMPROMISE = "s2 s4 s6 s8 k2 k4 k6 k8 t1 t2 t3 t4 t5 t6 t7"


def drawable(state):
    return {move[0] for move, _ in state.chance_outcomes()}


def shown(view):
    return {name: getattr(view, name) for name in dir(view) if name[0] != "_"}


def test_the_draw_deck_runs_out_in_round_2_and_its_discards_are_reshuffled():
    state = referee(second_card(), "s3/s4")
    assert drawable(state) == {"s11", "k11", "t5"}
    state = referee(state, "@s11 @k11 @t5")
    assert drawable(state) == {"k1", "k2", "s3", "s4"}
    assert [len(hand) for hand in referee(state, "@k1").hands] == [15, 15]


def test_a_whole_game_worked_out_by_hand_reshuffles_the_payout_deck_in_round_5():
    state = referee(
        GAME.start(),
        f"""{deal()} @1 s1/s2 @p9 @p4 @p6 s13/s12;
        @s11 @k11 @t5 @s1 @2 k1/s4 @p1 @p2 @p3 k13/k12 p4;
        @s2 @s12 @s13 @k1 @3 t1/k2 @p10 @p11 @p12 t7/s10;
        @s4 @k12 @k13 @k2 @4 k3/k4 @p5 @p7 @p8 t3/t6 p12 p1;
        @t1 @t7 @s10 @k3 @5 s3/k6""",
    )
    assert drawable(state) == {"p13"}
    state = referee(state, "@p13")
    assert drawable(state) == {"p2", "p3", "p5", "p6", "p7", "p8", "p11"}
    state = referee(state, "@p2 @p3 cooperate/defect")
    # A: 1 + 2 + 1 points, and cards 4, 9, 13. B: 1 + 1 + 2 points, and cards 1, 10, 12.
    assert state.piles == ((4, 9, 13), (1, 10, 12))
    assert result(state) == "9 9"
    sums = "A: 4 + 5 = 9\n· first cards: 4\n· prizes 4 9 13: 5"
    assert words(state.view(TABLE).story)[0] == sums


def test_the_game_ends_early_if_three_payout_cards_cannot_be_dealt():
    game = trilemma(cards={"worth": [1] * 4})
    state, report = second_card(game, dealt=(1, 2, 3)).apply(("s3", "s4"))
    assert (state.actor, state.round) == (NOBODY, 1)
    assert words(report.notes)[-1].startswith("Too few")


def test_scenarios_do_not_repeat_until_all_have_been_seen():
    game = trilemma(rounds=12, cards={"worth": [1] * 30})
    events = random_play(game, random.Random(1))
    drawn = [after.scenario for before, _, after in events if before.step == "scenario"]
    assert (len(drawn), len(set(drawn[:10]))) == (12, 10)


def test_the_players_may_take_turns_to_pick_the_scenario():
    game = trilemma(options={"players_pick_scenario": True})
    events = random_play(game, random.Random(1))
    assert [s.actor for s, _, _ in events if s.step == "scenario"] == [A, B, A, B, A]
    state = referee(game.start(), deal())
    assert words([label for _, label in state.view(TABLE).legend[A]])[6] == "Trapped"
    assert words(state.apply(("7",))[1].notes)[0].startswith("Trapped\n")


def test_a_game_needs_no_scenarios():
    assert referee(trilemma(scenario=[]).start(), deal()).actor == BOTH


def test_a_suit_stands_for_its_lowest_card_first_and_its_highest_second():
    first, second = opening().view(B), second_card().view(B)
    assert [card for card, _ in first.groups["compromise"]] == ["t2", "t4", "t6"]
    assert [card for card, _ in second.groups["compromise"]] == ["t6", "t4", "t2"]


def test_a_missing_suit_cannot_be_played_and_has_a_fallback_that_only_its_owner_sees():
    state = opening(a=NO_COMPROMISE, b=ALL_COMPROMISE)
    with pytest.raises(IllegalMove):
        state.apply(("t1", "s2"))
    view = state.view(A)
    assert (view.groups["compromise"], view.fallback[0]) == ((), "s1")
    assert shown(state.view(TABLE)) == shown(opening().view(TABLE))


def test_a_hand_is_listed_by_suit_with_its_runs_closed_up():
    hand = words(opening(a=NO_COMPROMISE, b=ALL_COMPROMISE).view(A).secrets)
    assert hand == ["Cooperate\n1 3 5 7 9 11 13", "Defect\n1 3 5 7 9 11-13", "Compromise\nnone"]
    assert words(opening(a=ALL_COMPROMISE, b=NO_COMPROMISE).view(A).secrets)[2] == "Compromise\n1-7"


def test_a_view_does_not_depend_on_the_other_hand():
    other = "s2 s4 s6 s8 s10 s12 s11 k2 k4 k6 k8 k10 k12 k11 t5"
    assert shown(opening(b=other).view(A)) == shown(opening().view(A))
    assert shown(opening(b=other).view(B)) != shown(opening().view(B))


def test_only_a_peek_shows_the_face_down_card():
    one, other = (second_card(dealt=(9, 4, hidden), first="t1/k2") for hidden in (6, 13))
    for viewer in (B, TABLE):
        assert shown(one.view(viewer)) == shown(other.view(viewer))
    assert one.view(A).seen != other.view(A).seen
    # Nor does it show when it goes unclaimed.
    assert vars(one.apply(("s3", "k4"))[1]) == vars(other.apply(("s3", "k4"))[1])


def test_every_line_has_its_words():
    for seed in range(40):
        for _, report, after in random_play(GAME, random.Random(seed)):
            view: View = after.view(seed % 3)
            lines = [*report.notes, *filter(None, report.played + report.reasons)]
            lines += [*view.facts, *view.story, *view.secrets]
            lines += [label for own in view.legend for _, label in own]
            assert all(key in GAME.text for key, _ in lines)
            assert "{" not in "".join(words(lines))


def test_a_play_comes_back_from_its_journal_and_leaves_earlier_positions_alone():
    rng, record, keys = random.Random(3), Record("0" * 8, 1, 1, "0" * 8), []
    states = [GAME.start()]
    while (state := states[-1]).actor != NOBODY:
        keys.append(state.key())
        cards = tuple(rng.choice(state.legal_actions(seat)) for seat in state.movers())
        move = cards or rng.choice(state.chance_outcomes())[0]
        after, report = state.apply(move)
        record.add(state, move, (0,) * len(cards), report)
        states.append(after)
    assert [before.key() for before, *_ in record.replay(GAME.start())] == keys
    assert [state.key() for state in states[:-1]] == keys


def leads(game, plays):
    """A's lead in each of so many seeded random plays, checking every position on the way."""
    rng, found = random.Random(2024), []
    for _ in range(plays):
        for _, _, s in random_play(game, rng):
            assert sorted(s.hands[A] + s.hands[B] + s.deck + s.discards) == DECK
            payouts = s.piles[A] + s.piles[B] + s.payout_deck + s.payout_discards + s.dealt
            assert sorted(filter(None, payouts)) == list(range(1, 14))
            assert 0 <= min(s.chips) <= max(s.chips) <= 20
        assert s.round == 5
        found.append(s.chips[A] - s.chips[B])
    return statistics.mean(found), statistics.stdev(found) / plays**0.5


@pytest.mark.parametrize("plays", [200, pytest.param(10_000, marks=pytest.mark.slow)])
def test_cards_are_conserved_scores_stay_in_range_and_neither_seat_is_favoured(plays):
    mean, error = leads(GAME, plays)
    assert abs(mean) < 3 * error


@pytest.mark.slow
def test_the_printed_both_defect_cell_favours_a():
    mean, error = leads(trilemma(options={"steal_as_printed": True}), 10_000)
    assert mean > 10 * error
