"""In any game that `check` accepts, a seat cannot tell apart two plays that differ only in secret.

What a seat may see is read from the game's file: every move, its own cards, the cards that the
file turns up, and what a formula of the cards pays, since payouts and reasons are announced.
"""

import contextlib
import functools
import random
from typing import NamedTuple

import pytest

from facedown.bots.roster import make_bot, offered
from facedown.play.choose import Choose
from facedown.rules.state import CHANCE, NOBODY, A, B, Card, Pile, State
from facedown.store.record import Record
from facedown_host.analysis.budget import THOROUGH, Budget
from facedown_host.analysis.theory import bot_edition
from facedown_host.analysis.tree import grow
from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.gamefile import expand
from facedown_host.formats.load import compile_game
from facedown_host.model.explore import moves
from facedown_host.preview.storage import make_storage
from facedown_sim.simulator import Simulator
from facedown_testing.random_games import random_game

SEEDS = range(600)


class Twins(NamedTuple):
    """Two plays so far, which `seat` must be unable to tell apart."""

    seat: int
    made: tuple[list, list]
    states: tuple[State, State]
    reports: tuple[list, list]


def accepted(seeds):
    for seed in seeds:
        with contextlib.suppress(UserError):
            data = random_game(seed)
            yield seed, data, compile_game(data, "random", f"seed {seed}")


@functools.cache
def games():
    return list(accepted(SEEDS))


def may_see(deal, state, seat, cards):
    """The part of a deal that the file gives to this seat."""
    to = deal["to"]
    if to == "each":
        return cards[seat]
    return cards if to == "table" or (to in "ab" and "ab".index(to) ^ state.first == seat) else None


def may_tell(steps, step, reports):
    """Whether the file lets this move's outcome differ with the cards, and it does."""
    first, second = reports
    reads_cards = "zq" in str([step.get("pay"), [case["when"] for case in step.get("case", ())]])
    if reads_cards and (first.paid, first.reasons, first.cuts) != (
        second.paid,
        second.reasons,
        second.cuts,
    ):
        return True
    turned_up = {case.get("show") for case in step.get("case", ())}
    if first.round_over and second.round_over:
        deals = (own for own in steps.values() if "deal" in own)
        turned_up |= {own["id"] for own in deals if own.get("reveal", own["to"] != "each")}
    shown = [[line for line in own.notes if line[0][5:] in turned_up] for own in reports]
    return shown[0] != shown[1]


def twin_plays(data, game, seed):
    """Yields at each point where the two have differed in secret, until a secret is rightly out."""
    dice, steps = random.Random(seed), {step["id"]: step for step in data["step"]}
    seat, states, made, reports = seed % 2, (game.start(),) * 2, ([], []), ([], [])
    while True:
        if made[0] != made[1]:
            yield Twins(seat, made, states, reports)
        if states[0].actor == NOBODY:
            return
        step = steps.get(states[0].step)
        both = [dice.choice(moves(states[0]))] * 2
        if step and states[0].actor == CHANCE:
            known = may_see(step, states[0], seat, both[0])
            alike = [m for m in moves(states[1]) if may_see(step, states[1], seat, m) == known]
            if not alike:  # a card that is seen may hint at one that is not
                return
            both[1] = dice.choice([move for move in alike if move != both[0]] or alike)
        states, latest = zip(*(s.apply(m) for s, m in zip(states, both, strict=True)), strict=True)
        if step and may_tell(steps, step, latest):
            return
        made = tuple([*own, move] for own, move in zip(made, both, strict=True))
        reports = tuple([*own, report] for own, report in zip(reports, latest, strict=True))


def all_twins(chosen, plays):
    for seed, data, game in chosen:
        for number in range(plays):
            yield from ((game, twins) for twins in twin_plays(data, game, seed + number))


def plain(value):
    """A view or a report, as something that can be compared."""
    if isinstance(value, State):
        return value.key()
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    if callable(value):
        return "shares"
    is_object = isinstance(value, Card | Pile) or hasattr(value, "actor")
    return {name: plain(part) for name, part in vars(value).items()} if is_object else value


