"""Text that the display cannot draw, or can fit only by shrinking, splitting or paging it."""

from collections.abc import Iterable, Iterator

from facedown.draw.font import COLUMNS, SMALL, largest_font
from facedown.play.choose import Choose
from facedown.play.reveal import Reveal
from facedown.rules.state import Report
from facedown.rules.words import say
from facedown_host.common.glyphs import drawable, undrawable
from facedown_host.model.game import Game
from facedown_host.model.text import BLANK
from facedown_host.preview.trial import Sample, keys_in

_MENU_COLUMNS = COLUMNS - 2  # after its key
_CARD_WIDTH = 61  # inside a revealed card, side-on
# The device's own words that share a line with something, by how many letters they have room for.
_ROOM = {
    6: "locked you they",
    8: "see to_lock",
    10: "choose wait bot back more done start ok hide cancel",
    5: "next ready time",
    12: "hiding",
}


def spoilt_text(game: Game, views: Iterable[Sample]) -> list[str]:
    """What players would find hard to read."""
    found = list(_undrawable(game))
    split = {
        word: key
        for key, words in game.text.items()
        for word in drawable(BLANK.sub("", words)).split()
        if len(word) > COLUMNS and word in drawable(game.templates[key])
    }
    found += [
        f'{key}: "{word}" is too long a word, and is split across lines.'
        for word, key in split.items()
    ]
    played = {line[0] for _, report in _reveals(views) for line in report.played if line}
    found += [
        f'{key}: "{word}" is too long a word for a card.'
        for key in sorted(played)
        for word in drawable(game.text[key]).split()
        if len(word) * SMALL.width > _CARD_WIDTH and word not in split
    ]
    for room, names in _ROOM.items():
        for key in (f"screen.{name}" for name in names.split()):
            if len(drawable(BLANK.sub("0", game.text.get(key, "")))) > room:
                found.append(f"{key}: is cut short. It has room for {room} letters.")
    return found


def tight_text(game: Game, views: list[Sample]) -> list[str]:
    """What is all there, but would look better shorter."""
    found = []
    if len(drawable(game.title)) > _MENU_COLUMNS:
        found.append(f"title: wraps on the menu, which has room for {_MENU_COLUMNS} letters.")
    for view in views:
        if isinstance(view.screen, Choose) and view.screen.scene.turns() > 1:
            found.append(
                f"step.{view.screen.decision.public.step}: its choices and facts do not fit on"
                " one screen, so pages of them are shown in turn."
            )
    small, paged = set(), set()
    for screen, report in _reveals(views):
        for line in filter(None, report.played):
            if largest_font(drawable(say(game.text, line)), _CARD_WIDTH) is SMALL:
                small.add(line[0])
        if screen.scene.turns() > 1 and not report.notes:
            paged |= keys_in(report)
    if small:
        found.append(f"{', '.join(sorted(small))}: shrunk to small type in the reveal.")
    if paged:
        found.append(f"{', '.join(sorted(paged))}: some reveals with these are shown in turns.")
    return list(dict.fromkeys(found))


def _reveals(views: Iterable[Sample]) -> Iterator[tuple[Reveal, Report]]:
    return ((v.screen, v.report) for v in views if v.report and isinstance(v.screen, Reveal))


def _undrawable(game: Game) -> Iterator[str]:
    """Each character is named once, where it was typed."""
    named: set[str] = set()
    for key, words in game.templates.items():
        if missing := [c for c in undrawable(words) if c not in named and c.isprintable()]:
            named.update(missing)
            listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:8])
            yield f"{key}: the display cannot draw {listed}, and shows ? instead."
