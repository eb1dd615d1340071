"""Study mode: pair after pair plays one game, each under a label set that is not named."""

import json

from facedown.app.series import play_series
from facedown.app.start import learn, open_game
from facedown.draw.font import badge
from facedown.draw.wrap import pack, wrap
from facedown.drivers.pads import CLEAR
from facedown.drivers.presses import HOLD
from facedown.drivers.signals import CLICK
from facedown.store.files import STUDY
from facedown.store.journal import new_record
from facedown.store.record import FIRST_TIME, NOT_ASKED, PLAYED_BEFORE
from facedown.ui.console import Screen
from facedown.ui.lists import pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.ui.console import Console, Flow

_ANSWER_KEYS = {1: FIRST_TIME, 2: PLAYED_BEFORE}
_BOTH_HOLD_MS = 1500


def run_study(console: "Console", study: "dict[str, Any]") -> "Flow":
    """Returns once the organiser has left the study."""
    progress = _read_progress(console, study)
    editions = study["editions"][:]
    while editions and not progress["left"]:
        console.close_game()
        answers = yield _Welcome(console)
        if not answers:
            wish = yield from pick(
                console, "Leave the study?", [("No", False), ("Yes, for good", True)]
            )
            if wish is True:
                progress["left"] = True
                _save_progress(console, progress)
            continue
        # Every set is given out once before any is given again. First-time pairs, whom the
        # report counts, have a bag of their own, so that the others cannot unbalance them.
        kind = "fresh" if answers == (FIRST_TIME, FIRST_TIME) else "others"
        bag = [name for name in map(console.manifest.remade, progress[kind]) if name in editions]
        if not bag:
            # Saved in its order, so that a restart during the rules shows the same set again.
            bag = progress[kind] = _shuffled(console, editions)
            _save_progress(console, progress)
        name = bag[0]
        game = yield open_game(console, name, "One version of the game")
        if not game:
            editions = [other for other in editions if other != name]
            continue
        yield learn(console, game, may_leave=False)
        progress[kind] = bag[1:]
        _save_progress(console, progress)
        record = new_record(console.files, name, False, console.urandom)
        record.study, record.answers = study["id"], answers
        yield play_series(console, game, record)


def _shuffled(console: "Console", names: "list[str]") -> "list[str]":
    left = names[:]
    return [left.pop(console.below(len(left))) for _ in names]


def _read_progress(console: "Console", study: "dict[str, Any]") -> "dict[str, Any]":
    try:
        saved: dict[str, Any] = json.loads(console.files.read(STUDY))
        bags = list(map(str, saved["fresh"])), list(map(str, saved["others"]))
        if saved["id"] == study["id"]:
            return _progress(study, bags, saved["left"] is True)
    except (ValueError, KeyError, TypeError):
        pass
    return _progress(study, ([], []), False)


def _progress(study: "dict[str, Any]", bags: "Any", left: bool) -> "dict[str, Any]":
    return {"format": 1, "id": study["id"], "fresh": bags[0], "others": bags[1], "left": left}


def _save_progress(console: "Console", progress: "dict[str, Any]") -> None:
    console.quiet_moment()
    console.files.write(STUDY, json.dumps(progress).encode())


class _Welcome(Screen):
    """Finishes with both answers, or with None if the clear key is held on both pads at once."""

    guard_ms = 300

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.answers = [NOT_ASKED, NOT_ASKED]
        self.holding: int | None = None

    def draw(self) -> None:
        self.divide()
        for seat, pane in enumerate(self.console.sides):
            pane.lines(0, wrap("AB"[seat] + ": have you played this game before?", pane.columns))
            keys = pack([badge(1) + "No, never", badge(2) + "Yes"], pane.columns)
            keys = ["thank you"] if self.answers[seat] else keys
            pane.lines(pane.height - 8 * len(keys), keys)

    def press(self, seat: int, key: int) -> None:
        console = self.console
        if key == HOLD and self.holding == 1 - seat:
            console.finish(None)
        elif key == HOLD:
            self.holding = seat
            console.after(_BOTH_HOLD_MS)
        elif key == CLEAR or key in _ANSWER_KEYS:
            self.answers[seat] = _ANSWER_KEYS.get(key, NOT_ASKED)
            if all(self.answers):
                console.finish(tuple(self.answers), CLICK)
            else:
                console.redraw()

    def timeout(self) -> None:
        self.holding = None
