"""Each bot by its expected moves, and the roster of each game."""

import random
import tomllib

import pytest

from facedown.bots.roster import RECIPROCAL, bot_title, make_bot, offered
from facedown.rules.state import CHANCE, NOBODY, A, B, draw
from facedown.ui.words import Words
from facedown_host.analysis.theory import bot_edition
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from facedown_host.model.transcript import read_move
from support.dilemma import AXELROD
from support.trilemma import GAME as TRILEMMA
from support.trilemma import opening, second_card

both_seats = pytest.mark.parametrize("seat", [A, B])


def own_game(toml, **changes):
    return compile_game(tomllib.loads(toml) | changes, "own", "own.toml")


def answers(game, name, theirs, seat=A):
    """What a bot plays, in a game of secret choices, against the list `theirs`."""
    bot = make_bot(name, bot_edition(game), seat, random.Random(0).randrange)
    state, played = game.start(), []
    for other in theirs:
        played.append(bot.choose(state.view(seat), state.legal_actions(seat)))
        state, report = state.apply((played[-1], other) if seat == A else (other, played[-1]))
        bot.observe(report)
    return played


def next_choices(game, transcript, name, seat, state=None):
    """All that a bot may choose, having only watched the transcript, as when a play is resumed."""
    bot = make_bot(name, bot_edition(game), seat, random.Random(0).randrange)
    state = state or game.start()
    for event in transcript.replace(";", " ").split():
        state, report = state.apply(read_move(state, event))
        bot.observe(report)
    return {bot.choose(state.view(seat), state.legal_actions(seat)) for _ in range(40)}


# As the Axelrod library 4.13.1 plays them against Cycler("CDDCCDCCCD").
@both_seats
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tit-for-tat", "CCDDCCDCCC"),
        ("grudger", "CCDDDDDDDD"),
        ("win-stay-lose-shift", "CCDCCCDDDD"),
        ("best-response", "DDDDDDDDDD"),
        ("always:c", "CCCCCCCCCC"),
    ],
)
def test_the_classic_strategies_whether_more_or_less_is_better(seat, sign, name, expected):
    # Defecting is listed first, so the cooperative choice must come from the payouts.
    cells = {"d": [[1, 1], [5, 0]], "c": [[0, 5], [3, 3]]}
    grid = {row: [[sign * pay for pay in cell] for cell in cells[row]] for row in cells}
    game = own_game("", rounds=10, choices=["d", "c"], grid=grid, less_is_better=sign < 0)
    assert "".join(answers(game, name, "cddccdcccd", seat)).upper() == expected


def test_the_file_overrides_the_best_joint_outcome():
    game = own_game(AXELROD, cooperative="defect")
    assert answers(game, "grudger", ["defect", "cooperate", "defect"])[::2] == [
        "defect",
        "cooperate",
    ]


def test_sides_with_different_choices_each_have_their_own_way_to_cooperate():
    game = own_game(
        """rounds = 3
        choices = { a = ["up", "down"], b = ["left", "right"] }
        grid = { up = [[0, 5], [3, 3]], down = [[1, 1], [5, 0]] }"""
    )
    assert answers(game, "tit-for-tat", ["left", "right", "left"]) == ["up", "down", "up"]
    assert answers(game, "tit-for-tat", ["down", "up", "up"], B) == ["right", "left", "right"]


@both_seats
@pytest.mark.parametrize(
    ("game", "transcript", "expected"),
    [
        ("ro-sham-bo", "", {"red", "yellow", "blue"}),
        ("ro-sham-bo", "blue/blue yellow/yellow yellow/yellow", {"yellow"}),  # 4/3, and red earns 1
        ("ro-sham-bo", "yellow/yellow", {"red"}),
        ("limbo", "3/3", {"2"}),
        ("guess", "@2", {"wait"}),
        ("guess", "@2 pay/wait", {"2"}),
        ("guess", "@3 wait/wait", {"0", "1"}),
        ("now-or-later", "later/later " * 4, {"now"}),
    ],
)
def test_best_response_in_even_games(seat, game, transcript, expected):
    assert next_choices(load_game(game), transcript, "best-response", seat) == expected


@pytest.mark.parametrize(
    ("game", "transcript", "seat", "expected"),
    [
        ("blue-red", "@red", A, {"red"}),
        ("blue-red", "@red", B, {"blue"}),
        ("blue-red", "@red red/blue", A, {"blue"}),
        ("accept-or-reject", "@B", B, {"3"}),
        ("accept-or-reject", "@B 2", A, {"accept"}),
        ("accept-or-reject", "@B 3 reject; 1 accept", B, {"2"}),
        ("chain-store", "enter fight", A, {"out"}),
        ("chain-store", "enter share", A, {"enter"}),
        ("chain-store", "enter", B, {"share"}),
        ("boost-or-pass", "@B @3/1 boost", A, {"boost"}),
        ("boost-or-pass", "@B @3/1 boost boost; @1/2 boost", B, {"boost"}),
    ],
)
def test_best_response_minds_roles_and_open_moves(game, transcript, seat, expected):
    assert next_choices(load_game(game), transcript, "best-response", seat) == expected


