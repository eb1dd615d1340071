"""What a draft would be to play: on a phone, on a device, and in theory."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from facedown.bots.roster import bot_title
from facedown.rules.state import B
from facedown.ui.words import Words
from facedown_host.analysis.theory import design_warnings, theory_of
from facedown_host.compiler.device_limits import why_not_on_device, why_not_played
from facedown_host.model.chips import ChipRules
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.preview.describe import score_sentence
from facedown_host.studio.course.version import Version, make_version
from facedown_host.studio.editor.draft import Draft, build
from facedown_host.studio.forms import Mistakes, Preview, as_sentence, preview_game
from facedown_host.studio.games import fingerprint, payout_grid


def preview(folder: Path, draft: Draft) -> tuple[dict[str, Any], Version | None]:
    """What the page shows, and the game for a phone."""
    try:
        game = build(folder, draft)[1]
    except Mistakes as mistakes:
        return asdict(Preview(mistakes.problems)), None
    unplayable, too_large = why_not_played(game), why_not_on_device(game)
    found = Preview(facts=[score_sentence(game)]) if too_large else preview_game(game)
    theory = theory_of(game)
    found.facts.append(theory.headline() or "It is too large to solve.")
    found.warnings += design_warnings(theory)
    go_on = game.rules.go_on if isinstance(game.rules, ChipRules) else None
    if go_on and go_on.most_rounds < MAX_ROUNDS:
        found.cautions["rounds"] = "It stops here at the latest. Empty this to leave all to chance."
    version = None if unplayable else make_version(game)
    bots = version.bots(B) if version else []
    rows, lacks = ([], []) if draft.table else payout_grid(game)
    return asdict(found) | {
        "fingerprint": fingerprint(game),
        "id": game.full_id,
        "title": game.title,
        "rules": game.text["rules"],
        "has_no_rules": "rules" in game.stand_ins.keys() - game.written and not game.labels,
        "limit": _limit(unplayable, too_large),
        "bots": {bot: bot_title(bot, Words(game.text)) for bot in bots},
        "worked_out": rows,
        "may_be_table": bool(rows) and not lacks and not game.labels,
    }, version


def _limit(unplayable: str | None, too_large: str | None) -> str:
    if not (reason := unplayable or too_large):
        return ""
    verdict = "saved, but not played" if unplayable else "played on phones, but not on a device"
    # A sentence with a backquote names a command, which is no help on a page.
    sentences = reason.removeprefix("deal: ").split(". ")
    return f"This game can be {verdict}. " + as_sentence(
        ". ".join(each for each in sentences if "`" not in each).rstrip(".") + ".", "It"
    )
