"""Working out which numbers and which words a play on paper had, where its rows do not say."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from facedown_host.common.wording import count
from facedown_host.model.game import Game
from facedown_host.study.log.columns import hex_cell
from facedown_host.study.log.plays import Play
from facedown_host.study.report.catalogue import Catalogue, bare, dashed


def tables_assumed(plays: Sequence[Play], catalogue: Catalogue) -> list[str]:
    """A note for each game that has had several tables, where plays do not say which was theirs."""
    unsaid = Counter(dashed(play.game) for play in plays if not play.table)
    return [
        f"{name} has had several tables, and {count(plays, 'play')} on paper named none. Each is"
        " taken to be of the table as it stood when the play was first read. To say otherwise,"
        " copy table from the printed log sheet."
        for name, plays in unsaid.items()
        if len({game.rules_hash for game in catalogue.named(name)}) > 1
    ]


def fill_in_versions(plays: Sequence[Play], catalogue: Catalogue) -> None:
    """Set `table` and `labels_rev`, so that a play joins pulled plays of the same version."""
    batches: dict[tuple[Path, str, str, str, str], list[Play]] = {}
    for play in plays:
        if not (play.device_log and play.table):
            key = play.path, dashed(play.game), play.table, dashed(play.labels), play.labels_rev
            batches.setdefault(key, []).append(play)
    for (log, name, table, labels, rev), own in batches.items():
        if not (games := catalogue.named(name, table)):
            continue
        worded = [game for game in games if game.labels_rev == bare(rev)]
        # With no table named, a play is of the game as it stands, or as it stood in those words.
        wanted = bare(table) or (worded or games)[0].rules_hash
        same = [game for game in games if game.rules_hash == wanted]
        plain = [game for game in same if not (game.labels or labels or rev)]
        for play in own:
            play.table = hex_cell(wanted) if same else table
            play.labels_rev = hex_cell((worded + plain)[0].labels_rev) if worded + plain else rev
        revisions = catalogue.revisions(log, name, labels) if labels and not rev else []
        # Unless the log's folder keeps it, the only revision at hand may not be the one played.
        if len({game.labels_rev for game in revisions}) > 1 or catalogue.keeper(log, labels, ""):
            _tell_by_words(own, revisions)


def _tell_by_words(plays: Sequence[Play], revisions: Sequence[Game]) -> None:
    """Give each run of plays the one revision that has every label typed in it, if there is one.

    A play is judged with its neighbours. Judged alone, only those that used a changed label would
    be placed, and a revision's plays would then be picked by what was chosen in them.
    """
    known: dict[str, set[str]] = {}
    for game in revisions:
        for key, text in game.text.items():
            if key.startswith("choice."):
                words = text.casefold(), key.removeprefix("choice.")
                known.setdefault(game.labels_rev, set()).update(words)
    runs: list[tuple[set[str], list[Play]]] = [(set(known), [])]
    for play in plays:
        typed = {row.choice.casefold() for row in play.decisions}
        fitting = {rev for rev, words in known.items() if typed <= words}
        if fitting and not fitting & runs[-1][0]:
            runs.append((fitting, []))
        runs[-1][0].intersection_update(fitting or known)
        runs[-1][1].append(play)
    for fitting, run in runs:
        for play in run if len(fitting) == 1 else ():
            play.labels_rev = hex_cell(*fitting)
