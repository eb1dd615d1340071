"""What `show` and `check` print of a game's payouts, and how `check` ends."""

from support.authoring import write
from support.commands import run


def test_a_symmetric_table_is_printed_once():
    assert run("show", "limbo").count("your choice down the side") == 1
    assert run("show", "normal-form").count("your choice down the side") == 2


def test_a_huge_table_gives_way_to_its_rule_or_its_size():
    printed = run("show", "travellers-dilemma")
    assert "Both get the lower claim" in printed and len(printed.splitlines()) < 20
    assert "900 cells" in run(
        "show", write("g.toml", 'rounds = 1\nchoices = "1..30"\npay = "mine"')
    )


def test_a_choice_that_is_never_allowed_has_no_cell():
    game = write("g.toml", 'rounds = 1\nchoices = "0..4"\nallow = "mine != 3"\npay = "11 * mine"')
    for command in ("show", "analyse"):
        printed = run(command, game)
        assert "22, 44" in printed and "33" not in printed


def test_round_1_of_a_game_with_memory_is_not_passed_off_as_every_round():
    assert "0, 0" not in run("show", "nim")
    stock = 'rounds = 3\nchoices = [0, 1]\npay = "mine * fish"\nset = { fish = "fish - a - b" }\n'
    assert "Round 1" in run("show", write("g.toml", stock + "memory = { fish = 9 }"))


def test_check_does_not_say_ok_of_a_game_that_no_device_takes():
    halves = write("halves.csv", ',l,r\nup,"0.5, 0","0, 1"\ndown,"0, 1","1, 0"\n')
    verdict = run("check", halves).strip().splitlines()[-1]
    assert "cannot be played on a device" in verdict and "OK" not in verdict
