"""The library's games in the log and the report: amounts, forced moves, private cards, chance."""

import html
import random
from pathlib import Path

import pytest

from facedown.store.record import QUIT
from facedown_host.compiler.edition import make_edition, phone_edition
from facedown_host.formats.load import library_paths, load_game
from facedown_host.study.report.measures import score_measure
from facedown_host.study.report.page import page
from facedown_host.study.report.report import make_report
from facedown_testing.logs import at_random, write_log
from support.commands import facedown, facedown_json
from support.logs import log_play, read_csv


def paper(rows, head="play,game,labels,round,seat,choice"):
    Path("paper.csv").write_text("\n".join([head, *rows.split()]), encoding="utf-8")
    return "paper.csv"


def scores(*options):
    (group,) = make_report([Path("paper.csv")], [load_game(name) for name in options]).groups
    return [play.scores for play in group.plays]


@pytest.mark.parametrize("name", library_paths())
def test_every_play_of_a_library_game_is_logged_checked_and_shown(name):
    chance, edition = random.Random(1), phone_edition(load_game(name))
    report = make_report([write_log(Path("log.csv"), [(edition, at_random(chance))] * 6, chance)])
    (group,) = report.groups
    assert (group.pairs, report.problems, group.variant.notes) == (6, [], [])
    assert edition.game.title in html.unescape(page(report))


def test_the_draw_for_another_round_is_no_dealt_card_and_a_quit_is_unfinished():
    facedown("flash", "endless-dilemma", "--port", "sim")
    log_play("endless-dilemma", "cooperate/defect @go defect/defect @stop")
    log_play("endless-dilemma", "defect/defect @go", 2, status=QUIT)
    facedown("pull", "--port", "sim")
    rows = read_csv(Path("facedown-log.csv"))
    assert [(row["dealt"], row["chips"]) for row in rows[2:4]] == [("", "37"), ("", "75")]
    assert "1 unfinished" in facedown("report", "facedown-log.csv").stdout


def test_where_chance_ends_a_game_the_report_hides_the_last_round_and_tells_of_the_grudge():
    chance, edition = random.Random(1), make_edition(load_game("endless-dilemma"))
    report = make_report([write_log(Path("log.csv"), [(edition, at_random(chance))] * 6, chance)])
    (group,) = report.groups
    assert score_measure([group]).high == max(sum(play.scores) / 2 for play in group.plays)
    assert "at least 18/25" in page(report)


def test_on_paper_a_game_that_goes_on_by_chance_ends_where_its_rows_do():
    paper("1,endless-dilemma,,1,A,cooperate ,,,,B,defect ,,,2,A,defect ,,,,B,defect")
    assert scores("endless-dilemma") == [(37, 75)]


def test_on_paper_an_amount_may_have_leading_zeros_and_a_forced_move_may_be_left_out():
    paper("1,trust,,1,A,05 ,,,,B,07 2,trust,,1,A,0")
    assert scores("trust") == [(12, 18), (10, 10)]


def test_an_amount_that_was_not_allowed_is_named_briefly():
    found = facedown_json(
        "report", paper("1,trust,,1,A,5 ,,,,B,16 2,trust,,1,A,0"), "--game", "trust"
    )
    assert found["problems"] == [
        'paper.csv: line 3: B cannot play "16" here, only 0, 1 and so on to 15.'
    ]


def test_the_same_wrong_payout_in_two_plays_is_named_by_each_one_s_own_line():
    rows = "1,dictator,,1,A,3,9 2,dictator,,1,A,0,10 3,dictator,,1,A,3,9"
    log = paper(rows, "play,game,labels,round,seat,choice,payout")
    assert facedown_json("report", log, "--game", "dictator")["problems"] == [
        f"paper.csv: line {line}: payout is 9, and the rules give 7." for line in (2, 4)
    ]


def test_choices_are_shown_by_the_card_that_the_chooser_saw():
    rows = "1,beer-quiche,,1,A,beer,strong ,,,,B,leave, 2,beer-quiche,,1,A,quiche,weak ,,,,B,duel,"
    path = paper(rows, "play,game,labels,round,seat,choice,dealt")
    found = facedown_json("report", path, "--game", "beer-quiche")["behaviour"]
    assert sorted((*own["given"].values(), *own["counts"]) for own in found) == [
        ("beer", "leave"),  # the rival never saw the card
        ("quiche", "duel"),
        ("strong", "beer"),
        ("weak", "quiche"),
    ]