@both_seats
def test_best_response_reads_its_private_card(seat):
    game = own_game(
        """rounds = 1
        roles = { names = ["x", "y"], first = "random" }
        step = [
          { id = "hand", deal = [1, 2, 3], to = "each" },
          { id = "call", choices = [1, 2, 3], pay = "1 if mine == hand.mine else 0" },
        ]"""
    )
    for role in "xy":
        assert next_choices(game, f"@{role} @3/1", "best-response", seat) == {"31"[seat]}


@pytest.mark.parametrize(
    ("limit", "expected"),
    [({}, {"big"}), ({"cap": 2}, {"big", "small"}), ({"bank": 2}, {"big", "small"})],
)
def test_best_response_counts_only_what_it_can_be_paid(limit, expected):
    game = own_game("", rounds=1, choices=["big", "small"], pay="5 if mine == big else 2", **limit)
    assert next_choices(game, "", "best-response", A) == expected


def test_best_response_takes_a_risk_that_the_floor_makes_free():
    bet = """rounds = 1
    step = [
      { id = "coin", deal = [0, 1] },
      { id = "call", choices = ["bet", "fold"], pay = "(4 if coin else -9) if mine == bet else 1" },
    ]"""
    assert next_choices(own_game(bet), "@0", "best-response", A) == {"fold"}
    assert next_choices(own_game(bet, floor=0), "@0", "best-response", A) == {"bet"}


def test_always_plays_the_nearest_that_it_can_afford_and_sensibly_elsewhere():
    guess = load_game("guess")
    assert next_choices(guess, "@1 wait/wait 2/0; @1 wait/wait", "always:3", A) == {"2"}
    assert next_choices(guess, "@2 pay/wait", "always:pay", A) == {"2"}


def test_trilemma_bots_play_suits_and_pick_the_best_cards():
    def chosen(state, transcript, name, seat=A):
        return next_choices(TRILEMMA, transcript, name, seat, state)

    assert chosen(opening(), "", "tit-for-tat") == {"s1"}
    assert chosen(opening(), "s1/t2 @p9 @p4 @p6", "tit-for-tat") == {"t7"}
    assert chosen(opening(), "s1/t2 @p9 @p4 @p6", "grudger") == {"k13"}
    assert chosen(second_card(piles=((2, 12), (3, 10))), "k13/k4", "grudger") == {"p10"}
    assert chosen(second_card(piles=((2, 12), (3, 10))), "t7/t2", "grudger") == {"p10"}
    assert chosen(second_card(piles=((2, 12), (3, 10))), "t7/t2 p10", "grudger") == {"p2"}
    assert chosen(second_card(piles=((12,), (3, 10))), "t7/t2", "grudger") == {"keep"}
    # A peek decides it.
    assert chosen(opening(), "t1/k2 @p1 @p2 @p13", "best-response") == {"t7"}
    assert chosen(opening(), "t1/k2 @p13 @p2 @p1", "best-response") == {"s13"}


@pytest.mark.parametrize("name", builtin_paths())
def test_every_bot_finishes_every_game_from_both_seats_and_can_be_resumed(name):
    game, rng = load_game(name), random.Random(5)
    edition = bot_edition(game)
    for seat in (A, B):
        for bot_name in offered(edition, seat):
            assert len(bot_name) <= 50
            bot, seen = make_bot(bot_name, edition, seat, lambda n: 0), []
            state = game.start()
            while state.actor != NOBODY:
                move = {s: rng.choice(state.legal_actions(s)) for s in state.movers()}
                if seat in move:
                    resumed = make_bot(bot_name, edition, seat, lambda n: 0)
                    for report in seen:
                        resumed.observe(report)
                    move[seat] = bot.choose(state.view(seat), state.legal_actions(seat))
                    assert resumed.choose(state.view(seat), state.legal_actions(seat)) == move[seat]
                event = draw(state, rng.randrange) if state.actor == CHANCE else move.values()
                state, report = state.apply(tuple(event))
                bot.observe(report)
                seen.append(report)


@pytest.mark.parametrize(
    ("name", "has_them"),
    [
        ("fake", True),
        ("chance", True),
        ("limbo", True),
        ("trilemma", True),
        ("oneill", False),  # one's gain is the other's loss
        ("accept-or-reject", False),  # played in turns
        ("boost-or-pass", False),
        ("prisoners-dilemma", False),  # one round
    ],
)
def test_bots_that_answer_are_offered_only_where_that_makes_sense(name, has_them):
    names = offered(bot_edition(load_game(name)))
    assert [bot in names for bot in RECIPROCAL] == [has_them] * 3
    assert {"random", "best-response"} < set(names)


def test_a_seat_is_offered_only_its_own_choices():
    names = offered(bot_edition(load_game("chain-store")), B)
    assert [name for name in names if ":" in name] == ["always:share", "always:fight"]


def test_a_title_uses_the_label():
    assert bot_title("always:red", Words({"choice.red": "Steal"})) == "Always Steal"
    assert bot_title("tit-for-tat", Words({})) == "Tit for tat"
