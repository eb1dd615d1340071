"""Editing and keeping games as the editor's page does. What is saved is judged by the commands."""

import openpyxl
import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import load_game
from facedown_host.preview.describe import score_sentence
from facedown_host.studio import games
from facedown_host.studio.editor import shelf
from facedown_host.studio.editor.draft import Draft, as_text, build, layout_of
from facedown_host.studio.editor.new_table import as_table, with_table
from facedown_host.studio.editor.opening import new_game, new_words, open_game
from facedown_host.studio.editor.pasting import paste
from facedown_host.studio.editor.preview import preview
from facedown_host.studio.editor.table import Table
from facedown_host.study.workshop.folder import read_folder
from facedown_host.study.workshop.reports import class_report
from support.authoring import payouts, write
from support.commands import facedown, run

HUNT = 'rounds,2\n,Stag,Hare\nStag,"4, 4","0, 3"\nHare,"3, 0","2, 2"\n'
CHICKEN = "\tSwerve\tStraight\nSwerve\t0, 0\t-1, 1\nStraight\t1, -1\t-10, -10"


def opened(folder, game, edits=()):
    """A key such as `table.1.2` is a cell of the table."""
    draft = open_game(folder, game)[0]
    draft.table = draft.table or layout_of(folder, draft).table
    for key, text in dict(edits).items():
        if key.startswith("table."):
            _, row, column = key.split(".")
            draft.table.cells[int(row)][int(column)] = text
        else:
            draft.edits[key] = text
    return draft


def saved(folder, draft, **how):
    return folder / shelf.save(folder, draft, **how)


def chicken(folder, title="Chicken"):
    draft = with_table(new_game(folder), paste(CHICKEN, 1, 1).table, {"title": title})
    return saved(folder, draft)


def score(path, moves):
    return " ".join(run("score", path, moves).split()[:2])


def titles(folder):
    return [game.title for game in games.folder_list(folder)]


@pytest.mark.parametrize("name", [*games.shipped(), *list(builtin_label_paths())[::4]])
def test_retyping_every_field_of_a_game_leaves_it_the_same_game(name, folder):
    draft = opened(folder, name)
    untouched = build(folder, draft.model_copy(update={"table": None}))[1]
    fields = layout_of(folder, draft).fields()
    draft.edits = {key: field.value for key, field in fields.items()} | draft.edits
    retyped = build(folder, draft)[1]
    assert len(fields) > 4
    assert (retyped.rules, retyped.text) == (untouched.rules, untouched.text)


@pytest.mark.parametrize(
    ("game", "edits", "moves", "scores"),
    [
        ("fake", {"table.2.1": "(7; −1)", "rounds": "1", "start": "2"}, "red/blue", "9 1"),
        ("fake", {"table.2.1": "7, -1", "rounds": "1"}, "red/blue", "7 -1"),
        ("fake", {"table.2.1": "7, -1", "rounds": "1", "floor": "0"}, "red/blue", "7 0"),
        ("fake", {"start": "5; 10", "rounds": "1"}, "red/red", "6 11"),
        ("limbo", {"options.bonus": "5", "rounds": "1"}, "2/3", "7 2"),
        ("limbo", {"pay": "mine * theirs", "rounds": "1"}, "2/3", "6 6"),
        ("high-player-bonus", {"by_total.each": "9 2 1 0 -1", "rounds": "1"}, "1/1", "9 9"),
        ("guess", {"options.in_turn": "true", "rounds": "1"}, "@2 pay 2/0", "4 4"),
    ],
)
def test_an_edit_is_what_the_game_pays(game, edits, moves, scores, folder):
    assert score(saved(folder, opened(folder, game, edits)), moves) == scores


@pytest.mark.parametrize("game", ["fake", "fake:harbour", "trust", "trilemma"])
def test_each_kind_of_game_has_a_preview_on_both_faces(game, folder):
    found, version = preview(folder, opened(folder, game))
    assert not found["problems"] and not found["limit"] and found["bots"]
    assert {screen["name"] for screen in found["screens"]} >= {"rules", "choosing"}
    assert version.game.title == found["title"]


def test_the_preview_follows_the_edit_and_the_file_keeps_its_comments(folder):
    edits = {"table.1.1": "5, 1", "table.1.0": "Stag", "table.0.1": "Stag"}
    found = preview(folder, opened(folder, "fake", edits))[0]
    assert "0 to 20" in found["facts"][0] and "5 chips each" not in found["rules"]
    assert "Stag" in " ".join(screen["text"] for screen in found["screens"])
    assert "# A's choice down the side" in as_text(opened(folder, "fake", edits))