def test_negative_amounts_survive_the_log_and_paper():
    Path("take.toml").write_text(
        """rounds = 1
        mover = "giver"
        choices = "-3..3"
        roles.names = ["giver", "taker"]
        case = [
            { id = "gave", when = "role == giver", pay = "-mine" },
            { id = "got", pay = "theirs" },
        ]
        """
    )
    edition = phone_edition(load_game("take.toml"))
    plays = [(edition, lambda *_, amount=amount: amount) for amount in ("-3", "-1", "2")]
    log = write_log(Path("log.csv"), plays, random.Random(1))
    assert [(row["choice"], row["payout"]) for row in read_csv(log)][::2] == [
        ("-3", "3"),
        ("2", "-2"),
    ]
    typed = paper("1,take,,1,A,−3 2,take,,1,A,-1.0 3,take,,1,A,+2")
    for path in (log, typed):
        (found,) = facedown_json("report", path, "--game", "take.toml")["behaviour"]
        assert found["counts"] == {"-3": 1, "-1": 1, "2": 1}


def test_players_who_changed_sides_are_logged_in_their_true_roles():
    paper("1,dictator,,1,B,3,giver", "play,game,labels,round,seat,choice,role")
    assert scores("dictator") == [(3, 7)]


def test_a_paper_log_of_ones_own_game_with_a_library_id_keeps_its_meaning():
    # The library's game has five rounds, and would call these plays unfinished.
    log = paper("1,public-goods,,1,A,5 ,,,,B,3 2,public-goods,team,1,A,0 ,,,,B,0")
    found = facedown_json("report", log)
    assert [(row["table"], row["plays"]) for row in found["revisions"]] == [("", 1), ("", 1)]
    assert [row["choice"] for row in found["comparisons"]] == ["0", "3", "5"]
    assert "add --game public-goods" in found["notes"][-1]


def test_a_printed_sheets_table_says_that_it_is_the_librarys_game():
    table = facedown_json("show", "dictator")["table"]
    paper(f"1,dictator,,1,A,3,x{table}", "play,game,labels,round,seat,choice,table")
    assert scores() == [(7, 3)]


def test_a_play_counts_if_a_die_ended_it_before_anyone_chose_in_its_last_round():
    Path("die.toml").write_text(
        """rounds = 6
        [[step]]
        id = "die"
        deal = ["on", "off"]
        case = [{ id = "stopped", when = "round > 1 and die == off", pay = "0", then = "end" }]
        [[step]]
        id = "pick"
        choices = ["left", "right"]
        pay = "1"
        """
    )
    game, chance = load_game("die.toml"), random.Random(1)
    log = write_log(Path("log.csv"), [(make_edition(game), at_random(chance))] * 8, chance)
    report = make_report([log], [game])
    (group,) = report.groups
    assert (group.pairs, report.problems) == (8, [])
    assert min(play.scores for play in group.plays) < (6, 6), "no play was ended by the die"


def test_rounds_in_which_nobody_chose_cost_no_play():
    Path("market.toml").write_text(
        """rounds = 4
        [[step]]
        id = "day"
        deal = ["open", "shut", "fined"]
        to = "table"
        case = [
            { id = "closed", when = "day == shut", pay = "0", then = "next round" },
            { id = "fine", when = "day == fined and round > 1", pay = "-1", then = "next round" },
        ]
        [[step]]
        id = "pick"
        choices = ["left", "right"]
        pay = "5 * (mine == theirs)"
        """
    )
    game, chance = load_game("market.toml"), random.Random(1)
    log = write_log(Path("log.csv"), [(phone_edition(game), at_random(chance))] * 30, chance)
    finals = {row["play"]: int(row["chips"]) for row in read_csv(log)}
    report = make_report([log], [game])
    assert report.problems == []
    assert {play.id: play.scores[0] for play in report.groups[0].plays} == finals
