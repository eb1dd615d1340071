"""Giving a draft a whole new table: one that was pasted, or the one that its formulas give."""

from pathlib import Path

import tomlkit

from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.studio.editor.draft import BLANK, Draft, build, layout_of
from facedown_host.studio.editor.fields import SETTINGS, is_borrowed
from facedown_host.studio.editor.table import Table
from facedown_host.studio.games import payout_grid

# All else may speak of a choice or a number that a new table lacks.
_KEPT = ("title", *SETTINGS, "text.story", "text.rules", "text.word.chips", "text.step.choose")


def with_table(draft: Draft, table: Table, settings: dict[str, str]) -> Draft:
    """Choices that keep their names keep their ids, by which the log and the rules know them.

    Over a built-in game, a table with other choices is another game. That keeps what was typed,
    and inherits nothing.
    """
    old = draft.table or table
    for seat in (A, B):
        known = dict(zip(old.names(seat), old.ids[seat], strict=True))
        table.ids[seat][:] = [known.pop(name, "") for name in table.names(seat)]
    changes: dict[str, object] = {"table": table, "edits": draft.edits | settings}
    if draft.inherited and not all(map(all, table.ids)):
        title = {"title": str(tomlkit.parse(draft.source).get("title", ""))}
        typed = {key: text for key, text in draft.edits.items() if key in _KEPT}
        changes = {"source": BLANK, "edits": title | typed | settings, "inherited": False}
        changes["table"] = Table.of(table.cells, table.zero_sum)
    return draft.model_copy(update=changes)


def as_table(folder: Path, draft: Draft) -> Draft:
    """The same game, with the table that its formulas give in their place."""
    source, game = build(folder, draft)
    rows, lacks = payout_grid(game)
    if lacks or not rows:
        raise UserError("One table cannot hold this game.")
    fields = layout_of(folder, Draft(source=source, file=draft.file)).fields()
    edits = {key: fields[key].value for key in _KEPT if key in fields}
    if is_borrowed(document := tomlkit.parse(source), "text.rules"):
        edits["text.rules"] = ""  # they tell of the formula
    for key in (key for key in edits if key.startswith("text.") and edits[key]):
        # Its blanks may be for numbers that are about to go.
        edits[key] = game.text[key.removeprefix("text.")].replace("\n", "\n\n")
    own_id = f'id = "{game.id}"\n' if "id" in document else ""
    changes = {"source": own_id + BLANK, "edits": edits, "table": Table.of(rows)}
    return draft.model_copy(update=changes | {"inherited": False})
