"""The reverse of `facedown score`: from moves to the line that a user would type."""

from facedown.rules.state import CHANCE


def write_transcript(state, moves):
    events = []
    for move in moves:
        mark = "@" if state.actor == CHANCE else ""
        state, report = state.apply(move)
        events.append(mark + "/".join(move) + (";" if report.round_over else ""))
    return " ".join(events).removesuffix(";")
