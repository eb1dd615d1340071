"""Editing a game as the editor's page does. What is saved is judged by the commands."""

import csv

import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.studio import editor, games
from facedown_host.studio.draft import apply_edits
from facedown_host.studio.editor import Draft
from support.commands import facedown, run

HUNT = 'rounds,2\n,Stag,Hare\nStag,"4, 4","0, 3"\nHare,"3, 0","2, 2"\n'


def opened(folder, game):
    found = editor.open_game(folder, game)
    return Draft(source=found["layout"]["source"], file=found["file"], version=found["version"])


def typed(draft, edits):
    return draft.model_copy(update={"edits": edits})


def fields(layout):
    cells = [f for grid in layout["grids"] for row in [grid["columns"], *grid["rows"]] for f in row]
    return [
        layout["title"],
        *cells,
        *(f for section in layout["sections"] for f in section["fields"]),
    ]


def score(path, moves):
    return run("score", path, moves).split()[:2]


@pytest.mark.parametrize("game", [*builtin_paths(), *library_paths()])
def test_retyping_every_field_of_a_game_leaves_it_the_same_game(game, folder):
    layout = editor.open_game(folder, game)["layout"]
    edits = {field["key"]: field["value"] for field in fields(layout)}
    retyped, problems = apply_edits(layout["source"], edits)
    for name, source in (("copy.toml", layout["source"]), ("retyped.toml", retyped)):
        (folder / name).write_text(source, encoding="utf-8")
    assert not problems and len(edits) > 5
    assert load_game(folder / "retyped.toml").rules_hash == load_game(game).rules_hash
    assert load_game(folder / "retyped.toml").text == load_game(folder / "copy.toml").text


@pytest.mark.parametrize(
    ("game", "edits", "moves", "scores"),
    [
        ("fake", {"grid.red[1]": "(7; −1)", "rounds": "1", "start": "2"}, "red/blue", "9 1"),
        ("fake", {"grid.red[1]": "7, -1", "rounds": "1", "floor": ""}, "red/blue", "7 -1"),
        ("limbo", {"options.bonus": "5", "rounds": "1"}, "2/3", "7 2"),
        ("limbo", {"pay": "mine * theirs", "rounds": "1"}, "2/3", "6 6"),
        ("high-player-bonus", {"by_total.each": "9 2 1 0 -1", "rounds": "1"}, "1/1", "9 9"),
        ("guess", {"options.in_turn": "true", "rounds": "1"}, "@2 pay 2/0", "4 4"),
    ],
)
def test_an_edit_is_what_the_game_pays(game, edits, moves, scores, folder):
    saved = editor.save(folder, typed(opened(folder, game), edits))
    assert score(folder / saved["file"], moves) == scores.split()


@pytest.mark.slow
@pytest.mark.parametrize("game", [*builtin_paths(), *library_paths()])
def test_every_game_has_a_preview_and_a_bot_to_try_it_against(game, folder):
    draft = opened(folder, game)
    preview = editor.preview(draft)
    assert not preview["problems"] and len(preview["facts"]) == 2
    assert {screen["name"] for screen in preview["screens"]} >= {"rules", "choosing", "end"}
    assert editor.trial(draft)[1]["random"] == "Random"


def test_the_preview_follows_the_edit(folder):
    draft = opened(folder, "fake")
    before = editor.preview(draft)
    after = editor.preview(typed(draft, {"grid.blue[1]": "5, 5", "text.choice.blue": "Stag"}))
    assert "0 to 12" in before["facts"][0] and "0 to 20" in after["facts"][0]
    assert "both play Red" in before["facts"][1] and "several" in after["facts"][1]
    assert {"rules", "choosing", "reveal", "end"} == {s["name"] for s in after["screens"]}
    assert "Stag" in " ".join(screen["text"] for screen in after["screens"])
    assert "# The simplest kind of game" in after["source"]


@pytest.mark.parametrize(
    ("game", "key", "text", "said"),
    [
        ("fake", "grid.red[2]", "3", "one number"),
        ("fake", "grid.red[2]", "", "is empty"),
        ("fake", "grid.red[2]", "1.5, 2", "whole chips"),
        ("fake", "grid.red[2]", "5000, 2", "999"),
        ("fake", "rounds", "many", "not a number"),
        ("fake", "rounds", "101", "100"),
        ("fake", "title", " ", "is empty"),
        ("fake", "text.rules", "Play {purple}.", "purple"),
        ("limbo", "pay", "mine +", ""),
        ("guess", "step[5].case[1].pay", "prise", "prize"),
    ],
)
def test_a_mistake_is_shown_beside_its_field_and_is_not_saved(game, key, text, said, folder):
    draft = typed(opened(folder, game), {key: text})
    problems = editor.preview(draft)["problems"]
    assert list(problems) == [key] and said in problems[key] and "/tmp" not in problems[key]
    with pytest.raises(UserError):
        editor.save(folder, draft)
    assert not list(folder.iterdir())