def noticed(twins, which):
    state, seat = twins.states[which], twins.seat
    tables = [state.payout_table(mover, seat) for mover in (A, B)]
    legal = [state.legal_actions(mover) for mover in (A, B)]
    return plain([state.view(seat), twins.reports[which], tables, legal])


def leaks(chosen):
    found = set()
    for seed, data, game in chosen:
        for number in range(6):
            for twins in twin_plays(data, game, seed + number):
                if noticed(twins, 0) != noticed(twins, 1):
                    found.add(seed)
                    break
    return found


def test_the_sample_has_games_of_each_kind():
    def count(has):
        return sum(any(map(has, data["step"])) for _, data, _ in games())

    assert 200 < len(games()) < len(SEEDS) - 100
    assert count(lambda step: isinstance(step.get("deal"), dict)) > 30
    assert count(lambda step: "zq0" in step.get("when", "")) > 30
    assert sum(1 for _ in all_twins(games(), 2)) > 1000


def test_a_seat_gets_the_same_views_reports_and_payout_tables():
    assert leaks(games()) == set()


def test_a_leak_is_found_if_check_lets_it_through(monkeypatch):
    monkeypatch.setattr(expand, "leak", lambda steps, nodes: None)
    assert len(leaks(accepted(SEEDS[:100]))) > 5


def test_every_bot_makes_the_same_choice():
    compared, edition_of = 0, {}
    for game, twins in all_twins(games()[:120], 2):
        if twins.seat in twins.states[0].movers():
            edition = edition_of.get(game.source) or bot_edition(game)
            edition_of[game.source] = edition
            for name in offered(edition, twins.seat):
                choices = set()
                for state, reports in zip(twins.states, twins.reports, strict=True):
                    bot = make_bot(name, edition, twins.seat, random.Random(1).randrange)
                    for report in reports:
                        bot.observe(report)
                    choices.add(bot.choose(state.view(twins.seat), state.legal_actions(twins.seat)))
                assert len(choices) == 1, (game.source, name)
                compared += 1
    assert compared > 500


def test_the_solver_puts_both_in_one_information_set():
    compared = 0
    for seed, data, game in games():
        if "random" in str(data.get("roles")):
            continue
        tree = grow(game.start(), 1, Budget(game.source, THOROUGH))
        for twins in twin_plays(data, game, seed):
            if twins.states[0].round == 1 and twins.states[0].actor != NOBODY:
                ends = (
                    functools.reduce(lambda at, m: at.children[m], own, tree) for own in twins.made
                )
                assert len({node.info_sets[twins.seat] for node in ends}) == 1, game.source
                compared += 1
    assert compared > 200


def pixels(folder, edition, made, seat, board):
    """Each picture on the displays that `seat` can see, from resuming to the next choice."""
    record, state = Record("00000001", 1, 1, edition.name), edition.game.start()
    for move in made:
        after, report = state.apply(move)
        record.add(state, move, (0,) * len(state.movers()), report)
        state = after
    make_storage(folder, [edition], board)
    (folder / "play").write_bytes(b"O" + record.encode())
    sim, frames = Simulator(folder, seed=1).boot(), []
    sim.press(A, "1")
    for _ in range(20):
        sim.settle()
        frames += [sim.frame(), *([sim.frame(1 + seat)] if board == "private" else [])]
        if isinstance(sim.app.screen, Choose):
            return frames
        sim.press(getattr(sim.app.screen, "waiting", [A])[0], "#")
    raise AssertionError(f"no choice came after:\n{sim.text()}")


@pytest.mark.parametrize("count", [12, pytest.param(80, marks=pytest.mark.slow)])
def test_the_displays_show_the_same_pixels(count, tmp_path):
    # Games whose steps or decks follow a card come first, as they are the likeliest to leak.
    chosen = sorted(games(), key=lambda own: -str(own[1]["step"]).count("zq0"))[:count]
    compared = 0
    for place, (seed, data, game) in enumerate(chosen):
        at_choices = [own for own in twin_plays(data, game, seed) if own.states[0].movers()]
        edition, board = make_edition(game), ("keypad", "private")[place % 2]
        for twins in at_choices[-2:]:
            first, second = (
                pixels(tmp_path, edition, own, twins.seat, board) for own in twins.made
            )
            assert first == second, game.source
            compared += 1
    assert compared > count / 2
