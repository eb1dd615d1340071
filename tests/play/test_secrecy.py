"""Swap a secret for another, and all that the other player can see or hear stays the same.

That is every byte sent to the shared display and to their own, every note and blink, and the
microsecond of each. Of the secret's own display, and of a look, only the timing is observable.
"""

import itertools
import random

import pytest

from facedown.play.choose import Choose
from facedown.play.decision import Decision
from facedown.play.end import EndScreen
from facedown.play.look import Look
from facedown.play.reveal import Reveal
from facedown.rules.state import BOTH, CHANCE, NOBODY
from facedown.store.record import Record
from facedown.ui.amounts import TypedHand
from facedown.ui.keys import keys_for
from facedown.ui.reading import Reading
from facedown.ui.things_layout import ThingsLayout
from facedown.ui.words import Words
from facedown_host.model.explore import moves
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator
from facedown_testing.simulators import GAMES, A, B, edition, press

SETUPS = [("keypad", "side"), ("buttons", "face"), ("private", "side")]


def hold_still_while(read, clock):
    """A key that moves during the 0.12 ms of a scan is seen by that scan or the next, according to
    its row. Nobody can time a finger so finely, but an exact comparison would trip on it."""

    def scan():
        alarms, clock.alarms = clock.alarms, []
        contacts = read()
        clock.alarms = alarms
        return contacts

    return scan


def random_play(game, seed=3):
    """(position, move) from start to end."""
    dice, state, turns = random.Random(seed), edition(game).game.start(), []
    while state.actor != NOBODY:
        turns.append((state, dice.choice(moves(state))))
        state = state.apply(turns[-1][1])[0]
    return turns


def resumed_after(folder, game, made, setup):
    """A device that has just been told to resume a play in which these moves were made."""
    record, state = Record("00000001", 1, 1, edition(game).name), edition(game).game.start()
    for move in made:
        after, report = state.apply(move)
        record.add(state, move, (0,) * len(state.movers()), report)
        state = after
    make_storage(folder, [edition(game)], setup[0], seating=setup[1], timer=30)
    (folder / "play").write_bytes(b"O" + record.encode())
    sim = Simulator(folder, seed=1).boot()
    for pad in sim.app.board.presses:
        pad.read = hold_still_while(pad.read, sim.clock)
    sim.schedule(A, "1", 0, 40)
    return sim


def observe(sim, owner, keys):
    """What `owner`'s opponent can notice, up to the reveal, while each seat plays its `keys`."""
    noticed = []

    def note(source, value):
        looking = source == 0 and isinstance(sim.app.screen, Look)
        unseen = source == 1 + owner or (looking and sim.app.screen.hand.seat == owner)
        if not (decided and isinstance(sim.app.screen, Reveal)):
            noticed.append((sim.clock.us, source, len(value) if unseen else value))

    decided = False
    sim.circuit.observer = note
    sim.wait(1000)
    while isinstance(sim.app.screen, Reveal | Reading):
        press(sim, getattr(sim.app.screen, "waiting", [A])[0], "#")
    decided = True
    while isinstance(screen := sim.app.screen, Choose):
        for hand in screen.decision.movers:
            if screen.decision.may_look(hand.seat) and not hand.picked:  # a forced move is picked
                press(sim, hand.seat, "#")
                press(sim, 1 - hand.seat, "0")
                assert isinstance(sim.app.screen, Look)
                sim.wait(8500)
            press(sim, hand.seat, str(keys[hand.seat]) + "#")
        assert sim.app.screen is not screen
    assert isinstance(sim.app.screen, Reveal) and len(noticed) > 20
    return noticed


