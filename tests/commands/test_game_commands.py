"""games, show, new, check and export."""

import json
import os
import re
from pathlib import Path

import pytest

from facedown_host.analysis.cooperation import cooperation_in
from facedown_host.common.errors import UserError
from facedown_host.common.paths import BOARDS
from facedown_host.formats.load import builtin_paths, load_game
from support.authoring import payouts, write
from support.commands import run, spawn

TABLE = ',Left,[red]Mid\nUp,"3, 2","1, -4"\n'


def cells(printed):
    return [re.findall(r"[^│]+(?=│)", line.replace(" ", "")) for line in printed.splitlines()]


def test_games_lists_every_game_and_label_set():
    listed = {game["id"]: game for game in json.loads(run("games", "--json"))}
    assert [game["library"] for game in listed.values()] == [False] * 17 + [True] * 12
    assert listed["fake"]["label_sets"] == ["fake:harbour", "fake:trading-floor"]
    assert re.search(r"^limbo +Limbo +3 rounds$", run("games"), re.MULTILINE)


def test_a_table_is_shown_from_both_seats_with_its_scores():
    printed = run("show", write("t.csv", TABLE), "--rounds", "2")
    assert ["Up", "3,2", "1,-4"] in cells(printed)
    assert ["[red]Mid", "-4,1"] in cells(printed)
    assert "from -8 to 6" in printed


def test_a_wide_table_is_not_cut_short():
    wide = [["", *(f"choice {n}" for n in range(30))], ["x", *["123456, 654321"] * 30]]
    assert run("show", write("t.xlsx", wide)).count("123456, 654321") == 30


