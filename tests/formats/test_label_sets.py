import re
from collections import Counter
from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, load_game, load_games
from support.authoring import write
from support.commands import run

TOML = 'game = "fake"\ntitle = "Café"\n[choice]\nblue = "Share, please"\nred = "Hoard"\n'
SHEET = 'key,text\ngame,fake\ntitle,Café\nchoice.blue,"Share, please"\nchoice.red,Hoard\n'
ROWS = [["game", "Fake"], ["Title", "Café"], ["blue", "Share, please"], ["Choice red", "Hoard"]]


def labelled(game, words):
    return apply_labels(load_game(game), words, "mine", "mine.toml")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.toml", TOML.replace("[choice]", "[choices]")),
        ("l.toml", TOML.replace("[choice]\n", "")),
        ("l.csv", SHEET),
        ("l.csv", "Team 4\n\n;KEY;Text;why\n" + "".join(f";{k} ; {t};x\n\n" for k, t in ROWS)),
        ("l.tsv", "".join(f"{key}\t{text}\n" for key, text in ROWS)),
        ("l.xlsx", ROWS),
    ],
)
def test_every_form_gives_the_same_words_over_the_same_numbers(name, content):
    game, plain = load_game(write(name, content)), load_game("fake")
    assert (game.id, game.labels, game.title, game.rules_hash) == (
        "fake",
        "l",
        "Café",
        plain.rules_hash,
    )
    assert "Both Share, please: 2 chips each." in game.text["rules"]
    assert game.labels_rev == load_game(write("clean.toml", TOML)).labels_rev != plain.labels_rev


def test_a_set_finds_its_game_beside_it_or_among_the_other_files():
    Path("team").mkdir()
    write("team/duel.csv", ',Left\nUp,"3, 2"\n')
    for game in ("duel", "duel.csv"):
        write("team/l.toml", f'game = "{game}"\nup = "Climb"\n')
        assert load_game("team/l.toml", {"rounds": 7}).rules.rounds == 7
    write("far.toml", 'game = "duel"\nup = "Climb"\n')
    assert [g.full_id for g in load_games(["far.toml", "team/duel.csv"])] == [
        "duel:far",
        "duel",
    ]
    with pytest.raises(UserError, match="no built-in game, nor a file beside"):
        load_game("far.toml")


def test_a_workbook_may_hold_a_table_and_its_labels():
    book = {"table": [["", "Left"], ["Up", "3, 2"]], "labels": [["key", "text"], ["up", "Climb"]]}
    assert load_game(write("w.xlsx", book)).text["choice.up"] == "Climb"


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("l.toml", "rounds = 9\n" + TOML, "rounds: a label set changes only words"),
        ("l.toml", TOML + "[grid]\nred = [[9, 9], [9, 9]]\n", "grid.red: .*only words"),
        ("l.csv", SHEET + "start,5\n", "cell A6: start: .*only words"),
        ("l.toml", TOML.replace("blue", "bleu"), "Did you mean choice.blue"),
        ("l.toml", TOML + '[word]\nchip = "fish"\n', "Did you mean word.chips"),
        ("l.toml", TOML.replace('"Hoard"', "3"), "choice.red: should be some text"),
        ("l.toml", TOML.replace("Hoard", "share, please"), "also the label of blue"),
        ("l.toml", 'story = "{fish}"\n' + TOML, r"story: \{fish\} is not a blank"),
        ("l.toml", "format = 2\n" + TOML, "upgrade Facedown"),
        ("l.toml", TOML.replace('game = "fake"', ""), "game: is missing"),
        ("l.toml", TOML.replace("fake", "l.toml"), "nor a file beside"),
        ("l.toml", 'game = "fake"\n', "no labels yet"),
        ("l.csv", SHEET + "red,Again\n", "cell A6: .*given twice"),
        ("l.csv", SHEET.replace('"', ""), "cell C4: .*put the text in quotes"),
    ],
)
def test_a_bad_set_is_refused_by_key_or_cell(name, content, complaint):
    with pytest.raises(UserError, match=complaint):
        load_game(write(name, content))


