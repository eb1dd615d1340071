"""What an answer rests on: the measures, the two groups alone, and which groups are compared."""

from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from support.commands import facedown, facedown_json
from support.logs import fake_rows, log_play, read_csv, write_csv

MEET = 'rounds,4\n,Inn,Pier\nInn,"2, 2","0, 0"\nPier,"0, 0","2, 2"\n'
HELP = 'rounds,{rounds}\n,Help,Shirk\nHelp,"3, 3","0, {lure}"\nShirk,"{lure}, 0","1, 1"\n'


def paper(game, groups, name="paper.csv", **columns):
    """`groups` has each label set's plays, each as a transcript such as `inn/pier inn/inn`."""
    rows = [
        {"play": f"{game}{labels}{play}", "game": game, "labels": labels, "round": number}
        | {"seat": seat, "choice": choice, **columns}
        for labels, plays in groups.items()
        for play, transcript in enumerate(plays)
        for number, move in enumerate(transcript.split(), 1)
        for seat, choice in zip("AB", move.split("/"), strict=True)
    ]
    return write_csv(Path(name), rows)


def game_file(name, text=HELP, rounds=2, lure=5):
    Path(name).write_text(text.format(rounds=rounds, lure=lure))
    return name


def said(*words):
    return " ".join(facedown("report", *words).stdout.split())


def measure(found, kind):
    (row,) = (row for row in found["measures"] if row["measure"] == kind)
    return row


def test_pairs_that_learn_to_meet_are_found_though_no_share_moves():
    apart, together = "inn/inn inn/pier pier/inn pier/pier", "inn/inn pier/pier " * 2
    log = paper("meet", {"plain": [apart] * 7, "friends": [together] * 7})
    options = log, "--game", game_file("meet.csv", MEET)
    found = facedown_json("report", *options)
    assert found["answers"] == [
        found["answers"][0] | {"games": ["meet", "meet"], "labels": ["plain", "friends"]}
    ]
    assert (found["answers"][0]["answer"], found["answers"][0]["p"]) == ("yes", 2 / 3432)
    assert [row["difference"] for row in found["comparisons"]] == [0, 0]
    assert measure(found, "same")["values"] == [0.5, 1]
    assert measure(found, "score")["values"] == [4, 8]
    assert "chose alike in 100% of rounds with friends, against 50%" in said(*options)


def limbo(*pairs):
    return [f"{a}/{b} " * 3 for a, b in pairs]


def test_the_mean_decides_a_choice_of_numbers():
    low, high = limbo("00", "01", "11", "10", "12", "21"), limbo("33", "23", "22", "32", "21", "23")
    found = facedown_json("report", paper("limbo", {"plain": low, "wage": high}))
    mean = measure(found, "mean")
    assert mean["values"] == pytest.approx([10 / 12, 28 / 12])
    assert (mean["step"], mean["role"]) == (1, None) and 0 < mean["ci"][0] < 1.5 < mean["ci"][1]
    assert found["answers"][0]["answer"] == "yes"
    assert [row["choice"] for row in found["comparisons"]] == list("0123")
    assert all(row["p"] > 0.05 and row["ci"][0] < 0 < row["ci"][1] for row in found["comparisons"])
    assert "chose a mean of 2.33 with wage, against 0.83" in said("paper.csv")


def test_a_split_to_both_ends_is_not_called_no_change():
    groups = {"plain": limbo("11", "22") * 15, "dare": limbo("00", "33") * 15}
    found = facedown_json("report", paper("limbo", groups))
    assert measure(found, "mean")["difference"] == 0
    assert found["answers"][0]["answer"] == "yes"


@pytest.mark.parametrize(("pairs", "answer"), [(5, "too early"), (14, "no")])
def test_no_takes_enough_pairs_to_rule_out_a_fifth(pairs, answer):
    # All 5 pairs miss what 45% of pairs do 1 time in 20, and all 14 miss what 19% do.
    plays = ["red/red " * 4] * pairs
    found = facedown_json("report", paper("fake", {"plain": plays, "truce": plays}))
    assert found["answers"][0]["answer"] == answer


def test_no_needs_every_measure_to_be_small():
    alike, mixed = "blue/blue red/red " * 2, "blue/red red/blue " * 2
    groups = {"plain": [alike, mixed] * 10, "truce": [alike, mixed] * 10}
    found = facedown_json("report", paper("fake", groups))
    assert all(max(map(abs, row["ci"])) < 0.2 for row in found["comparisons"])
    assert max(measure(found, "same")["ci"]) > 0.2
    assert found["answers"][0]["answer"] == "too early"


def test_a_small_steady_change_has_an_interval_that_agrees_with_its_yes():
    def plays(*helpful):
        return ["help/help " * n + "shirk/shirk " * (20 - n) for n in helpful] * 5

    log = paper("help", {"plain": plays(9, 10, 11), "team": plays(10, 11, 12)})
    found = facedown_json("report", log, "--game", game_file("help.csv", rounds=20))
    assert found["answers"][0]["answer"] == "yes"
    # Student's interval: 0.05 ± 2.05 × 0.0154.
    assert found["comparisons"][0]["ci"] == pytest.approx([0.018, 0.082], abs=0.006)


