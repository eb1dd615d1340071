"""The game's file: edits reach the rules and the pages, and mistakes are named."""

import json

import pytest

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import load_game
from facedown_host.model.transcript import referee
from support.trilemma import GAME, opening, second_card, trilemma, words


def pages(game):
    return "\n".join(json.loads(make_edition(game).data)["tables"][0])


def test_an_edit_to_the_first_table_changes_the_points_and_the_page():
    game = trilemma(first={"defect": [[5, 0], [0, 0], [0, 0]], "peek": ["defect"]})
    assert referee(opening(game), "k1/s2").chips == (5, 0)
    assert "Defect 5, Cooperate 0" in pages(game)
    assert "Defect earns a peek" in pages(game)
    assert game.rules_hash != GAME.rules_hash


def test_an_edit_to_the_second_table_changes_the_cards_and_the_page():
    cell = ["higher takes highest", "lower steals highest", "lower takes compromise"]
    game = trilemma(second={"cooperate": {"cooperate": cell}})
    state, report = second_card(game, dealt=(1, 4, 13)).apply(("s13", "s4"))
    assert state.piles == ((), (13,))
    assert words(report.reasons, game)[1].endswith("highest: 13 and finds its prize gone")
    assert "wins the highest prize left" in pages(game)


def test_the_pages_follow_the_options_and_card_values():
    options = {"steal_as_printed": True, "peek_as_printed": True}
    printed = pages(trilemma(options=options, cards={"worth": [0, 0, 0, 5]}))
    for line in ("A steals any", "B's, if played alone", "1 to 3: +0 each", "4: +5"):
        assert line in printed
        assert line not in pages(GAME)


def test_the_decks_are_the_files():
    game = trilemma(rounds=1, cards={"cooperate": 2, "defect": 1, "compromise": 1, "hand": 0})
    assert [move[0] for move, _ in game.start().chance_outcomes()] == ["s1", "s2", "k1", "t1"]


def test_a_scenario_of_ones_own_is_text_and_rewording_one_keeps_the_table():
    own = dict.fromkeys(("title", "story", "cooperate", "defect", "compromise"), "Mine")
    game = trilemma(scenario=[own] * 10)
    assert game.rules_hash == GAME.rules_hash
    assert "Mine\nMine" in words(opening(game).view(0).story, game)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cards": {"hand": 15}}, "in round 1 the two hands would hold 34"),
        ({"cards": {"draw": 3}}, "in round 2 the two hands would hold 34"),
        ({"cards": {"hand": 4, "draw": 0}}, "run out in round 3"),
        ({"cards": {"worth": [1, 1]}}, "cards.worth"),
        ({"first": {"defect": [[1, 1]]}}, "first.defect"),
        ({"first": {"peek": ["look"]}}, "first.peek"),
        ({"options": {"peek_as_print": True}}, "Did you mean peek_as_printed"),
        ({"second": {"cooperate": {}}}, "second.cooperate.cooperate: is missing"),
        ({"second": {"cooperate": {"cooperat": []}}}, "Did you mean cooperate"),
        ({"second": {"cooperate": {"defect": []}}}, "there is also second.cooperate.defect"),
        ({"second": {"cooperate": {"cooperate": ["defect takes lowest"]}}}, "higher or lower"),
        ({"second": {"cooperate": {"cooperate": ["higher wins"]}}}, "takes cooperate, "),
        ({"scenario": [{"title": "Half done"}]}, r"scenario\[1\].story: is missing"),
        ({"text": {"rules": "{handful}"}}, "is not a blank"),
        ({"kind": "trilema"}, "kind: .*trilemma"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(UserError, match=message):
        trilemma(**changes)


@pytest.mark.parametrize("name", ["village", "boardroom"])
def test_a_pack_replaces_every_scenario_and_no_rule(name):
    pack = load_game(f"trilemma:{name}")
    scenario_keys = {key for key in GAME.text if key.startswith("scenario.")}
    changed = {key for key in GAME.text if pack.text[key] != GAME.text[key]}
    assert changed == scenario_keys | {"title"}
    assert (pack.rules_hash, pack.notes) == (GAME.rules_hash, ())
