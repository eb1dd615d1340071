"""`facedown check`, for one file: is it valid, what does it say, and how will it look."""

import io
from pathlib import Path

from facedown_host.analysis.theory import design_warnings, theory_of
from facedown_host.common.errors import UserError
from facedown_host.common.files import write_output
from facedown_host.common.profiles import load_profile, pad_digits
from facedown_host.common.tomlfile import read_toml
from facedown_host.common.wording import count
from facedown_host.compiler.device_limits import why_not_played
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import game_path
from facedown_host.model.game import Game
from facedown_host.preview.describe import print_game
from facedown_host.preview.fit import spoilt_text, tight_text
from facedown_host.preview.terminal import print_preview
from facedown_host.preview.trial import Sample, keys_in, trial_screens


def is_profile(name: str) -> bool:
    path = game_path(name)
    return path.suffix.lower() == ".toml" and "pad" in read_toml(path)


def check_game(game: Game, board: str, seating: str, sheet: Path | None) -> str:
    """Prints the game, its screens and its warnings, and returns the verdict."""
    print_game(game)
    theory = theory_of(game)
    warnings = [] if game.labels else design_warnings(theory)  # a label set cannot mend those
    if game.rules.limits_in_reach and (span := theory.score_range()).low == span.high:
        limits = " and ".join(game.rules.limits_in_reach)
        warnings.append(f"Every play ends with the same score. Should it have its {limits}?")
    views, verdict = [], "OK"
    try:
        edition = make_edition(game, pad_digits(load_profile(board)), theory)
    except UserError as refusal:
        if sheet:
            raise
        print(f"warning: a device would refuse it. {refusal}")
        if why_not_played(game):
            verdict = "valid, but cannot be played"
        else:
            verdict = "OK on phones, but cannot be played on a device"
    else:
        views = list(trial_screens(edition, board, seating))
        print_preview(views)
    for note in tight_text(game, views):
        print(f"note: {note}")
    warnings += spoilt_text(game, views)
    for warning in warnings:
        print(f"warning: {warning}")
    if sheet:
        _save_screens(views, sheet)
    return f"{verdict}, with {count(len(warnings), 'warning')}" if warnings else verdict


def _save_screens(views: list[Sample], path: Path) -> None:
    """All of the play, and enough other reveals to show every label and reason."""
    from facedown_sim.pictures import contact_sheet

    names: dict[bytes, str] = {}
    shown: set[str] = set()
    showing = None
    for view in views:
        if view.report and not keys_in(view.report) <= shown:
            shown, showing = shown | keys_in(view.report), view.report
        if view.report in (None, showing):
            names.setdefault(view.frame, view.name)
    png = io.BytesIO()
    contact_sheet([(name, frame) for frame, name in names.items()], across=5).save(png, "PNG")
    write_output(path, png.getvalue())
    print(f"Wrote {path}, with {len(names)} screens.")
