"""The payout table as lines of text for the device, worked out from the rules themselves."""

import math

from facedown.draw.font import COLUMNS
from facedown.rules.state import BOTH, CHANCE, TABLE, A, B, State
from facedown.rules.words import fill_blanks, say
from facedown.ui.history import initials
from facedown.ui.keys import keys_for
from facedown_host.model.explore import Turn, dealt_line, moves, paths
from facedown_host.model.rules import Rules
from facedown_host.model.text import WORDS

Text = dict[str, str]
Payouts = dict[tuple[str, ...], tuple[int, ...]]
_MAX_PATHS_LISTED = 12
_GRID_ROWS = 5  # on a page, under its two lines of headings


def table_pages(rules: Rules, text: Text) -> list[list[str]]:
    """Each round's pages. The last round listed serves all later ones too.

    Nothing here depends on a hidden card, so the table can be read in mid-game.
    """
    if rule := text.get("about.pays"):
        return [[rule]]
    if rules.has_memory:  # round 1's table might be wrong for the others
        return [[text["rules"]]]
    written = [words for key, words in sorted(text.items()) if key.startswith("table.")]
    text = WORDS | text
    return [_pages(state, rules, text) for state in rules.rounds_alone()] or [written]


def _pages(state: State, rules: Rules, text: Text) -> list[str]:
    names = [text[f"role.{role}"] for role in rules.roles] or ["A", "B"]
    ways = list(paths(state))
    shapes = {tuple(before.actor for before, _, _ in way) for way in ways}
    if any(any(before.view(TABLE).amounts) for before in {turn[0] for way in ways for turn in way}):
        return [_by_reason(ways, names, text)]  # a grid of amounts would take many pages
    played = {sum((move for _, move, _ in way), ()): _paid(way) for way in ways}
    if shapes == {(BOTH,)}:
        return _grid(played, names, text, simultaneous=True)
    if shapes == {(A, B)} and len(played) == math.prod(map(len, _sides(played))):
        return _grid(played, names, text, simultaneous=False)
    if shapes == {(CHANCE, BOTH)} and len(state.chance_outcomes()) <= 4:
        # One grid for each card that may have been dealt.
        return [
            f"{dealt_line(text, state, move)}\n{page}"
            for move in moves(state)
            for page in _pages(state.apply(move)[0], rules, text)
        ]
    if len(ways) <= _MAX_PATHS_LISTED and not any(CHANCE in shape for shape in shapes):
        return ["\n".join([_say(text, "pairs", names), *(_path(way, text) for way in ways)])]
    return [_by_reason(ways, names, text)]


def _say(text: Text, name: str, names: list[str]) -> str:
    return fill_blanks({}, text[f"payout.{name}"], {"a": names[A], "b": names[B]})


def _paid(way: list[Turn]) -> tuple[int, ...]:
    return tuple(sum(report.paid[seat] for _, _, report in way) for seat in (A, B))


def _sides(paid: Payouts) -> list[list[str]]:
    """The choices down the side, and along the top."""
    return [list(dict.fromkeys(move[seat] for move in paid)) for seat in (A, B)]


def _grid(paid: Payouts, names: list[str], text: Text, simultaneous: bool) -> list[str]:
    rows, columns = _sides(paid)
    if simultaneous and rows == columns and all(paid[a, b] == paid[b, a][::-1] for a, b in paid):
        cells = {move: str(pair[A]) for move, pair in paid.items()}
        heading = text["payout.yours"]
    else:
        cells = {move: f"{pair[A]},{pair[B]}" for move, pair in paid.items()}
        heading = _say(text, "sides", names)
        if len(heading) > COLUMNS and len(rows) < _GRID_ROWS:
            heading = heading.replace(", ", ",\n", 1)

    side, top = ([text[f"choice.{name}"] for name in own] for own in (rows, columns))
    side_marks, top_marks = _marks(rows, side), _marks(columns, top)
    layouts = [
        [["", *heads]]
        + [[stub, *(cells[a, b] for b in columns)] for a, stub in zip(rows, stubs, strict=True)]
        for heads, stubs in ((top, side), (top_marks, side), (top_marks, side_marks))
    ]
    whole = (table for table in layouts[:2] if sum(_widths(table)) + len(columns) <= COLUMNS)
    # Labels over several pages are clearer than initials on one.
    labels_fit = max(map(len, side)) + max(map(len, cells.values())) < COLUMNS >= max(map(len, top))
    table = next(whole, layouts[0 if labels_fit and len(columns) <= 4 else 2])
    return [f"{heading}\n{page}" for page in _in_pages(table, _widths(table))]