def playable_keys(view, seat, board):
    """What to press for each choice. Of amounts: the least, the most, and a few between."""
    if view.amounts[seat]:
        hand = TypedHand(Words({}), seat, view, 6 if board == "buttons" else 10)
        amounts = {*hand.legal()[:: hand.count // 3 + 1], hand.high}
        return ["".join(map(str, hand.keys_for(int(n)))) for n in sorted(amounts)]
    ids = [name for name, _ in view.legend[seat]]
    keys = zip(keys_for(ids, 6), ids, strict=True)
    return [key for key, name in keys if name not in view.barred[seat]]


def choices_leak(folder, game, setup, decisions):
    turns = random_play(game)
    secret = [at for at, (state, _) in enumerate(turns) if state.actor == BOTH]
    for at, owner in itertools.product(secret[decisions], (A, B)):
        state, made = turns[at][0], [move for _, move in turns[:at]]
        keys = [playable_keys(state.view(seat), seat, setup[0]) for seat in (A, B)]
        traces = []
        for key in keys[owner]:
            sim = resumed_after(folder, game, made, setup)
            traces.append(observe(sim, owner, {owner: key, 1 - owner: keys[1 - owner][0]}))
        if any(trace != traces[0] for trace in traces):
            return True
    return False


SIMULTANEOUS = [game for game in GAMES if any(s.actor == BOTH for s, _ in random_play(game))]


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("game", SIMULTANEOUS)
def test_a_choice_is_secret(game, setup, tmp_path, capsys):
    assert not choices_leak(tmp_path, game, setup, slice(1))
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize(("place", "game"), list(enumerate(SIMULTANEOUS)))
def test_every_later_choice_of_a_play_is_secret(place, game, tmp_path):
    assert not choices_leak(tmp_path, game, SETUPS[place % len(SETUPS)], slice(1, None))


def draws(text):
    return [tuple(draw.split("/")) for draw in text.split()]


def cards(suit, first, last):
    return " ".join(f"{suit}{rank}" for rank in range(first, last + 1))


def trilemma_deal(owner, own):
    """15 cards each, in turn, and a scenario. The other seat always has the same 15."""
    hands = [f"{cards('s', 1, 6)} {cards('k', 1, 6)} t1 t2 t3".split(), own.split()]
    a, b = hands[::-1] if owner == A else hands
    return [(card,) for pair in zip(a, b, strict=True) for card in pair] + draws("1")


ALL_SUITS = f"{cards('s', 7, 12)} {cards('k', 7, 12)} t4 t5 t6"
FEW_COMPROMISES = f"{cards('s', 7, 13)} {cards('k', 7, 13)} t7"
# The game, whose secret it is, the key that both play, and deals that the other cannot tell apart.
HIDDEN = {
    "dealer's number": ("guess", A, 2, [draws(card) for card in "123"]),
    "dealer's colour": ("chance", B, 1, [draws("blue"), draws("red")]),
    "A's card": ("boost-or-pass", A, 1, [draws("A 1/2"), draws("A 3/2")]),
    "B's card": ("boost-or-pass", B, 2, [draws("A 1/2"), draws("A 1/3")]),
    "a value, with the higher bid paid": ("first-price", A, "03", [draws("2/6"), draws("10/6")]),
    "a value, with the lower bid paid": ("second-price", B, "03", [draws("6/4"), draws("6/10")]),
    "one player's card": ("beer-quiche", A, 1, [draws("strong"), draws("weak")]),
    **{
        f"{'AB'[seat]}'s hand": (
            *("trilemma", seat, 3),
            [trilemma_deal(seat, hand) for hand in (ALL_SUITS, FEW_COMPROMISES)],
        )
        for seat in (A, B)
    },
    # B has played their one Technology card, has earned a peek, and presses that suit again.
    "a peek, and a missing suit": (
        *("trilemma", B, 3),
        [
            trilemma_deal(B, hand) + draws(f"s1/t7 p1 p2 {hidden}")
            for hand, hidden in ((FEW_COMPROMISES, "p3"), (ALL_SUITS[:-1] + "7", "p13"))
        ],
    ),
}


def cards_leak(folder, case, setup):
    game, owner, key, deals = HIDDEN[case]
    traces = [
        observe(resumed_after(folder, game, made, setup), owner, [key, key]) for made in deals
    ]
    return any(trace != traces[0] for trace in traces)


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("case", HIDDEN)
def test_a_hidden_card_is_secret(case, setup, tmp_path):
    assert not cards_leak(tmp_path, case, setup)


def trace_of_keys(sim, owner, script):
    """All that `owner`'s opponent can notice, with reveals included, while `script` is played."""
    noticed = []
    sim.circuit.observer = lambda source, value: noticed.append(
        (sim.clock.us, source, len(value) if source == 1 + owner else value)
    )
    sim.wait(1000)
    script(sim)
    return noticed


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("owner", [A, B])
def test_a_choice_that_cuts_the_last_reveal_short_is_secret(owner, setup, tmp_path):
    def choose(key):
        def script(sim):
            assert sim.app.screen.moving()
            press(sim, owner, key + "#")
            press(sim, 1 - owner, "#")
            assert sim.app.screen.decision.hands[owner].locked

        return trace_of_keys(resumed_after(tmp_path, "odd-pot", draws("2/3"), setup), owner, script)

    assert choose("0") == choose("3") == choose("5")


def folded_cards_leak(folder, setup):
    """Every hand of Boost or Pass is given up, so A's first card is never shown."""

    def script(sim):
        while not isinstance(screen := sim.app.screen, EndScreen):
            if isinstance(screen, Choose):
                is_answer = bool(screen.decision.public.moves)
                press(sim, screen.decision.movers[0].seat, "2#" if is_answer else "1#")
            else:
                sim.settle()
                press(sim, screen.waiting[0], "#")
        sim.wait(4000)

    deals = draws("A 1/2"), draws("A 3/2")
    sims = (resumed_after(folder, "boost-or-pass", deal, setup) for deal in deals)
    first, second = (trace_of_keys(sim, A, script) for sim in sims)
    return first != second


@pytest.mark.parametrize("setup", SETUPS)
def test_an_unshown_card_stays_secret_in_the_animation_the_history_and_at_the_end(setup, tmp_path):
    assert not folded_cards_leak(tmp_path, setup)


def test_a_planted_leak_of_an_unshown_card_on_the_end_screen_is_found(tmp_path, monkeypatch):
    draw_secrets, ending = ThingsLayout.draw_secrets, EndScreen.__init__

    def remember(layout, pane, hand):
        layout.first_card = getattr(layout, "first_card", hand.view.secrets[0][1]["value"])
        return draw_secrets(layout, pane, hand)

    def tell(screen, layout, view, *rest):
        view.ending = layout.first_card, {}
        ending(screen, layout, view, *rest)

    monkeypatch.setattr(ThingsLayout, "draw_secrets", remember)
    monkeypatch.setattr(EndScreen, "__init__", tell)
    assert folded_cards_leak(tmp_path, SETUPS[2])


def plant(monkeypatch, leak):
    press = Decision.press

    def leaky(self, seat, key):
        press(self, seat, key)
        hand = self.hands[seat]
        leak(self, hand, len(hand.picked[0]) if hand.picked else 0)

    monkeypatch.setattr(Decision, "press", leaky)


@pytest.mark.parametrize(
    "leak",
    [
        lambda screen, hand, size: screen.console.frame.__setitem__(400, size),
        lambda screen, hand, size: screen.console.sound(((1000 + size, 5),)),
        lambda screen, hand, size: screen.console.time.advance(size),
    ],
    ids=["a pixel", "a pitch", "a microsecond"],
)
def test_a_planted_leak_of_a_choice_is_found(leak, tmp_path, monkeypatch):
    plant(monkeypatch, leak)
    assert choices_leak(tmp_path, "fake", SETUPS[0], slice(1))


def test_a_planted_refusal_of_a_missing_suit_is_found(tmp_path, monkeypatch):
    def beep(screen, hand, _):
        if hand.excuse("line.lacking"):
            screen.console.sound(((200, 5),))

    plant(monkeypatch, beep)
    assert cards_leak(tmp_path, "a peek, and a missing suit", SETUPS[0])


def test_every_game_with_a_hidden_deal_is_covered():
    def deals(game):
        dealt = [s.apply(move)[1] for s, move in random_play(game) if s.actor == CHANCE]
        hidden = [card for report in dealt for card in report.cards if not card.face]
        return bool(hidden) or game == "trilemma"

    assert {game for game in GAMES if deals(game)} == {case[0] for case in HIDDEN.values()}
