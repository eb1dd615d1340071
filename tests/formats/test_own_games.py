"""Three course games that are not shipped, written from the manual alone and scored by hand."""

from pathlib import Path

import pytest

from facedown_host.common.errors import UserError
from facedown_host.formats.load import load_game
from facedown_host.model.transcript import referee, result

FOLDER = Path(__file__).with_name("own_games")


def score(name, transcript, changes=None):
    return result(referee(load_game(FOLDER / f"{name}.toml", changes).start(), transcript))


@pytest.mark.parametrize(
    ("name", "transcript", "chips"),
    [
        ("bargaining", "5 accept", "7 5"),
        ("bargaining", "2 reject; 3 accept", "3 5"),  # B offers 3 of 8
        ("bargaining", "2 reject; 3 reject; 1 accept", "3 1"),  # A offers 1 of 4
        ("bargaining", "0 reject; 0 reject; 0 reject", "0 0"),
        # From 10: A makes 8 - 4, -0 and 6 - 8. B makes -2, 12 - 6 and 2 - 8.
        ("all-pay", "@8/8 4/2; @4/12 0/6; @12/4 8/8", "12 8"),
        # 16 fish become 12, and then none. The storm halves the first catch.
        ("fishery", "@storm 6/4 @go @calm 6/6", "9 8"),
        ("fishery", "@calm 1/1 @go @storm 8/7 @stop", "5 4"),  # the stock stops at 16
    ],
)
def test_a_play_pays_what_was_worked_out_by_hand(name, transcript, chips):
    assert score(name, transcript) == chips


@pytest.mark.parametrize(
    ("name", "transcript", "message"),
    [
        ("bargaining", "2 reject; 9", "round 2.*B can play"),  # only 8 are left
        ("all-pay", "@8/8 4/2; @4/12 4/4", "A can play 0, 2, 6, 8"),
        ("fishery", "@calm 6/4 @go @calm 7/2", "round 2.*A can play"),  # over half of 12
    ],
)
def test_a_move_that_earlier_rounds_rule_out_is_refused(name, transcript, message):
    with pytest.raises(UserError, match=message):
        score(name, transcript)


def test_one_option_changes_the_range_the_first_memory_and_the_rules():
    larger = {"options": {"first_pie": 20, "shrink": 5}}
    assert score("bargaining", "20 reject; 6 accept", larger) == "6 9"
    assert "20 chips" in load_game(FOLDER / "bargaining.toml", larger).text["rules"]


def test_choices_and_questions_may_stand_under_the_names_of_the_roles(tmp_path):
    def load(first, second):
        path = tmp_path / "market.toml"
        path.write_text(f"""rounds = 1
            roles.names = ["seller", "buyer"]
            choices = {{ {second} = ["buy", "walk"], {first} = "0..9" }}
            ask = {{ {first} = "Price?", {second} = "Buy?" }}""")
        return load_game(path)

    named, lettered = load("seller", "buyer"), load("a", "b")
    assert (named.rules, named.text) == (lettered.rules, lettered.text)


def test_a_copy_of_boost_or_pass_in_its_second_wording_keeps_its_revision():
    copy, shipped = load_game(FOLDER / "boost-or-pass-of-50aa426.toml"), load_game("boost-or-pass")
    assert (copy.labels_rev, copy.text["rules"]) == ("a280d3a7", shipped.text["rules"])