@pytest.mark.parametrize(
    ("game", "key", "text", "said"),
    [
        ("fake", "table.2.2", "3", "one number"),
        ("fake", "table.2.0", "BLUE", "another choice with this name"),
        ("fake", "table.0.2", "blue", "another choice with this name"),
        ("fake", "rounds", "many", "not a number"),
        ("fake", "rounds", "101", "100"),
        ("fake", "rounds", "", "Fill in Rounds"),
        ("fake", "start", "1,500", "one number or two"),
        ("fake", "continue", "2", "chance"),
        ("fake", "title", " ", "is empty"),
        ("fake", "text.rules", "Play {purple}.", "purple"),
        ("fake:harbour", "text.choice.red", "Share", "apart"),
        ("limbo", "pay", "mine +", ""),
        ("guess", "step[5].case[1].pay", "prise", "prize"),
        ("cournot", "options.most_units", "5000", ""),
    ],
)
def test_a_mistake_is_shown_beside_its_field_and_is_not_saved(game, key, text, said, folder):
    draft = opened(folder, game, {key: text})
    problems = preview(folder, draft)[0]["problems"]
    assert list(problems) == [key] and said in problems[key] and "step[" not in problems[key]
    with pytest.raises(UserError):
        shelf.save(folder, draft)
    assert not list(folder.glob("[!.]*"))


@pytest.mark.parametrize(
    ("edits", "key", "said"),
    [({"floor": "5"}, "start", "Never below"), ({"continue": "3/4"}, "rounds", "at the latest")],
)
def test_a_clash_between_two_fields_is_told_in_the_pages_words(edits, key, said, folder):
    found = preview(folder, opened(folder, "fake", edits))[0]
    assert said in (found["problems"] | found["cautions"])[key]


def test_a_new_table_inherits_nothing_from_a_built_in_but_keeps_what_was_typed(folder):
    draft = opened(folder, "prisoners-dilemma", {"rounds": "2", "text.rules": "Two cars."})
    game = load_game(saved(folder, with_table(draft, paste(CHICKEN, 1, 1).table, {})))
    assert (game.rules.less_is_better, game.rules.floor, game.rules.rounds) == (False, None, 2)
    assert (game.text["rules"], game.text.get("story", ""), game.text["word.chips"]) == (
        "Two cars.",
        "",
        "chips",
    )
    assert payouts(game)["straight/straight"] == (-10, -10)


def test_only_a_table_of_the_very_same_choices_is_still_the_built_in_game(folder):
    def pasted(second):
        text = f"\tCooperate\t{second}\nCooperate\t3, 3\t0, 5\n{second}\t5, 0\t1, 1"
        draft = with_table(opened(folder, "prisoners-dilemma"), paste(text, 1, 1).table, {})
        return build(folder, draft)[1]

    assert pasted("Betray").rules.less_is_better and not pasted("Defect").rules.less_is_better


def test_any_built_in_table_can_gain_or_lose_a_choice(folder):
    drafts = [draft for name in games.shipped() if (draft := opened(folder, name)).table]
    assert len(drafts) > 3
    for draft in drafts:
        cells, (rows, columns) = draft.table.cells, draft.table.ids
        wider = [[*row, "1, 1" if row[0] else "New"] for row in cells]
        for shape in (
            {"cells": [cells[0], *cells[2:]], "ids": (rows[1:], columns)},
            {"cells": [row[:-1] for row in cells[:-1]], "ids": (rows[:-1], columns[:-1])},
            {"cells": wider, "ids": (rows, [*columns, ""])},
        ):
            game = build(folder, draft.model_copy(update={"table": Table(**shape)}))[1]
            assert len(payouts(game)) == len(shape["ids"][0]) * len(shape["ids"][1])


def test_a_change_of_shape_keeps_the_teachers_rules_and_the_other_choices_ids(folder):
    path = saved(
        folder, opened(folder, "fake", {"text.rules": "Pick {blue}.", "table.0.1": "Left"})
    )
    draft = opened(folder, path.name, {"table.1.0": "Sky"})
    draft.table.cells[2:] = [["Blue", "8, 9", "6, 7"]]
    draft.table.ids[0][1:] = [""]
    game = load_game(saved(folder, draft))
    assert game.text["rules"] == "Pick Sky."
    assert payouts(game) == {
        "blue/left": (2, 2),
        "blue/red": (0, 3),
        "blue-2/left": (8, 9),
        "blue-2/red": (6, 7),
    }