def test_later_revisions_and_other_games_leave_an_answer_as_it_was():
    groups = {"plain": ["red/red " * 4] * 4, "truce": ["blue/blue " * 4] * 4}
    before = facedown_json("report", paper("fake", groups))
    assert before["answers"][0]["answer"] == "yes"
    groups |= {f"idea-{n}": ["blue/red " * 4] * 4 for n in range(4)}
    logs = paper("fake", groups), paper("limbo", {"": limbo("00"), "a": limbo("33")}, "more.csv")
    after = facedown_json("report", *logs)
    for field in ("answers", "measures", "comparisons"):
        assert after[field][: len(before[field])] == before[field]
    assert len(after["answers"]) == 10
    for text in (said(*logs), Path("facedown-report.html").read_text("utf-8")):
        assert text.count("With 10 comparisons") == 1 and "up to about 40%" in text


def test_the_figures_beside_a_sentence_are_its_own():
    plays = ["help/help"] * 3 + ["shirk/shirk " * 9]
    words = said(paper("unknown", {"plain": plays, "team": plays}))
    assert words.count('"help" 75%, "shirk" 25%') == 2
    assert 'The average pair chose "help" 75% of the time' in words


def test_plays_that_a_die_ended_can_be_counted_in_two_ways():
    groups = {"plain": ["shirk/shirk " * n for n in (1, 2, 2, 3)]}
    groups["team"] = ["help/help " * n for n in (2, 1, 3, 1)]
    game = "--game", game_file("help.csv", rounds=9)
    words = said(paper("help", groups), *game)
    assert "8 unfinished" in words and "--unfinished" in words and "headed finished" in words
    for how in (("paper.csv", "--unfinished"), (paper("help", groups, "marked.csv", finished=1),)):
        found = facedown_json("report", *how, *game)
        assert found["comparisons"][0]["shares"] == [0, 1]
        assert found["answers"][0]["answer"] == "yes"


def test_a_void_play_never_counts():
    rows = fake_rows("1", "", "rr rr", finished=0, ending="void")
    assert "1 void" in said(write_csv(Path("log.csv"), rows), "--unfinished")


@pytest.fixture
def two_tables():
    return "--game", game_file("mild.csv", lure=4), "--game", game_file("harsh.csv", lure=9)


def test_two_tables_are_compared_by_name_and_never_pooled(two_tables):
    logs = paper("mild", {"": ["help/help " * 2] * 5}, "a.csv"), "b.csv"
    paper("harsh", {"": ["shirk/shirk " * 2] * 5}, "b.csv")
    assert "add --compare mild,harsh" in said(*logs, *two_tables)
    found = facedown_json("report", *logs, *two_tables, "--compare", "harsh, Mild:plain")
    assert [(a["games"], a["answer"]) for a in found["answers"]] == [(["harsh", "mild"], "yes")]
    assert [row["pairs"] for row in found["revisions"]] == [5, 5]
    assert "Yes, the numbers changed" in said(*logs, *two_tables, "--compare", "mild,harsh")


def test_a_score_that_only_the_payouts_changed_is_no_change_in_behaviour(two_tables):
    logs = [paper(g, {"": ["help/shirk " * 2] * 20}, f"{g}-log.csv") for g in ("mild", "harsh")]
    found = facedown_json("report", *logs, *two_tables, "--compare", "mild,harsh")
    assert found["answers"][0]["answer"] == "no"


def test_two_tables_in_one_study_are_compared_unasked():
    facedown(
        "flash", game_file("mild.csv", lure=4), game_file("harsh.csv"), "--study", "--port", "sim"
    )
    for serial, game in enumerate(["mild", "harsh", "harsh", "mild"] * 2, 1):
        log_play(game, ("help/help " if game == "mild" else "shirk/shirk ") * 2, serial)
    facedown("pull", "--port", "sim")
    (answer,) = facedown_json("report", "facedown-log.csv")["answers"]
    assert (answer["games"], answer["answer"]) == (["mild", "harsh"], "yes")


def test_an_earlier_revision_can_be_named():
    rows = [row for rev in "abc" for row in fake_rows(rev, "truce", "rr rr rr rr", labels_rev=rev)]
    found = facedown_json(
        "report", write_csv(Path("l.csv"), rows), "--compare", "fake:truce,fake:truce@2"
    )
    assert found["answers"][0]["labels_rev"] == ["c", "b"]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("fake", "name two groups"),
        ("fake,fake:plain", "the same group"),
        ("fake,fake:truce", "no play of fake:truce counts. Those that do are of fake and limbo"),
        ("fake,limbo", "do not have the same choices"),
    ],
)
def test_what_cannot_be_compared_is_refused(names, message):
    logs = paper("fake", {"": ["red/red " * 4]}), paper("limbo", {"": limbo("00")}, "b.csv")
    with pytest.raises(UserError, match=message):
        facedown("report", *logs, "--compare", names)


@pytest.mark.parametrize("is_pasted", [False, True])
def test_two_laptops_teams_of_one_name_stay_apart(is_pasted):
    logs = []
    for laptop, device in (("north", "x000000aa"), ("south", "x000000bb")):
        rows = []
        for serial, rev in enumerate(("", f"{laptop}1", f"{laptop}2")):
            fields = {"device": "Team 1", "labels_rev": rev or "p"}
            rows += fake_rows(f"{device}-{serial}", rev and "team-1", "rr rb rr rr", **fields)
        logs.append(write_csv(Path(f"{laptop}.csv"), rows))
    if is_pasted:
        logs = [write_csv(Path("both.csv"), [row for log in logs for row in read_csv(log)])]
    compared = [tuple(a["labels_rev"]) for a in facedown_json("report", *logs)["answers"]]
    assert compared == [
        *[("p", "north1"), ("p", "north2"), ("north1", "north2")],
        *[("p", "south1"), ("p", "south2"), ("south1", "south2")],
    ]
    words = said(*logs)
    assert words.count("Trend in") == 2 and (is_pasted or "team-1 (south) v2" in words)
