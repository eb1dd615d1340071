"""The library's games, by transcripts whose results were worked out from their rules."""

import pytest

from facedown.rules.state import TABLE, A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.model.transcript import referee, result

TRANSCRIPTS = [
    ("dictator", "3", "7 3"),
    ("dictator", "10", "0 10"),
    ("ultimatum", "4 accept", "6 4"),
    ("ultimatum", "4 reject", "0 0"),
    ("trust", "5 7", "12 18"),
    ("trust", "10 30", "30 10"),
    ("trust", "0 0", "10 10"),
    ("public-goods", "5/0", "15 35 unfinished"),
    ("public-goods", "5/5 0/0 2/3 2/3 2/3", "131 119"),
    ("travellers-dilemma", "80/95", "82 78"),
    ("travellers-dilemma", "100/2", "0 4"),
    ("travellers-dilemma", "100/100", "100 100"),
    ("cournot", "4/5", "12 15 unfinished"),
    ("cournot", "10/10 0/6 4/4 4/4", "-48 -12"),
    ("first-price", "@6/6 3/4", "0 2 unfinished"),
    ("first-price", "@2/10 5/5; @2/4 7/0; @10/8 0/1", "-5 7"),
    ("second-price", "@6/6 3/4", "0 3 unfinished"),
    ("second-price", "@2/10 5/5; @2/4 7/3; @10/8 0/10", "-1 8"),
    ("beer-quiche", "@weak beer leave", "2 0"),
    ("beer-quiche", "@weak quiche duel", "1 1"),
    ("beer-quiche", "@strong beer leave", "3 1"),
    ("beer-quiche", "@strong quiche duel", "0 0"),
    ("endless-dilemma", "cooperate/defect @go defect/defect @stop", "37 75"),
    ("endless-dilemma", "cooperate/cooperate", "32 32 unfinished"),
    ("nim", "3 3 3 3 3 3 3", "1 0"),
    ("nim", "3 3 3 3 3 3 2 1", "0 1"),
    ("nim", "1 " * 21, "1 0"),
    ("goofspiel", "@3 4/2", "3 0 unfinished"),
    ("goofspiel", "@3 4/2; @4 1/4; @1 3/3; @2 2/1", "5 4"),
]


def after(name, transcript):
    return referee(load_game(name).start(), transcript)


@pytest.mark.parametrize(("name", "transcript", "chips"), TRANSCRIPTS)
def test_a_transcript_pays_what_the_rules_say(name, transcript, chips):
    assert result(after(name, transcript)) == chips


def test_the_library_is_those_twelve_and_none_is_on_the_menu():
    assert set(library_paths()) == {name for name, _, _ in TRANSCRIPTS}
    assert len(library_paths()) == 12 and not library_paths().keys() & builtin_paths().keys()


@pytest.mark.parametrize(
    ("name", "transcript", "reason"),
    [
        ("dictator", "11", "A can play 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10"),
        ("dictator", "03", "A can play"),
        ("trust", "2 7", r"B can play 0, 1, 2, 3, 4, 5, 6\."),
        ("travellers-dilemma", "1/50", r"A can play 2, 3, 4, \.\.\., 100"),
        ("nim", "3 3 3 3 3 3 1 3", r"B can play 1, 2\."),
        ("goofspiel", "@3 4/2 @3", "the draw can be 1, 2, 4"),
        ("goofspiel", "@3 4/2 @1 2/2", "B can play 1, 3, 4"),
        ("endless-dilemma", "defect/defect defect/defect", "a draw is due, written like @go"),
        ("endless-dilemma", "defect/defect @stop defect/defect", "already over"),
    ],
)
def test_an_illegal_move_is_refused(name, transcript, reason):
    with pytest.raises(UserError, match=reason):
        after(name, transcript)


def test_chance_has_the_stated_odds():
    assert after("beer-quiche", "").chance_outcomes() == [(("strong",), 9), (("weak",), 1)]
    assert after("endless-dilemma", "defect/defect").chance_outcomes() == [
        (("go",), 3),
        (("stop",), 1),
    ]
    values = ["2", "4", "6", "8", "10"]
    pairs = [((a, b), 1) for a in values for b in values]
    assert after("first-price", "").chance_outcomes() == pairs


def test_only_the_diner_knows_their_nature_until_the_round_is_over():
    strong, weak = (after("beer-quiche", f"@{nature} beer") for nature in ("strong", "weak"))
    assert weak.view(A).secrets == (("own.nature", {"value": "card.weak"}),)
    for viewer in (B, TABLE):
        assert not weak.view(viewer).secrets
        assert strong.view(viewer).seen == weak.view(viewer).seen
    assert weak.apply(("duel",))[1].notes == (("deal.nature", {"value": "card.weak", "who": "A"}),)


def test_the_limit_on_an_endless_game_looks_like_chance():
    game = load_game("endless-dilemma")
    cut_short = after("endless-dilemma", "defect/defect @go " * 99 + "defect/defect")
    stopped = after("endless-dilemma", "defect/defect @stop")
    assert result(cut_short) == "2500 2500"
    assert cut_short.view(TABLE).ending == stopped.view(TABLE).ending
    assert game.rules.stored["rounds"] == 0 and "100" not in " ".join(game.text.values())


@pytest.mark.parametrize(
    ("name", "options", "transcript", "chips"),
    [
        ("dictator", {"total": 20}, "15", "5 15"),
        ("ultimatum", {"total": 100}, "40 accept", "60 40"),
        ("trust", {"most_sent": 5, "multiplier": 4}, "5 20", "25 10"),
        ("travellers-dilemma", {"lowest": 80, "highest": 120, "reward": 5}, "80/120", "85 75"),
    ],
)
def test_an_option_changes_the_choices_and_the_payouts_together(name, options, transcript, chips):
    assert result(referee(load_game(name, {"options": options}).start(), transcript)) == chips
