"""Rules and payouts in words, for a game whose file gives none."""

import contextlib
import re
import tomllib

import pytest

from facedown_host.common.errors import UserError
from facedown_host.compiler.table_pages import table_pages
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.load import compile_game
from facedown_testing.random_games import random_game
from support.authoring import write
from support.commands import run

INSPECTION = """rounds = 2
roles = { names = ["trader", "guard"], alternate = true }
[[step]]
id = "s1"
deal = { clean = 2, dirty = 1 }
to = "trader"
[[step]]
id = "s2"
mover = "trader"
choices = ["bribe", "wait"]
[[step]]
id = "s3"
mover = "guard"
choices = ["search", "wave"]
case = [
  { id = "t", when = "role == trader", pay = "(0 if s3 == search else 6) - 2 * (s2 == bribe)" },
  { id = "g", pay = "5 if s3 == search and s1 == dirty else 1" },
]"""


def game(toml):
    return compile_game(tomllib.loads(toml), "own", "own.toml")


def all_words(game):
    pages = [page for own in table_pages(game.rules, game.text) for page in own]
    return "\n".join([*game.text.values(), *pages])


def test_a_small_game_is_told_way_by_way_and_tabled_card_by_card():
    told = game(INSPECTION)
    rules = told.text["rules"]
    assert "only the Trader sees: Clean (2 in 3) or Dirty (1 in 3)" in rules
    assert "The Guard openly chooses Search or Wave" in rules and "swap" in rules
    assert "Dirty, Bribe, Search: the Trader gets -2, and the Guard gets 5" in rules
    assert len(re.findall(r": .*\d.*\.$", rules.partition("order")[2], re.MULTILINE)) == 8
    ((_, dirty),) = table_pages(told.rules, told.text)
    assert re.search(r"Trader had Dirty.*Bribe +-2,5 +4,1\s+Wait +0,5 +6,1", dirty, re.DOTALL)
    assert not re.search(r"\b(s\d|t|g)\b", all_words(told).replace("'t", ""), re.IGNORECASE)


def test_a_label_set_changes_every_name_in_them():
    words = {"trader": "Smuggler", "search": "Open up", "dirty": "Loaded"}
    rules = apply_labels(game(INSPECTION), words, "ours", "ours").text["rules"]
    assert "Loaded, Option 1, Open up: the Smuggler gets -2" in rules
    assert not re.search("trader|guard|search|bribe|dirty|clean", rules, re.IGNORECASE)


@pytest.mark.parametrize(
    ("pay", "words"),
    [
        ("rate * (mine + theirs) - mine", "3 x (your choice + their choice) - your choice."),
        ("20 - (mine - theirs)", "20 - (your choice - their choice)."),
        ("mine // 2 + 1", "(your choice / 2, rounded down) + 1."),
        ("mine ** 2", "your choice to the power of 2."),
        ("min(mine, theirs)", "the lower of your choice and their choice."),
        ("mine if 2 < theirs <= 9 else -1", "your choice if 2 is under their choice and their"),
        ("4 * (mine == theirs)", "4 x (1 if your choice is their choice, otherwise 0)."),
        ("mine if rate > 5 else theirs", "their choice."),
        ("1 if mine and rate else 0", "1 if your choice is not 0, otherwise 0."),
    ],
)
def test_a_large_game_is_told_by_its_formula(pay, words):
    text = game(f'rounds = 1\nchoices = "0..20"\npay = "{pay}"\noptions.rate = 3').text
    assert text["about.pays"].startswith(f"You get {words}")
    assert "0 to 20" in text["rules"] and text["about.pays"] in text["rules"]


def test_each_role_is_told_only_its_own_side_of_a_formula():
    rules = game("""rounds = 1
    step = [
      { id = "x", mover = "a", choices = "0..50 by 5" },
      { id = "y", mover = "b", choices = "0..99", allow = "mine <= 2 * x", pay = "50 - x + y if role == 'a' else 2 * x - y" },
    ]""").text["rules"]  # noqa: E501
    assert rules.splitlines()[1:] == [
        "A openly chooses 0 to 50, in steps of 5.",
        "B openly chooses 0 to 99.",
        "A choice is allowed only if it is at most 2 x A's choice.",
        "A gets 50 - A's choice + B's choice.",
        "B gets 2 x A's choice - B's choice.",
    ]


def test_no_id_or_blank_reaches_the_players_of_any_game():
    told = 0
    for seed in range(200):
        with contextlib.suppress(UserError):
            found = compile_game(random_game(seed), "own", "own")
            assert "zq" not in all_words(found).lower(), seed
            assert "{" not in found.text["rules"] + found.text["about.pays"], seed
            told += 1
    assert told > 80


def test_rules_too_long_to_tell_are_cut_short_and_the_game_still_opens():
    ids = [f"c{n}" for n in range(30)]
    table = {"id": "x", "choices": ids, "grid": {name: [[1, 2]] * 30 for name in ids}}
    data = {"rounds": 1, "step": [{"id": "luck", "deal": [1, 2]}, table], "facts": {"My Pot": 3}}
    rules = compile_game(data, "own", "own").text["rules"]
    assert "My Pot is 3" in rules and rules.endswith("...")


def test_written_rules_that_are_false_for_b_give_way_and_their_author_is_told():
    toml = """rounds = 1
    choices = ["stay", "go"]
    grid = { stay = [[4, 4], [0, 2]], go = [[2, 0], [1, 1]] }
    text.rules = "Both stay: {stay/stay} each." """
    assert game(toml).text["rules"] == "Both stay: 4 each."
    lopsided = toml.replace("[4, 4]", "[4, 9]")
    assert "Both Stay: A gets 4, and B gets 9" in game(lopsided).text["rules"]
    assert game(lopsided).labels_rev == game(toml).labels_rev
    assert "note: rules: " in run("show", write("own.toml", lopsided))
    for_both = lopsided.replace(" each", " and {stay/stay/b}")
    assert game(for_both).text["rules"] == "Both stay: 4 and 9."
    labelled = apply_labels(game(for_both), {"rules": "{stay/stay} each."}, "ours", "ours")
    assert "gets 9" in labelled.text["rules"]


def test_two_cards_of_the_dealer_s_are_told_apart():
    deals = [{"id": name, "deal": [0, 1]} for name in ("rain", "frost")]
    text = compile_game({"rounds": 1, "step": [*deals, {"id": "x", "choices": [0]}]}, "g", "g").text
    assert (text["deal.rain"], text["deal.frost"]) == tuple(
        f"Dealer's {nth} card: {{value}}" for nth in ("first", "second")
    )