def test_a_table_pasted_with_its_headings_replaces_the_grid(folder):
    draft = typed(opened(folder, "fake"), {"rounds": "1", "text.story": "At dawn."})
    draft.table = "\tLeft\tMiddle\tRight\r\nUp\t1, 2\t3, 4\t5, 6\r\nDown\t7, 8\t9, 0\t2, 1\r\n"
    layout = editor.layout(draft)
    assert [column["value"] for column in layout["grids"][0]["columns"]] == [
        "Left",
        "Middle",
        "Right",
    ]
    path = folder / editor.save(folder, Draft(source=layout["source"]))["file"]
    assert run("score", path, "up/right").split() == ["5", "6"]
    assert load_game(path).text["story"] == "At dawn."

    draft.table = "\tLeft\tRight\nUp\t1, 2\t3"
    with pytest.raises(UserError, match="^The new table: cell C2: 3 is one number"):
        editor.layout(draft)


def test_a_formula_can_give_way_to_its_own_table(folder):
    draft = opened(folder, "limbo")
    preview = editor.preview(draft)
    assert preview["may_be_grid"]
    draft.table = "\n".join(map("\t".join, preview["table"]))
    draft = Draft(source=editor.layout(draft)["source"], edits={"grid.3[4]": "9, 9"})
    assert score(folder / editor.save(folder, draft)["file"], "3/3 1/2 0/0") == ["12", "10"]


def test_a_save_never_overwrites_a_newer_edit_or_another_game(folder):
    path = folder / editor.save(folder, opened(folder, "fake"))["file"]
    with pytest.raises(UserError, match="already a game"):
        editor.save(folder, opened(folder, "fake"))
    with pytest.raises(UserError, match="already a game"):
        editor.save(folder, typed(opened(folder, "fake"), {"title": "Limbo"}))
    first, second = opened(folder, path.name), opened(folder, path.name)
    editor.save(folder, typed(first, {"rounds": "7"}))
    with pytest.raises(UserError, match="changed elsewhere"):
        editor.save(folder, typed(second, {"rounds": "2"}))
    assert load_game(path).rules.rounds == 7


@pytest.mark.parametrize("name", ["hunt.csv", "hunt.xlsx"])
def test_a_spreadsheet_is_saved_as_a_spreadsheet(name, folder, tmp_path):
    (tmp_path / "origin.csv").write_text(HUNT)
    facedown("new", name, "--from", tmp_path / "origin.csv", "--out", folder)
    editor.save(folder, typed(opened(folder, name), {"grid.stag[1]": "6, 5", "rounds": "1"}))
    assert [path.name for path in folder.glob("[!.]*")] == [name]
    assert run("score", folder / name, "stag/stag").split() == ["6", "5"]
    with pytest.raises(UserError, match="cannot hold"):
        editor.save(folder, typed(opened(folder, name), {"text.story": "At dawn."}))


def test_a_spreadsheet_with_notes_is_left_alone(folder):
    (folder / "hunt.csv").write_text(HUNT + "\nFrom chapter 3\n")
    with pytest.raises(UserError, match="Save a copy"):
        editor.save(folder, typed(opened(folder, "hunt.csv"), {"grid.stag[1]": "6, 5"}))
    assert list(csv.reader((folder / "hunt.csv").open()))[-1] == ["From chapter 3"]


def test_what_was_assumed_in_reading_a_file_is_said_when_it_opens(folder):
    (folder / "tea.csv").write_bytes(";Café;Thé\nCafé;3,1;0,2\nThé;2,0;1,1\n".encode("cp1252"))
    (folder / "hunt.csv").write_text(HUNT)
    encoding, commas = editor.open_game(folder, "tea.csv")["notes"]
    assert encoding.startswith("tea.csv: ") and "Windows-1252" in encoding
    assert commas.startswith("tea.csv: cell B2: 3,1 is read as two payouts")
    assert editor.open_game(folder, "hunt.csv")["notes"] == []


def test_a_broken_file_is_listed_and_opens_as_text(folder):
    (folder / "mine.toml").write_text("rounds = four")
    (listed,) = games.folder_list(folder)
    assert listed.broken and listed.about.startswith("mine.toml: ")
    layout = editor.open_game(folder, "mine.toml")["layout"]
    assert (layout["title"], layout["source"]) == (None, "rounds = four")
    assert "line 1" in editor.preview(Draft(source=layout["source"]))["problems"][""]


@pytest.mark.parametrize("name", ["../outside.toml", "{outside}", "tables/1/manifest"])
def test_no_file_outside_the_folder_is_opened_or_written(name, folder, tmp_path):
    outside = tmp_path / "outside.toml"
    outside.write_bytes(data := builtin_paths()["fake"].read_bytes())
    name = name.format(outside=outside)
    with pytest.raises(UserError, match="no game called"):
        editor.open_game(folder, name)
    with pytest.raises(UserError, match="no game called"):
        draft = Draft(source=data.decode(), file=name, version=games.version_of(data))
        editor.save(folder, typed(draft, {"rounds": "1"}))
    assert outside.read_bytes() == data
