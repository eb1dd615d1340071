"""What a draft would be to play: on a phone, on a device, and in theory."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit

from facedown.bots.roster import bot_title
from facedown.rules.state import B
from facedown.ui.words import Words
from facedown_host.analysis.theory import design_warnings, prediction, theory_of
from facedown_host.common.errors import UserError
from facedown_host.compiler.device_limits import why_not_on_device, why_not_played
from facedown_host.model.text import plain_name
from facedown_host.preview.describe import score_sentence
from facedown_host.studio.course.version import Version, make_version
from facedown_host.studio.editor.draft import BLANK, Draft, build, edited, layout_of
from facedown_host.studio.editor.fields import SETTINGS
from facedown_host.studio.editor.table import Table
from facedown_host.studio.forms import Mistakes, Preview, as_sentence, preview_game
from facedown_host.studio.games import fingerprint, full_id, payout_grid

_LARGEST_TABLE_SHOWN = 21
# All else may speak of a choice or a number that a new table lacks.
_KEPT_WITH_A_NEW_TABLE = ("title", *SETTINGS, "text.story", "text.rules", "text.word.chips")


def preview(folder: Path, draft: Draft) -> tuple[dict[str, Any], Version | None]:
    """What the page shows, with the file as it would be saved; and the game for a phone."""
    try:
        source, game = build(folder, draft)
    except Mistakes as mistakes:
        return asdict(Preview(mistakes.problems)) | {"source": edited(draft)[0]}, None
    unplayable, too_large = why_not_played(game), why_not_on_device(game)
    found = Preview(facts=[score_sentence(game)]) if too_large else preview_game(game)
    theory = theory_of(game)
    expected = prediction(theory)
    found.facts.append(expected.sentence if expected else "It is too large to solve.")
    found.warnings = [*map(_in_words, found.warnings), *design_warnings(theory)]
    version = None if unplayable else make_version(game)
    rows, lacks = payout_grid(game, _LARGEST_TABLE_SHOWN)
    return asdict(found) | {
        "source": source,
        "fingerprint": fingerprint(game),
        "id": full_id(game),
        "title": game.title,
        "rules": game.text["rules"],
        "limit": _limit(unplayable, too_large),
        "bots": [[bot, bot_title(bot, Words(game.text))] for bot in version.bots(B)]
        if version
        else [],
        "worked_out": rows,
        "may_be_table": bool(rows) and not lacks and not game.labels,
    }, version


def _limit(unplayable: str | None, too_large: str | None) -> str:
    if not (reason := unplayable or too_large):
        return ""
    verdict = "saved, but not played" if unplayable else "played on phones, but not on a device"
    return f"This game can be {verdict}. {as_sentence(reason.removeprefix('deal: '), 'It')}"


def _in_words(warning: str) -> str:
    """A warning about one text starts with its key."""
    return re.sub(r"^[a-z]+\.([\w.-]+)(?=:? )", lambda key: f"“{plain_name(key[1])}”", warning)


def as_table(folder: Path, draft: Draft) -> Draft:
    """The same game, with the table that its formulas give in their place."""
    source, game = build(folder, draft)
    rows, lacks = payout_grid(game, _LARGEST_TABLE_SHOWN)
    if lacks or not rows:
        raise UserError("One table cannot hold this game.")
    fields = layout_of(folder, Draft(source=source, file=draft.file)).fields()
    edits = {key: fields[key].value for key in _KEPT_WITH_A_NEW_TABLE if key in fields}
    for key in ("story", "rules"):  # their blanks are for numbers that are about to go
        is_teachers = key == "story" or not draft.inherited or f"text.{key}" in draft.edits
        is_kept = is_teachers and edits.get(f"text.{key}")
        edits[f"text.{key}"] = game.text[key].replace("\n", "\n\n") if is_kept else ""
    own_id = f'id = "{game.id}"\n' * ("id" in tomlkit.parse(source))
    changes = {"source": own_id + BLANK, "edits": edits, "table": Table.of(rows)}
    return draft.model_copy(update=changes | {"inherited": False})


def with_table(draft: Draft, table: Table, edits: dict[str, str]) -> Draft:
    """Choices that keep their names keep their ids.

    If none does, this is another game, which keeps all that was typed and nothing of a built-in's.
    """
    for seat, ids in enumerate(table.ids):
        old = (
            dict(zip(draft.table.names(seat), draft.table.ids[seat], strict=True))
            if draft.table
            else {}
        )
        ids[:] = [old.pop(name, "") for name in table.names(seat)]
    changes: dict[str, object] = {"table": table, "edits": draft.edits | edits}
    if draft.inherited and not any(map(any, table.ids)):
        title = {"title": str(tomlkit.parse(draft.source).get("title", ""))}
        typed = {key: text for key, text in draft.edits.items() if key in _KEPT_WITH_A_NEW_TABLE}
        changes |= {"source": BLANK, "edits": title | typed | edits, "inherited": False}
    return draft.model_copy(update=changes)
