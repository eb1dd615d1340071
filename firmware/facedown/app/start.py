"""The one place that knows every kind of game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.rules.state import State
    from facedown.ui.console import Console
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


def layout_for(console: "Console", rules: "Any") -> "Layout":
    """What draws one play of that game."""
    from facedown.ui.chip_layout import ChipLayout

    return ChipLayout(console, rules["rounds"], rules.get("cap"))