def _marks(ids: list[str], labels: list[str]) -> list[str]:
    """Initials, as on the other screens. An amount stands for itself. Keys are the last resort."""
    marks = initials(labels)
    if len(set(marks.values())) == len(labels):
        return [marks[label] for label in labels]
    return [f"({key})" for key in keys_for(ids, 10)]


def _widths(table: list[list[str]]) -> list[int]:
    """Each column's width, allowing a long heading to hang over the empty corner."""
    stub = max(len(row[0]) for row in table)
    return [stub] + [
        max(min(len(head), COLUMNS - stub - 1), *map(len, cells))
        for head, *cells in list(zip(*table, strict=True))[1:]
    ]


def _in_pages(table: list[list[str]], widths: list[int]) -> list[str]:
    """A table too large for the screen is cut both ways, each part with its headings."""
    widest = max(widths[1:])
    if widths[0] + (widest + 1) * (len(widths) - 1) <= COLUMNS:
        widths = [widths[0]] + [widest] * (len(widths) - 1)
    gap = " " * max(1, min(3, (COLUMNS - sum(widths)) // (len(widths) - 1)))
    across: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        used = sum(widths[c] + len(gap) for c in across[-1])
        if len(across[-1]) > 1 and used + widths[column] > COLUMNS:
            across.append([0])
        across[-1].append(column)
    down = math.ceil((len(table) - 1) / math.ceil((len(table) - 1) / _GRID_ROWS))

    def line(row: list[str], columns: list[int]) -> str:
        parts = (row[c].rjust(widths[c]) if c else row[0].ljust(widths[0]) for c in columns)
        return gap.join(parts)[-COLUMNS:]

    return [
        "\n".join(line(row, columns) for row in [table[0], *table[first : first + down]])
        for first in range(1, len(table), down)
        for columns in across
    ]


def _path(way: list[Turn], text: Text) -> str:
    played = ", ".join("/".join(text[f"choice.{c}"] for c in move) for _, move, _ in way)
    chips = _paid(way)
    return f"{played}: {chips[A]}, {chips[B]}"


def _by_reason(ways: list[list[Turn]], names: list[str], text: Text) -> str:
    """What each outcome pays, net of its cost, for a round with too many ways to list."""
    reports = [report for way in ways for _, _, report in way]
    amounts: dict[str, set[int]] = {}
    if any(any(report.reasons) for report in reports):
        heading = text["payout.outcomes"]
        paying = {report.step for report in reports if any(report.paid)}
        for report in reports:
            for reason, paid in zip(report.reasons, report.paid, strict=True):
                if reason or report.step in paying:
                    outcome = say(text, reason) if reason else text["payout.otherwise"]
                    amounts.setdefault(outcome, set()).add(paid)
        amounts = dict(sorted(amounts.items(), key=lambda item: (-max(item[1]), item[0])))
    else:
        heading = text["payout.round"]
        amounts = {names[seat]: {_paid(way)[seat] for way in ways} for seat in (A, B)}
    lines = [heading]
    for outcome, pays in amounts.items():
        low, high = (f"{pay:+}" if pay else "0" for pay in (min(pays), max(pays)))
        span = fill_blanks({}, text["screen.range"], {"low": low, "high": high})
        lines.append(f"{outcome}: {low if low == high else span}")
    return "\n".join(lines)
