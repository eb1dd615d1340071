"""Laying out the words of a decision: roles, facts, the question and the keys. All are public."""

from facedown.draw.wrap import pack, paginate
from facedown.play.hand import Hand
from facedown.play.scoreboard import Scoreboard, even
from facedown.rules.state import SEAT_NAMES, A, B


def decision_pages(
    scoreboard: Scoreboard, hands: "list[Hand]", roles: "list[str]"
) -> "list[list[list[str]]]":
    """The pages of lines for each of the scoreboard's text panes. Several are shown in turn."""
    game, view = hands[A].game, hands[A].view
    facts = [game.say(line) for line in view.facts]
    prompt = game.text.get("step." + view.step, "")
    legends = [hand.legend() for hand in hands]
    if scoreboard.face_to_face:
        halves = []
        for seat, own in enumerate(legends):
            pages = _turns(scoreboard, roles[seat : seat + 1] + facts, prompt if own else "", own)
            if len(pages) > 1 and roles and facts:  # leave out the role, if all then stays put
                brief = _turns(scoreboard, facts, prompt if own else "", own)
                pages = brief if len(brief) == 1 else pages
            halves.append(pages)
        return halves
    facts = ["%s is %s" % pair for pair in zip(SEAT_NAMES, roles)] + facts
    legend = legends[A] or legends[B]
    if legends[B] and legends[B] != legend:
        legend = ["A:"] + legend + ["\nB:"] + legends[B]
    return [_turns(scoreboard, facts, prompt, legend)]


def _turns(
    scoreboard: Scoreboard, facts: "list[str]", prompt: str, legend: "list[str]"
) -> "list[list[str]]":
    rows, columns = scoreboard.rows, scoreboard.columns
    keys = even(pack(legend, columns, " " if scoreboard.face_to_face else "  "))
    about = pack(facts, columns) + pack([prompt], columns)
    if len(about) + len(keys) > rows:
        about = pack(facts + [prompt] * bool(prompt), columns)
    if len(about) + len(keys) <= rows:
        return [about + [""] * (0 < len(about) < rows - len(keys) - 1) + keys]
    if len(keys) < rows:  # the legend stays put while the rest turns
        room = rows - len(keys)
        return [page + [""] * (room - len(page)) + keys for page in paginate([about], room)]
    return paginate([about, keys], rows)
