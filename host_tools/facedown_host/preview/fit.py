"""Text that the display cannot draw, or can fit only by shrinking, splitting or paging it."""

from collections.abc import Iterable, Iterator

from facedown.draw.font import COLUMNS, MEDIUM, SMALL
from facedown.play.choose import Choose
from facedown.play.reveal import Reveal
from facedown.rules.state import Report
from facedown_host.common.glyphs import drawable, undrawable
from facedown_host.model.game import Game
from facedown_host.model.text import BLANK
from facedown_host.preview.trial import Sample, keys_in

_MENU_COLUMNS = COLUMNS - 2  # after its key


def spoilt_text(game: Game, views: Iterable[Sample]) -> list[str]:
    """What players would find hard to read."""
    found = list(_undrawable(game))
    split = {
        word: key
        for key, words in game.text.items()
        for word in drawable(BLANK.sub("", words)).split()
        if len(word) > COLUMNS and word in drawable(game.templates[key])
    }
    for screen, report in _reveals(views):
        drawn = " ".join(mark[2] for page in screen.pages for mark in page)
        for outcome, *lines in zip(screen.outcomes, report.played, report.reasons, strict=True):
            for words, line in zip([outcome.label, *outcome.why], lines, strict=False):
                for word in words.split():
                    # A label is blamed itself, and not in each reason that quotes it.
                    if line and word not in drawn and word in drawable(game.text[line[0]]):
                        split.setdefault(word, line[0])
    return found + [
        f'{key}: "{word}" is too long a word, and is split across lines.'
        for word, key in split.items()
    ]


def tight_text(game: Game, views: list[Sample]) -> list[str]:
    """What is all there, but would look better shorter."""
    found = []
    if len(drawable(game.title)) > _MENU_COLUMNS:
        found.append(f"title: wraps on the menu, which has room for {_MENU_COLUMNS} letters.")
    for view in views:
        if isinstance(view.screen, Choose) and max(map(len, view.screen.pages)) > 1:
            found.append(
                f"step.{view.screen.public.step}: its choices and facts do not fit on one screen,"
                " so pages of them are shown in turn."
            )
    small, paged = set(), set()
    for screen, report in _reveals(views):
        labels = [outcome.label for outcome in screen.outcomes]
        longest = max(labels, key=len)  # it sets the size of both
        pane, _, _, _, font = next(
            (mark for mark in screen.pages[0] if mark[2] and mark[2] in longest), screen.pages[0][0]
        )
        line = report.played[labels.index(longest)]
        if line and font is SMALL and len(longest) * MEDIUM.width > pane.width:
            small.add(line[0])
        if len(screen.pages) > 1 and not report.notes:
            paged |= keys_in(report)
    if small:
        found.append(f"{', '.join(sorted(small))}: shrunk to small type in the reveal.")
    if paged:
        found.append(f"{', '.join(sorted(paged))}: some reveals with these need a second page.")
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
