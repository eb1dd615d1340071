"""Ranges, allow, memory, once, private cards and continue: what each does, and what is refused."""

import tomllib

import pytest

from facedown.rules.state import TABLE, A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.transcript import referee, result


def game(toml):
    return compile_game(tomllib.loads(toml), "own", "own.toml")


def after(toml, transcript):
    return referee(game(toml).start(), transcript)


def steps(*tables, top="rounds = 2"):
    return f"{top}\nstep = [{', '.join('{' + table + '}' for table in tables)}]"


CALL = 'id = "call", choices = [0, 1, 2]'


def test_a_range_counts_by_its_step_and_only_large_numbers_are_typed():
    view = after('rounds = 1\nchoices = { a = "80..120 by 10", b = "1..5" }', "").view(TABLE)
    assert [list(own) for own in view.amounts] == [["80", "90", "100", "110", "120"], []]
    assert [[name for name, _ in own] for own in view.legend] == [[], list("12345")]


def test_allow_may_differ_by_role_and_follows_the_roles_as_they_swap():
    toml = """rounds = 2
    choices = [0, 1, 2]
    allow = "mine < 2 if role == low else mine > 0"
    roles = { names = ["low", "high"], alternate = true }"""
    assert after(toml, "").view(TABLE).barred == (("2",), ("0",))
    assert after(toml, "0/2").view(TABLE).barred == (("0",), ("2",))


def test_a_formula_is_not_worked_out_for_a_choice_that_is_not_allowed():
    toml = 'rounds = 1\nchoices = [0, 1, 2]\nallow = "mine > 0"\npay = "2 / mine"'
    assert result(after(toml, "1/2")) == "2 1"


def test_memory_is_set_after_the_payout_and_all_at_once():
    toml = """rounds = 3
    choices = [0, 1]
    pay = "x"
    set = { x = "y + a", y = "x + b" }
    memory = { x = 1, y = 10 }"""
    assert result(after(toml, "1/0 0/1 0/0")) == "13 13"  # 1, then 11, then 1
    assert after(toml, "1/0 0/1").view(TABLE).facts == (
        ("fact.x", {"value": 1}),
        ("fact.y", {"value": 12}),
    )


def test_a_later_step_sees_memory_as_an_earlier_one_left_it():
    toml = steps(
        'id = "add", mover = "b", choices = [1, 2], set = { sum = "sum + mine" }',
        'id = "call", choices = [0], pay = "sum * round"',
        top="rounds = 2\nmemory = { sum = 0 }",
    )
    assert result(after(toml, "2 0/0 1 0/0")) == "8 8"


def test_memory_lasts_while_chance_goes_on():
    toml = """continue = 0.5
    choices = [1]
    pay = "rate"
    set = { rate = "3 - rate" }
    memory = { rate = 1 }"""
    assert result(after(toml, "1/1 @go 1/1 @go 1/1 @stop")) == "4 4"


def test_a_used_choice_stays_with_its_seat_when_the_roles_swap():
    toml = """rounds = 4
    mover = "x"
    choices = [1, 2]
    once = true
    roles = { names = ["x", "y"], alternate = true }"""
    assert after(toml, "1").legal_actions(B) == ("1", "2")
    assert after(toml, "1 2").legal_actions(A) == ("2",)


def test_a_used_card_leaves_the_odds_of_the_rest():
    toml = steps('id = "hand", deal = { hi = 3, lo = 2 }, to = "each", once = true', CALL)
    left = {("hi", "hi"): 2, ("hi", "lo"): 2, ("lo", "hi"): 2}
    assert dict(after(toml, "@hi/lo 0/0").chance_outcomes()) == left


def test_a_card_that_was_used_up_unseen_is_not_in_what_a_bot_is_given():
    toml = steps('id = "hand", deal = [1, 2, 3], once = true, reveal = false', CALL)
    one, other = (after(toml, f"@{card} 0/0 @3").view(A).opening for card in (1, 2))
    assert one.key() == other.key() and len(one.chance_outcomes()) == 3


@pytest.mark.parametrize(
    ("deal", "is_shown"),
    [
        ('to = "dealer"', True),
        ('to = "dealer", reveal = false', False),
        ('to = "b"', True),
        ('to = "b", reveal = false', False),
        ('to = "each"', False),
        ('to = "each", reveal = true', True),
    ],
)
def test_which_cards_are_turned_up_when_the_round_is_over(deal, is_shown):
    toml = steps(f'id = "hand", deal = [1, 2], {deal}', CALL)
    report = after(toml, "@1/2" if "each" in deal else "@1").apply(("0", "0"))[1]
    assert bool(report.notes) == is_shown
    assert {card.face is not None for card in report.cards} == {is_shown}