def test_a_formula_can_give_way_to_its_own_table_which_a_device_still_takes(folder):
    draft = as_table(folder, opened(folder, "cournot", {"rounds": "2"}))
    draft.table.cells[11][11] = "9, 8"
    assert not preview(folder, draft)[0]["limit"]
    assert score(saved(folder, draft), "10/10 3/4") == f"{9 + 3 * 5} {8 + 4 * 5}"


def test_a_change_of_formula_drops_a_built_in_games_prose_but_never_the_teachers(folder):
    path = saved(folder, opened(folder, "cournot", {"options.top_price": "14"}))
    assert "earns 14" in load_game(path).text["rules"]
    game = build(folder, opened(folder, path.name, {"pay": "mine - theirs"}))[1]
    assert "14" not in game.text["rules"] + game.text["about.pays"]
    edits = {"text.rules": "Make more.", "pay": "mine - theirs"}
    assert build(folder, opened(folder, path.name, edits))[1].text["rules"] == "Make more."


def test_every_formula_that_can_become_a_table_stays_the_same_game(folder):
    changed = []
    for name in games.shipped():
        rows, lacks = games.payout_grid(before := load_game(name))
        if rows and not lacks and not (draft := opened(folder, name)).table:
            after = build(folder, as_table(folder, draft))[1]
            assert list(payouts(after).values()) == list(payouts(before).values()), name
            assert score_sentence(after) == score_sentence(before), name
            changed.append(name)
    assert {"cournot", "limbo"} <= set(changed)


@pytest.mark.parametrize(("cell", "has_phone"), [("5000, 2", True), ("1.5, 2", False)])
def test_a_game_that_a_device_cannot_take_is_saved_and_says_so(cell, has_phone, folder):
    draft = opened(folder, "fake", {"table.1.1": cell})
    found, version = preview(folder, draft)
    assert found["limit"] and not found["screens"] and bool(version) == has_phone
    assert saved(folder, draft).exists()


def test_no_two_games_share_a_title_and_an_old_title_is_free_again(folder):
    first = chicken(folder)
    for title in ("chicken", "Limbo"):
        with pytest.raises(UserError, match="Another game has this title"):
            chicken(folder, title)
    shelf.rename(folder, first.name, "Hawk and Dove")
    assert chicken(folder) != first and load_game(first).id == "chicken"
    with pytest.raises(UserError, match="Another game has this title"):
        shelf.rename(folder, first.name, "Chicken")
    shelf.copy(folder, first.name)
    saved(folder, opened(folder, first.name), as_copy=True)
    assert set(titles(folder)) == {"Chicken", "Hawk and Dove", "Hawk and Dove 2", "Hawk and Dove 3"}


def test_titles_in_any_script_are_saved_as_different_games(folder):
    names = ["囚徒困境", "Игра 2", "Опыт 2", "معضلة", "🐔", "../up", "Łódź", "Con"]
    ids = {load_game(chicken(folder, title)).id for title in names}
    assert len(ids) == len(names) and sorted(titles(folder)) == sorted(names)


def test_a_deletion_can_be_undone_and_old_plays_keep_their_meaning(folder):
    def scores():
        (group,) = class_report(read_folder(folder)).groups
        return group.variant.id, group.variant.table, len(group.plays)

    path = chicken(folder)
    rows = [f"1,chicken,,{n},{seat},straight\n" for n in (1, 2, 3, 4) for seat in "AB"]
    (folder / "paper.csv").write_text("play,game,labels,round,seat,choice\n" + "".join(rows))
    data, meaning = path.read_bytes(), ("chicken", f"x{load_game(path).rules_hash}", 1)
    shelf.delete(folder, path.name)
    assert titles(folder) == [] and not read_folder(folder).passed_over
    other = saved(folder, opened(folder, "fake", {"title": "Chicken"}))
    assert scores() == meaning
    with pytest.raises(UserError, match="Another game is called Chicken"):
        shelf.restore(folder, path.name)
    shelf.rename(folder, other.name, "Fake chicken")
    shelf.restore(folder, path.name)
    assert path.read_bytes() == data
    with pytest.raises(UserError, match="no game called"):
        shelf.delete(folder, "paper.csv")


def test_a_label_set_is_made_listed_and_keeps_its_game_from_being_deleted(folder):
    draft = new_words(folder, chicken(folder).name)
    draft.edits = {"title": "Bridge", "text.choice.swerve": "Wait"}
    assert load_game(saved(folder, draft)).text["choice.swerve"] == "Wait"
    assert [game.labels for game in games.folder_list(folder)] == [True, False]
    with pytest.raises(UserError, match="the game of bridge.toml"):
        shelf.delete(folder, "chicken.toml")
    shelf.delete(folder, "bridge.toml")
    assert shelf.deleted(folder) == [
        {"name": "bridge.toml", "title": "Bridge", "id": "chicken:bridge"}
    ]