def test_number_cards_keep_their_numbers():
    game = labelled("limbo", {"0": "Free", "1": "1 apple", "2": "3 pears", "3": "30"})
    labels = [game.text[f"choice.{n}"] for n in range(4)]
    assert labels == ["0 Free", "1 apple", "2 3 pears", "3 30"]
    assert game.rules == load_game("limbo").rules
    assert labelled("boost-or-pass", {"card.3": "King"}).text["card.3"] == "3 King"
    offers = labelled("accept-or-reject", {"2": "Greedy", "1": "1 mine, 2 yours"}).text
    assert [offers[f"choice.{n}"] for n in range(3)] == [
        "0 for me, 3 for you",
        "1 mine, 2 yours",
        "2 Greedy (1 for you)",
    ]


def test_gaps_are_filled_from_the_sets_own_words():
    game = labelled("prisoners-dilemma", {"cooperate": "Clean", "betray": "Dump"})
    assert (game.title, game.text["story"]) == ("Clean or Dump", "")
    assert not re.search("years|serve", " ".join(game.text.values()), re.IGNORECASE)
    game = labelled("chain-store", {"title": "Turf", "fight": "Growl"})
    assert game.text["choice.out"] == "Option 1"
    assert 'role.entrant is left out, so it reads "First player".' in game.notes


def test_names_typed_outright_in_a_game_follow_the_set():
    write(
        "g.toml",
        'title = "Moonshot"\nrounds = 1\nchoices = ["help", "betray"]\n[[case]]\nid = "betrayed"\n'
        '[text]\nrules = "In Moonshot, HELP or betray. Betrayal pays."\n',
    )
    game = labelled("g.toml", {"title": "Tea", "help": "Pour", "betray": "Sip"})
    assert game.text["rules"] == "In Tea, Pour or Sip. Betrayal pays."
    assert game.text["reason.betrayed"] == "You chose {mine}"
    assert any('rules still says "Betrayal"' in note for note in game.notes)


def test_names_are_taken_as_typed():
    game = labelled("fake", {"title": "{rounds}", "blue": "<b>{red}", "red": "a\x1b[2Jb"})
    assert [game.title, game.text["choice.blue"]] == ["(rounds)", "<b>(red)"]
    assert "\x1b" not in game.text["choice.red"]


def test_a_scenario_pack_keeps_the_game_and_a_full_set_hides_its_scenarios():
    pack = labelled("trilemma", {"title": "Office", "scenario.2.title": "The Fridge"})
    assert pack.text["choice.defect"] == "Defect"
    assert "daughter" not in pack.text["scenario.2.story"] + pack.text["scenario.2.defect"]
    words = {"title": "Tea", "cooperate": "Pour", "defect": "Sip", "compromise": "Stir"}
    said = " ".join(labelled("trilemma", words).text.values())
    assert not re.search("trilemma|daughter|cooperat|defect|compromis", said, re.IGNORECASE)


def test_the_built_in_sets_are_complete_and_come_in_pairs():
    sets = [load_game(name) for name in builtin_label_paths()]
    assert [game.notes for game in sets if game.notes] == []
    assert sum(count >= 2 for count in Counter(game.id for game in sets).values()) >= 5


@pytest.mark.parametrize("ending", ["toml", "csv"])
@pytest.mark.parametrize("game", builtin_paths())
def test_a_new_set_loads_as_it_is(game, ending):
    run("new", f"ours.{ending}", "--from", game, "--labels")
    assert load_game(f"ours.{ending}").full_id == f"{game}:ours"


@pytest.mark.parametrize("name", ["v2.toml", "v2.csv", "v2.xlsx"])
def test_a_set_can_be_copied_for_its_next_revision(name):
    run("new", name, "--from", "chance:summit")
    assert load_game(name).text == load_game("chance:summit").text
    run("new", "v3", "--from", name)
    assert load_game("v3.toml").text == load_game("chance:summit").text


def test_a_new_set_in_another_folder_still_finds_its_game():
    write("duel.csv", ',Left\nUp,"3, 2"\n')
    run("new", "l.xlsx", "--from", "duel.csv", "--labels", "--out", "sets")
    assert load_game("sets/l.xlsx").full_id == "duel:l"