def test_a_private_card_follows_its_role_and_dealer_keeps_its_meaning():
    roles = 'rounds = 2\nroles = { names = ["dealer", "guest"], alternate = true }'
    toml = steps('id = "hand", deal = [1, 2], to = "guest"', CALL, top=roles)
    assert [bool(after(toml, "@1").view(seat).secrets) for seat in (A, B)] == [False, True]
    assert [bool(after(toml, "@1 0/0 @1").view(seat).secrets) for seat in (A, B)] == [True, False]
    hidden = after(steps('id = "hand", deal = [1, 2], to = "dealer"', CALL, top=roles), "@1")
    assert not hidden.view(A).secrets and not hidden.view(B).secrets


def test_each_role_has_its_own_question():
    asking = game("""rounds = 2
    choices = [0, 1]
    ask = { a = "Sell?", b = "Buy?" }
    roles = { names = ["seller", "buyer"], alternate = true }""")
    for transcript, expected in (("", ["Sell?", "Buy?"]), ("0/0", ["Buy?", "Sell?"])):
        view = referee(asking.start(), transcript).view(TABLE)
        assert [asking.text[key] for key in view.questions] == expected


@pytest.mark.parametrize("chance", ['"3/4"', "0.75", '"75%"'])
def test_a_chance_may_be_written_in_three_ways(chance):
    assert game(f"continue = {chance}\nchoices = [0]").rules.go_on[:2] == (3, 1)


MEMORY = "rounds = 2\nmemory = { pile = 1 }"


@pytest.mark.parametrize("to", ["dealer", "a", "each"])
@pytest.mark.parametrize("key", ['allow = "mine <= {}"', 'set = {{ pile = "{}" }}'])
def test_allow_and_set_may_not_read_a_card_until_it_is_shown(to, key):
    name = "hand.a" if to == "each" else "hand"
    deal, call = f'id = "hand", deal = [1, 2], to = "{to}"', f"{CALL}, {key.format(name)}"
    last = 'id = "last", choices = [0]'
    with pytest.raises(UserError, match=rf"step\[2\]\.(allow|set\.pile): .* reads {name}, a card"):
        game(steps(deal, call, last, top=MEMORY))
    show = 'id = "look", choices = [0], case = [{ id = "seen", show = "hand" }]'
    game(steps(deal, show, call, last, top=MEMORY))
    sometimes = show.replace("[0]", "[0, 1]").replace("show =", 'when = "mine == 1", show =')
    with pytest.raises(UserError, match="has not been shown"):
        game(steps(deal, sometimes, call, last, top=MEMORY))


