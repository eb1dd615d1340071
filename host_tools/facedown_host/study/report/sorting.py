"""Sorting plays into groups, by numbers and by words, and keeping those of some lessons."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from facedown_host.common.wording import count, listed
from facedown_host.study.log.plays import Contradiction, Play
from facedown_host.study.log.replay import Checker
from facedown_host.study.report.catalogue import Catalogue, bare, dashed
from facedown_host.study.report.groups import Group, Variant
from facedown_host.study.report.lessons import lesson_name


def sorted_groups(plays: Sequence[Play], catalogue: Catalogue) -> list[Group]:
    """Game by game, with the plain one first. Their plays are not yet checked or counted."""
    by_numbers: dict[tuple[str, str], list[Play]] = {}
    for play in plays:
        by_numbers.setdefault((dashed(play.game), play.table), []).append(play)
    groups = []
    for (name, table), own in by_numbers.items():
        found = list(_groups(_variant(name, table, own, catalogue), own, catalogue))
        groups += sorted(_as_written(found, catalogue), key=lambda group: bool(group.labels))
    return groups


def _variant(name: str, table: str, plays: list[Play], catalogue: Catalogue) -> Variant:
    """If no known game has this hash, the game of that name is assumed if every play fits it."""
    games = sorted(catalogue.named(name, table), key=lambda game: bool(game.labels))
    if exact := next((game for game in games if game.rules_hash == bare(table)), None):
        return Variant(name, table, exact)
    why = f"No game called {name} is known"
    if games:
        checker, misfits = Checker(games[0]), []
        for play in plays:
            try:
                checker.check(dataclasses.replace(play))
            except Contradiction as problem:
                misfits.append(f"{play.source}: {problem}")
        why = f"The numbers of this {name} are not on file"
        if not misfits:
            note = f"{why}. Every play fits the rules of {games[0].source}, so those are assumed."
            return Variant(name, table, games[0], [note])
        why += f", and {games[0].source} does not fit {count(len(misfits), 'play')} of it"
        why += f" ({' '.join(misfits[:5]).removesuffix('.')})"
    note = f"{why}, so its rows are not checked, and there is no theory."
    hint = "Give its file with --game." + ("" if games else catalogue.hint(name))
    return Variant(name, table, None, [note], [hint])


def _groups(variant: Variant, plays: list[Play], catalogue: Catalogue) -> Iterator[Group]:
    by_words: dict[tuple[str, str, Path | None], list[Play]] = {}
    for play in plays:
        labels, rev = dashed(play.labels), play.labels_rev
        # Where no revision is named, only the folder tells one team's words from a namesake's.
        home = catalogue.keeper(play.path, labels, rev) if labels and not rev else None
        by_words.setdefault((labels, rev, home), []).append(play)
    for (labels, rev, _), own in by_words.items():
        log = own[0].path
        group = Group(variant, own[0].labels, rev, catalogue.keeper(log, labels, rev), own)
        group.wordings = catalogue.wordings(log, variant.id, labels, rev)
        known = {game.labels_rev for game in group.wordings}
        if re.match("[xX]", rev) and bare(rev) not in known and not own[0].device_log:
            variant.notes.append(
                f"No words with the labels_rev {rev} are on file, and {log.name} has it in"
                f" {count(len(own), 'play')}. Check it against the printed log sheet."
            )
            variant.hints.append("Or give the file that was printed, with --game.")
        if labels and not rev and len(known) > 1:
            variant.notes.append(
                f"{log.name} does not say which revision of {labels} was used in"
                f" {count(len(own), 'play')}, so they are taken together. To tell them apart,"
                " copy labels_rev from each printed log sheet."
            )
        elif group.wordings and (bare(rev) in known or not rev):
            group.words = dict(group.wordings[0].text)
        elif variant.game and not (labels or variant.game.labels):
            group.words = dict(variant.game.text)
        yield group


def _as_written(groups: list[Group], catalogue: Catalogue) -> list[Group]:
    """Paper has no dates. So a label set with plays on it goes in the order that its folder saw."""
    places: dict[tuple[Path, str], list[int]] = {}
    for place, group in enumerate(groups):
        if group.keeper and group.rev:
            places.setdefault((group.keeper, dashed(group.labels)), []).append(place)
    ordered = groups[:]
    for (keeper, _), own in places.items():
        if any(not play.pulled for place in own for play in groups[place].logged):
            revs = catalogue.kept_revs(keeper)
            written = sorted(own, key=lambda place: revs.index(bare(groups[place].rev)))
            for place, other in zip(own, written, strict=True):
                ordered[place] = groups[other]
    return ordered


def keep_lessons(groups: Sequence[Group], lessons: Collection[str]) -> list[Group]:
    """The groups that were played in these lessons, each with only those plays.

    A label set also brings its earlier revisions, and the plain game if these lessons lack it, so
    that a team's trend runs on.
    """
    within = {group: [play for play in group.logged if play.lesson in lessons] for group in groups}
    sets = {group.label_set for group in groups if within[group] and group.labels}
    baseless = {variant for variant, _, _ in sets}
    baseless -= {group.variant for group in groups if within[group] and not group.labels}
    end = max(play.place for plays in within.values() for play in plays)
    for group, plays in within.items():
        if not plays and (group.label_set in sets if group.labels else group.variant in baseless):
            plays += [play for play in group.logged if play.place < end]
            group.is_earlier = True
            group.name += (
                f" ({listed(dict.fromkeys(lesson_name(p.lesson) for p in plays) or [''])})"
            )
        group.logged = plays
    return [group for group in groups if group.logged]
