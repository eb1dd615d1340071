"""A hint about a face-down card, and the larger games that courses use."""

import tomllib

import pytest

from facedown.rules.state import TABLE, B
from facedown_host.common.errors import UserError
from facedown_host.formats.load import compile_game
from facedown_host.model.transcript import referee, result
from support.authoring import write
from support.commands import facedown_json, run

SKY = 'id = "sky", deal = ["wet", "dry"]'
CALL = 'id = "call", mover = "b", choices = ["wet", "dry"], pay = "10 if call == sky else 0"'
FORECAST = 'id = "glass", to = "b", deal = { low = "4 if sky == wet else 1", high = "1 if sky == wet else 4" }'  # noqa: E501
IF_WET = 'id = "wet_glass", when = "sky == wet", to = "b", deal = { low = 4, high = 1 }'
IF_DRY = 'id = "dry_glass", when = "sky == dry", to = "b", deal = { low = 1, high = 4 }'


def file(*steps):
    return f"rounds = 1\nstep = [{', '.join('{' + step + '}' for step in steps)}]"


def start(toml):
    return compile_game(tomllib.loads(toml), "own", "own.toml").start()


@pytest.mark.parametrize("hint", [[FORECAST], [IF_WET, IF_DRY]])
def test_a_hint_is_right_four_times_in_five_and_no_more(hint):
    toml = file(SKY, *hint, CALL)
    assert dict(referee(start(toml), "@dry").chance_outcomes()) == {("low",): 1, ("high",): 4}
    wet, dry = (referee(start(toml), f"@{sky} @low") for sky in ("wet", "dry"))
    assert wet.seen(B) == dry.seen(B) and wet.payout_table(B, TABLE) == dry.payout_table(B, TABLE)
    assert facedown_json("analyse", write("g.toml", toml))["theory"]["payouts"] == ["8", "8"]


@pytest.mark.parametrize(
    "steps",
    [
        [IF_WET, CALL],
        [IF_WET, IF_DRY.replace('"b"', '"a"'), CALL],
        [IF_WET, IF_DRY, CALL + ', case = [{ id = "look", show = "dry_glass" }]'],
        ['id = "bet", when = "sky == wet", choices = [0, 1]', CALL],
    ],
)
def test_a_step_that_would_give_the_card_away_is_refused_with_what_to_write(steps):
    with pytest.raises(UserError, match=r"when: .* a face-down card.*counts are formulas"):
        start(file(SKY, *steps))


def test_a_step_may_follow_a_card_that_is_face_up():
    state = start(file(SKY + ', to = "table"', IF_WET, CALL))
    assert result(referee(state, "@dry dry")) == result(referee(state, "@wet @low wet")) == "10 10"


@pytest.mark.parametrize(
    ("count", "message"),
    [("-1 if sky == wet else 1", "can come to -1"), ("call", "uses call"), ("sky", "a number")],
)
def test_a_count_that_cannot_be_dealt_is_named(count, message):
    with pytest.raises(UserError, match=message):
        start(file(SKY, f'id = "glass", deal = {{ low = "{count}" }}', CALL))


def test_a_card_of_an_earlier_round_is_said_to_be_gone():
    toml = file(SKY + ', when = "round == 1"', CALL.replace("10 if call == sky else 0", "2 * sky"))
    with pytest.raises(UserError, match="lasts only for its round"):
        start(
            toml.replace("rounds = 1", "rounds = 2").replace('["wet", "dry"], when', "[1, 2], when")
        )


TRUST = file(
    'id = "sent", mover = "a", choices = "0..100"',
    'id = "back", mover = "b", choices = "0..300", allow = "mine <= 3 * sent",'
    " pay = \"100 - sent + back if role == 'a' else 3 * sent - back\"",
)


@pytest.mark.parametrize(
    ("toml", "transcript", "chips"),
    [
        (TRUST, "100 150", "150 150"),
        ('rounds = 1\nmover = "b"\nchoices = "-500..500"\npay = "b"', "-7", "-7 -7"),
        ('rounds = 1\nchoices = "0..6"\npay = "2 ** mine - theirs ** 2"', "5/3", "23 -17"),
    ],
)
def test_long_ranges_negative_amounts_and_powers(toml, transcript, chips):
    assert result(referee(start(toml), transcript)) == chips


def test_a_power_that_would_fill_the_memory_is_refused():
    with pytest.raises(UserError, match="far too large"):
        start('rounds = 1\nchoices = [9]\npay = "mine ** mine ** mine"')


def test_check_names_what_a_device_cannot_take_and_passes_the_game_for_phones():
    printed = run("check", write("g.toml", 'rounds = 1\nchoices = "-20..20"\npay = "mine"'))
    assert "negative amount -20" in printed and "OK on phones" in printed