def test_the_last_step_may_remember_a_card_that_the_end_of_the_round_turns_up():
    deal, call = 'id = "hand", deal = [1, 2]', CALL + ', pay = "pile", set = { pile = "hand" }'
    assert result(after(steps(deal, call, top=MEMORY), "@2 0/0 @1 0/0")) == "3 3"
    with pytest.raises(UserError, match="has not been shown"):
        game(steps(deal + ", reveal = false", call, top=MEMORY))


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('choices = "0...5"', "choices: write a range like"),
        ('choices = "9..5"', "should count upwards"),
        ('choices = [4]\npay = "mine ** 0.5"', "not a whole number"),
        ('choices = [4]\npay = "mine ^ 2"', r"write \*\*"),
        ('choices = "0..25 by 10"', "never lands on 25. End it at 20"),
        ('choices = "0..5/2"', "has a fraction"),
        ('choices = "0..1001"', "has 1,002 numbers, and the limit is 1,001"),
        ('choices = "0..600"', "over 260,000 outcomes"),
        ('choices = "0..most"', "uses most, which is not known"),
        ('choices = [0, 1]\nallow = "mine > 1"', "allow: in round 1, A may have no legal choice"),
        ('choices = [0, 1]\nallow = "mine > theirs"', "uses theirs"),
        ("choices = [0]\nonce = true", "once: in round 2, A may have no legal choice"),
        ('choices = [0]\nset = { pile = "1" }', r"set.pile: is not in \[memory\]"),
        ('choices = [0]\nset = { x = "x / 2" }\nmemory = { x = 1 }', "holds whole numbers"),
        ('choices = [0]\nset = { x = "mine" }\nmemory = { x = 1 }', "uses mine"),
        ("choices = [0]\nmemory = { x = 1.5 }", "memory.x: .* memory holds whole numbers"),
        ('choices = [0]\nmemory = { x = "y", y = 1 }', "memory.x: .*uses y"),
        ("choices = { seller = [0], b = [1] }", "choices: should have one entry for each role"),
        ('choices = [0]\nask = "{gift}?"', "or use a label or {start}, {rounds}"),
        ("choices = [0]\nmemory = { x = 1 }\noptions = { x = 2 }", "x: this name is already"),
        ("choices = [0]\ncontinue = 1", "continue: should be a chance above 0 and below 1"),
        ('choices = [0]\ncontinue = "often"', "continue: should be a chance"),
        ('choices = [0]\ncontinue = 0.5\ntext.rules = "{rounds}"', "{rounds} is not a blank"),
        ('choices = [0]\n[options]\ncontinue = "3/4"', "move it to the top"),
        ('choices = [0]\nask = { a = "Sell?" }', "ask.b: is missing"),
        ("choices = [0]\nask = 3", "ask: should be some text"),
        ('choices = [0]\ndraw.piles = ["pot"]', "draw.piles: pot is not in the game's"),
        ('choices = [0]\ndraw.splits = ["choose"]', "not a step at which one player moves"),
        ('choices = [0]\ncase = [{ id = "x", ending = "Over" }]', 'needs then = "end"'),
    ],
)
def test_a_mistake_in_a_step_with_choices_is_named(toml, message):
    with pytest.raises(UserError, match=message):
        game(f"rounds = 2\n{toml}")


@pytest.mark.parametrize(
    ("deal", "message"),
    [
        ('deal = [1, 2], to = "me"', "to: should be one of a, b, dealer, table, each"),
        ("deal = [1], once = true", "in round 2, the deck may run out"),
        ('deal = [1, 2, 3], to = "each", once = true', "the deck may run out"),
        ("deal = [1, 2], independent = true", 'needs to = "each"'),
        ('deal = [1, 2], to = "table", reveal = false', "a card on the table is face up"),
        ('deal = [1, 2], allow = "mine"', "this is a deal"),
        ("deal = { hi = 0 }", "how many there are of each card"),
        ("deal = { hi = 99, lo = 2 }", "up to 100 in all"),
    ],
)
def test_a_mistake_in_a_deal_is_named(deal, message):
    with pytest.raises(UserError, match=message):
        game(steps(f'id = "hand", {deal}', CALL))


def test_an_option_changes_a_deck_and_the_rules_that_tell_of_it():
    options = {"strong_in": 1, "out_of": 5, "favourite": 1, "left_alone": 2, "judged": 1}
    edited = load_game("beer-quiche", {"options": options})
    assert dict(edited.start().chance_outcomes()) == {("strong",): 1, ("weak",): 4}
    assert "(1 in 5)" in edited.text["rules"]


def test_a_pile_that_need_never_run_out_is_refused():
    with pytest.raises(UserError, match="may never end"):
        load_game("nim", {"options": {"most_taken": 3, "prize": 1}, "memory": {"pile": 101}})


def test_a_label_set_means_the_file_beside_it_before_the_library_game(tmp_path):
    labels = tmp_path / "ours.toml"
    labels.write_text('game = "trust"\ntitle = "Ours"')
    assert load_game(labels).rules == load_game("trust").rules
    (tmp_path / "trust.csv").write_text(',x,y\nx,"1, 1","0, 2"\ny,"2, 0","1, 1"')
    assert load_game(labels).start().legal_actions(A) == ("x", "y")


def test_too_many_ways_through_a_round_are_refused_before_any_is_worked_out():
    # Working out the very first way would give another error.
    steps = [{"id": f"s{n}", "choices": list(range(10)), "pay": "1 // mine"} for n in range(3)]
    steps[-1]["pay"] = "s0.mine + s1.mine"
    with pytest.raises(UserError, match="over 260,000 outcomes"):
        compile_game({"rounds": 1, "step": steps}, "g", "g")


def test_bidders_with_independent_values_are_alike_unless_one_is_favoured():
    assert load_game("second-price").rules.players_alike
    deal = 'id = "worth", deal = [1, 2], to = "each", independent = true'
    assert not game(steps(deal, CALL + ', pay = "worth.a * mine"')).rules.players_alike
