"""Filling a Pico W's flash: with games, with plays, and with an upgrade that changes everything."""

import functools
import random
from unittest import mock

from facedown.rules.state import CHANCE, NOBODY, draw
from facedown.store.editions import edition_name
from facedown.store.journal import close_play, new_record
from facedown.store.manifest import Entry
from facedown.store.record import FINISHED, Record
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.compiler.bundle import Bundle, build_bundle
from facedown_host.compiler.edition import Edition
from facedown_host.device import install, menu
from facedown_testing.littlefs_simulator import LittleSimulator, installed_image
from facedown_testing.simulators import edition

# Every built-in game that has four rounds.
FOUR_ROUNDS = ("fake", "ro-sham-bo", "blue-red", "guess", "chance", "high-for-low")
FOUR_ROUNDS += ("accept-or-reject",)


class _Copy(Edition):
    def entry(self, origin):
        return Entry(self.name, f"own-{self.name}", "", origin, f"Our own game {self.name}")


def own_game(number):
    """A user's own game, of the size of `fake`."""
    fake = edition("fake")
    return _Copy(fake.game, fake.data + b" " * (1 + number))


@functools.cache
def image_with(games):
    """The built-in games, and as many of the user's as make `games` in all."""
    sim = LittleSimulator(installed_image())
    with sim.plugged_in() as device:
        menu.flash(device, [own_game(n) for n in range(games - len(device.entries))])
        assert len(device.entries) == games
    return sim.flash.image()


@functools.cache
def _events(game, seed):
    """Each move takes from 2 to 40 seconds' thought, which is two bytes."""
    dice, record = random.Random(seed), Record("", 0, 0, "")
    state = edition(game).game.start()
    while state.actor != NOBODY:
        seats = state.movers()
        move = tuple(dice.choice(state.legal_actions(seat)) for seat in seats)
        move = draw(state, dice.randrange) if state.actor == CHANCE else move
        after, report = state.apply(move)
        record.add(state, move, tuple(dice.randrange(2000, 40000) for _ in seats), report)
        state = after
    return record.events


def fill_log(sim, games=FOUR_ROUNDS, most=None):
    """Put plays in the log as the device does, until one is refused. How many were kept."""
    kept = 0
    while kept != most:
        game = games[kept % len(games)]
        record = new_record(sim.files, edition(game).name, False, sim.urandom)
        record.events, record.status = _events(game, kept % 100), FINISHED
        if not close_play(sim.files, record, FINISHED):
            break
        kept += 1
    return kept


def upgrade(sim):
    """Install a release in which every file has changed. The fewest blocks that were free."""
    folder, files = build_bundle()
    newer = Bundle("fw-next", {path.replace(folder, "fw-next"): d for path, d in files.items()})
    games = [
        (Entry(edition_name(data + b"\n"), e.game, e.labels, e.origin, e.title), data + b"\n")
        for e, data in builtin_editions()
    ]
    free, rename = [], sim.flash.rename

    def measured_rename(old, new):
        free.append(sim.files.free_blocks())
        rename(old, new)

    with (
        mock.patch("facedown_host.compiler.bundle.build_bundle", lambda: newer),
        mock.patch("facedown_host.device.games.builtin_editions", lambda: games),
        mock.patch.object(sim.flash, "rename", measured_rename),
        sim.plugged_in() as device,
    ):
        install.install(device)
        assert device.manifest.header["firmware"] == "fw-next"
    return min(free)