def test_a_save_never_overwrites_a_newer_edit(folder):
    path = chicken(folder)
    first, second = (opened(folder, path.name, {"rounds": rounds}) for rounds in "72")
    shelf.save(folder, first)
    with pytest.raises(UserError, match="changed or deleted"):
        shelf.save(folder, second)
    assert [
        load_game(each).rules.rounds for each in (path, saved(folder, second, as_copy=True))
    ] == [7, 2]


@pytest.mark.parametrize("name", ["hunt.csv", "hunt.xlsx", "hunt.ods"])
def test_a_spreadsheet_is_saved_as_a_spreadsheet(name, folder):
    facedown("new", name, "--from", write("origin.csv", HUNT), "--out", folder)
    edits = {"table.1.1": "6, 5", "table.2.0": "Rabbit", "rounds": "1", "start": "1; 2"}
    shelf.save(folder, opened(folder, name, edits))
    shelf.rename(folder, name, "The Hunt")
    assert [path.name for path in folder.glob("[!.]*")] == [name] and titles(folder) == ["The Hunt"]
    assert (score(folder / name, "stag/stag"), score(folder / name, "rabbit/hare")) == (
        "7 7",
        "3 4",
    )
    with pytest.raises(UserError, match="Save a copy"):
        shelf.save(folder, opened(folder, name, {"text.story": "At dawn."}))


def test_a_spreadsheet_with_a_bad_cell_is_mended_in_place_and_keeps_its_notes(folder):
    rows = [["rounds", "few"], ["", "L", "R", "notes"], ["U", "1, 2", "2, x", "ask Ana"]]
    write(path := folder / "hunt.xlsx", rows)
    assert set(preview(folder, opened(folder, path.name))[0]["problems"]) == {"rounds", "table.1.2"}
    shelf.save(folder, opened(folder, path.name, {"table.1.2": "2, 9", "rounds": "1"}))
    assert score(path, "u/r") == "2 9"
    assert openpyxl.load_workbook(path).active["D3"].value == "ask Ana"
    with pytest.raises(UserError, match="Save a copy"):
        shelf.save(folder, opened(folder, path.name, {"start": "3"}))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("By Ana\nUs,Them,Ours,Theirs\nu,l,1,2\nu,r,3,x\nd,l,5,6\nd,r,7,8\n", ("3,x", "9,-9")),
        ("By Ana\nzero sum,yes\n,l,r\nu,1,3\nd,5,7\n", (",3", ",9")),
    ],
)
def test_a_long_form_or_zero_sum_spreadsheet_changes_only_in_that_cell(before, after, folder):
    (path := folder / "t.csv").write_text(before)
    draft = opened(folder, path.name)
    draft.table.cells[1][2] = "9" if draft.table.zero_sum else "9, -9"
    shelf.save(folder, draft)
    assert path.read_text() == before.replace(*after)


def test_what_was_assumed_in_reading_a_file_is_said_when_it_opens(folder):
    (folder / "tea.csv").write_bytes(";Café;Thé\nCafé;3,1;0,2\nThé;2,0;1,1\n".encode("cp1252"))
    encoding, commas = open_game(folder, "tea.csv")[1]
    assert "Windows-1252" in encoding and "3,1 is read as two payouts" in commas


def test_a_broken_file_is_listed_and_opens_as_text(folder):
    (folder / "mine.toml").write_text("rounds = four")
    assert games.folder_list(folder)[0].broken
    draft = opened(folder, "mine.toml")
    assert (layout_of(folder, draft).title, draft.source) == (None, "rounds = four")
    assert "line 1" in preview(folder, draft)[0]["problems"][""]


@pytest.mark.parametrize("name", ["../outside.toml", "{outside}"])
def test_no_file_outside_the_folder_is_opened_or_written(name, folder, tmp_path):
    data = chicken(folder).rename(outside := tmp_path / "outside.toml").read_bytes()
    name = name.format(outside=outside)
    draft = Draft(source=data.decode(), file=name, version=games.version_of(data))
    words = Draft(source=f"game = '{name}'\ntitle = 'Mine'")
    for attempt in (open_game, shelf.delete, shelf.copy, shelf.restore, new_words):
        with pytest.raises(UserError):
            attempt(folder, name)
    for each in (draft, words):
        with pytest.raises(UserError, match="no game called|nothing was saved"):
            shelf.save(folder, each)
    assert outside.read_bytes() == data
