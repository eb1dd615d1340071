"""The goal, the hint, the endings and the device's own words: who sets them, and what is hashed."""

import re
import tomllib
from pathlib import Path

import pytest

from facedown.ui.reading import prose_pages
from facedown_host.compiler.edition import make_edition
from facedown_host.compiler.table_pages import table_pages
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.labels.blank import label_rows, label_toml
from facedown_host.formats.load import builtin_paths, compile_game, library_paths, load_game
from facedown_host.model.text import BLANK, WORDS, flatten
from support.authoring import write
from support.commands import run

CHIP_GAMES = [name for name in builtin_paths() | library_paths() if name != "trilemma"]


def labelled(name, **words):
    words = {key.replace("_", ".", 1): text for key, text in words.items()}
    return apply_labels(load_game(name), {"title": "Ours"} | words, "ours", "ours")


@pytest.mark.parametrize("name", CHIP_GAMES)
def test_a_shipped_game_s_rules_take_three_pages_at_most(name):
    game = load_game(name)
    assert len(prose_pages([game.text["rules"]])) <= 3
    assert len(game.title) + len(game.text["about.hint"]) <= 24


def test_the_goal_follows_the_game_and_its_words():
    assert load_game("prisoners-dilemma").text["about.goal"] == "Get as few years as you can."
    assert load_game("fake:harbour").text["about.goal"] == "Get as many baskets as you can."


def test_a_label_set_does_not_inherit_a_hint_that_tells_the_story():
    assert make_edition(load_game("fake")).entry("user").hint == "a dilemma"
    assert make_edition(load_game("fake:harbour")).entry("user").hint == "2x2"


def test_a_label_set_may_replace_the_device_s_own_words_and_keep_their_blanks():
    game = labelled("fake", end_at_least="Alguien tiene {value} {chips}", word_chips="fichas")
    assert game.text["end.at_least"] == "Alguien tiene {value} fichas"


@pytest.mark.parametrize(
    ("words", "is_new"),
    [
        ({"about_hint": "fish"}, False),
        ({"about_goal": "Be kind."}, True),
        ({"ending_empty": "Nobody cared"}, True),
        ({"end_rounds": "Fin"}, True),
    ],
)
def test_words_that_players_read_in_a_game_make_a_new_revision(words, is_new):
    assert (labelled("odd-pot", **words).labels_rev != labelled("odd-pot").labels_rev) == is_new


@pytest.mark.parametrize("name", ["now-or-later", "beer-quiche", "trilemma"])
def test_a_blank_label_set_has_a_gap_for_every_word_and_can_be_filled_in(name):
    game = load_game(name)
    rows = [row for row in label_rows(game, name, "Ours", whole=True)[3:] if row[0][0] != "#"]
    gaps = flatten(tomllib.loads(label_toml(game, name, "Ours")))
    assert {key.removeprefix("text.") for key in gaps} >= {key for key, _, _ in rows} >= {*WORDS}
    words = {row[0]: f"x{n}" for n, row in enumerate(rows)}
    filled = apply_labels(game, {"title": "Ours"} | words, "ours", "ours")
    said = BLANK.sub("", " ".join(filled.text.values())).lower()
    assert set(re.findall("[a-z]+", said)) == {"x", "ours"}


def test_a_long_run_of_amounts_asks_for_no_labels():
    rows = label_rows(load_game("ultimatum"), "ultimatum", "", whole=True)
    assert [key for key, _, _ in rows if "choice." in key] == ["choice.accept", "choice.reject"]


def test_a_game_with_memory_is_not_given_the_table_of_its_first_round():
    data = {"rounds": 3, "choices": [0, 1], "pay": "stock * mine", "set": {"stock": "stock + a"}}
    game = compile_game(
        data | {"memory": {"stock": 1}, "text": {"rules": "It grows."}}, "own", "own"
    )
    assert table_pages(game.rules, game.text) == [["You get Stock x your choice."]]


def test_a_set_that_gave_every_word_of_the_last_release_opens_with_its_revision():
    stored = Path(__file__).with_name("own_games") / "every-word-of-50aa426.toml"
    assert load_game(stored).labels_rev == "050e5a04"


def test_a_slip_in_the_name_of_a_word_gets_the_nearest():
    printed = run("show", write("ours.csv", "game,fake\nscreen.bakc,atrás\n"))
    assert "screen.bakc: no screen has this word. Did you mean screen.back?" in printed


def test_phones_and_theory_speak_in_a_label_set_s_words():
    game = labelled("fake", theory_says="La teoría: {play}.", phone_you="Tú")
    assert make_edition(game).content["theory"]["debrief"].startswith("La teoría: ")
    assert game.text["phone.you"] == "Tú"