def test_a_console_without_unicode_gets_no_traceback():
    write("t.csv", TABLE.replace("Up", "Łódź"))
    done = spawn("check", "t.csv", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "3, 2" in done.stdout


@pytest.mark.parametrize("game", builtin_paths())
def test_a_new_game_has_the_rules_and_comments_of_the_old(game):
    run("new", "our-game", "--from", game)
    copy, original = load_game("our-game.toml"), load_game(game)
    assert (copy.id, copy.title) == ("our-game", "Our game")
    keeps_floor = game in ("high-player-bonus", "guess", "odd-pot")  # only there can it bind
    assert (copy.rules.floor is not None) == keeps_floor
    assert {**copy.rules.hashed, "floor": None} == {**original.rules.hashed, "floor": None}
    first_line = builtin_paths()[game].read_text(encoding="utf-8").split("\n")[0]
    assert Path("our-game.toml").read_text(encoding="utf-8").startswith(first_line)


@pytest.mark.parametrize("name", ["g.csv", "g.tsv", "g.xlsx"])
@pytest.mark.parametrize("game", ["ro-sham-bo", "prisoners-dilemma", "high-player-bonus"])
def test_a_new_spreadsheet_plays_like_its_game(game, name):
    run("new", name, "--from", game)
    copy, original = load_game(name), load_game(game)
    assert payouts(copy) == payouts(original)
    assert copy.rules.floor == (0 if game == "high-player-bonus" else None)
    for key in ("rounds", "start", "less_is_better"):
        assert getattr(copy.rules, key) == getattr(original.rules, key)


@pytest.mark.parametrize("settings", ["continue,2/3", "continue,75%,rounds,4", "cooperative,Down"])
def test_a_spreadsheet_keeps_its_settings_when_copied_or_exported(settings):
    table = ',Up,Down\nUp,"3, 3","0, 1"\nDown,"1, 0","2, 2"\n'
    original = load_game(write("t.csv", f"{settings}\n{table}"))
    run("new", "copy.xlsx", "--from", "t.csv")
    run("export", "t.csv", "--to", "csv", "--out", "exported.csv")
    for copy in map(load_game, ("copy.xlsx", "exported.csv")):
        assert (copy.rules_hash, cooperation_in(copy)) == (
            original.rules_hash,
            cooperation_in(original),
        )


def test_a_label_set_copied_elsewhere_is_still_for_the_game_beside_the_original():
    own = load_game(write("trust.csv", TABLE))
    write("story.toml", 'game = "trust"\ntitle = "A story"')  # the library has a trust game too
    run("new", "copy", "--from", "story.toml", "--out", "elsewhere")
    assert load_game("elsewhere/copy.toml").rules_hash == own.rules_hash


def test_a_spreadsheet_becomes_toml():
    write("t.csv", "rounds,3\nstart,0.5\n" + TABLE.replace("3, 2", "1/3, 2.5"))
    run("new", "copy", "--from", "t.csv", "--out", "deep/er")
    assert load_game("deep/er/copy.toml").rules_hash == load_game("t.csv").rules_hash


def test_new_loses_nothing():
    with pytest.raises(UserError, match="already there"):
        run("new", write("mine.toml", "precious"))
    assert Path("mine.toml").read_text() == "precious"
    with pytest.raises(UserError, match="cannot hold its endings|cannot hold its rounds"):
        run("new", "n.csv", "--from", "now-or-later")
    assert not Path("n.csv").exists()


def test_export_to_csv():
    assert run("export", "fake", "--to", "csv") == (
        ',blue,red\nblue,"2, 2","0, 3"\nred,"3, 0","1, 1"\n'
    )
    assert "without the hidden cards" in run("export", "chance", "--to", "csv")
    with pytest.raises(UserError, match="no grid can hold it"):
        run("export", "guess", "--to", "csv")
    with pytest.raises(UserError, match="already exists"):
        run("export", write("t.csv", TABLE), "--to", "csv", "--out", ".")


def test_export_to_gambit():
    run("export", "normal-form", "--to", "nfg", "--out", ".")
    assert payouts(load_game("normal-form.nfg"))["2/1"] == (6, 7)
    assert "for the lead" in run("export", "boost-or-pass", "--to", "efg", "--lead")


def test_check_goes_on_after_a_failure_and_expands_wildcards(capsys):
    from facedown_host.commands.games import check

    write("a.csv", TABLE.replace("3, 2", "3.2"))
    write("b.csv", "game,c\nup,Climb\n")
    write("c.csv", TABLE)
    with pytest.raises(UserError, match="2 of 5 files need fixing: a.csv, gone.toml"):
        check(["*.csv", "gone.toml", str(BOARDS / "buttons.toml")])
    printed = capsys.readouterr()
    assert "a.csv: cell B2" in printed.err
    assert all(f"{name}: OK" in printed.out for name in ("b.csv", "c.csv", "buttons.toml"))


def test_check_takes_a_built_in_id_and_warns_of_what_a_device_would_refuse():
    assert "fake: OK" in run("check", "fake")
    printed = run("check", write("t.csv", TABLE.replace("3, 2", "0.5, 2")))
    assert "a device would refuse it" in printed
    assert "Multiply every payout by 2" in printed


def test_rounds_and_start_apply_to_analysis_and_tournaments():
    options = ("fake", "--rounds", 2, "--start", 10, "--json")
    assert json.loads(run("analyse", *options))["score_range"] == [10, 16]
    played = json.loads(run("tournament", *options, "--bots", "always:red,always:blue"))
    assert played["totals"] == {"always:red": 16, "always:blue": 10}


def test_a_file_named_without_its_ending_is_suggested():
    run("new", "hunt.xlsx")
    with pytest.raises(UserError, match=r"Did you mean hunt\.xlsx"):
        run("check", "hunt")


def test_a_new_spreadsheet_has_a_row_for_its_rounds():
    run("new", "hunt.csv")
    assert "rounds,4" in Path("hunt.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["print", "check", "export --to nfg"])
def test_out_never_replaces_a_file_of_another_kind(command):
    write("mine.csv", "my only copy")
    with pytest.raises(UserError, match="should be a folder, or end in"):
        run(*command.split(), "fake", "--out", "mine.csv")
    assert Path("mine.csv").read_text(encoding="utf-8") == "my only copy"


def test_a_label_may_look_like_payouts():
    assert load_game(write("l.csv", "game,fake\nblue,50/50\n")).text["choice.blue"] == "50/50"


def test_a_label_for_another_games_choice_gets_the_list_of_this_ones():
    with pytest.raises(UserError, match=r"Its choices are choice\.0, choice\.1"):
        load_game(write("l.csv", "game,limbo\nchoice.blue,Share\n"))


def test_a_study_of_different_tables_is_warned_of():
    study = ("--study", "--port", "sim")
    assert "compares different tables only" in run("flash", "fake", "limbo", *study)
    assert "warning" not in run("flash", "fake", "fake:harbour", *study)


def test_show_as_json():
    shown = json.loads(run("show", "fake:harbour", "--json"))
    assert shown["labels_rev"] == load_game("fake:harbour").labels_rev
    assert shown["text"]["choice.red"] == "Grab"


def edited_copy(origin, *edits):
    run("new", "ours", "--from", origin)
    text = Path("ours.toml").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return write("ours.toml", text)


def test_losses_typed_into_a_copy_are_paid():
    edits = ("[[2, 2], [0, 3]]", "[[-2, -2], [-5, 0]]"), ("[[3, 0], [1, 1]]", "[[0, -5], [-4, -4]]")
    copy = edited_copy("fake", *edits)
    assert run("score", copy, "blue/red; red/red; blue/blue; red/blue") == "-11 -11\n"
    assert "ours.toml: OK." in run("check", copy)


@pytest.mark.parametrize(
    ("origin", "edit", "true", "false"),
    [
        ("fake", ("[2, 2]", "[7, 1]"), "Both Blue: A gets 7, and B gets 1", "7 chips each"),
        ("oneill", ("joker = [[1, -1]", "joker = [[-4, 4]"), "payout table", "A wins"),
        ("guess", ("deal = [1, 2, 3]", "deal = [1, 2]"), "1 or 2", "1 to 3"),
        ("odd-pot", ("[0, 1, 2, 3, 4, 5]", "[0, 2, 4]"), "0, 2 or 4", "up to 5"),
        ("high-player-bonus", ("[3, 2, 1, 0, -1]", "[0, 1, 2, 3, 4]"), "Both 3: 4", "The lower"),
        ("trust", ("start = 10", "start = [10, 0]"), "A starts with 10", "10 chips each"),
        ("trust", ("multiplier = 3", "multiplier = 2"), "receives 2 times", "3 times"),
    ],
)
def test_the_rules_of_a_copy_follow_an_ordinary_edit(origin, edit, true, false):
    rules = load_game(edited_copy(origin, edit)).text["rules"]
    assert true in rules and false not in rules


def test_bots_find_what_cooperating_is_in_a_copy_whose_choices_change_places():
    edits = ("[[2, 2], [0, 3]]", "[[1, 1], [3, 0]]"), ("[[3, 0], [1, 1]]", "[[0, 3], [2, 2]]")
    assert cooperation_in(load_game(edited_copy("fake", *edits)))["cooperate"] == ("red", "red")


def test_a_copy_of_ones_own_file_keeps_all_that_it_asks_for():
    own = write("own.toml", builtin_paths()["fake"].read_text(encoding="utf-8"))
    run("new", "again", "--from", own)
    assert load_game("again.toml").rules_hash == load_game("fake").rules_hash


def test_a_floor_that_wipes_out_every_payout_is_warned_of():
    game = write("g.csv", 'floor,0\n,l,r\nup,"-1, -1","-3, 0"\ndown,"0, -3","-2, -2"\n')
    assert "same score. Should it have its floor?" in run("check", game)
