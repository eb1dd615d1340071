"""The one place that knows every kind of game."""

from facedown.app.memory import note_what_is_loaded
from facedown.play.game import LoadedGame
from facedown.store.editions import open_edition
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.draw.pane import Pane
    from facedown.rules.state import State
    from facedown.ui.console import Console, Flow
    from facedown.ui.layout import Layout


def start(rules: "Any") -> "State":
    """The first position of a compiled game.

    Besides its own, every kind of rules has `rounds` (0 if not fixed), `less_is_better`,
    `verdict` (whether the end names a winner) and `cooperative` (a choice's id, or None).
    """
    # Each is imported here, so that no game pays for another kind in time or memory.
    if rules["kind"] == "chips":
        from facedown.rules.chips import first_chip_state

        return first_chip_state(rules)
    if rules["kind"] == "trilemma":
        from facedown.trilemma.state import first_trilemma_state

        return first_trilemma_state(rules)
    raise ValueError("unknown kind of game")


def layout_for(console: "Console", rules: "Any", is_alone: bool) -> "Layout":
    """What draws one play of that game. A player `is_alone` against a bot."""
    if rules["kind"] == "trilemma":
        from facedown.ui.card_layout import CardLayout

        return CardLayout(console, rules, is_alone)
    from facedown.ui.chip_layout import ChipLayout

    return ChipLayout(console, rules["rounds"], rules["cap"])


def open_game(console: "Console", name: str, called: str) -> "Flow":
    """Gives the LoadedGame, whose words the console then speaks; or says why not and gives None."""
    console.quiet_moment()
    console.tidy()
    note_what_is_loaded()
    try:
        edition = open_edition(console.files, name)
    except ValueError as error:
        advice = "Flash it again, or run facedown install."
        yield notice(console, "%s: its file is %s.\n%s" % (called, error, advice))
        return None
    game = LoadedGame(name, edition)
    if game.rules["kind"] == "trilemma":
        game.drawn_tables = [
            lambda pane: _draw_table(pane, game, 1),
            lambda pane: _draw_table(pane, game, 2),
        ]
    console.words = game.words
    console.tidy_soon()
    return game


def _draw_table(pane: "Pane", game: LoadedGame, number: int) -> None:
    from facedown.ui.card_tables import draw_first_table, draw_second_table

    (draw_first_table if number == 1 else draw_second_table)(pane, game.rules, game.words)
