"""Telling apart label sets that share a name, such as two laptops' `team-1`, and naming groups."""

from collections import Counter
from collections.abc import Callable, Sequence

from facedown_host.common.wording import count
from facedown_host.study.log.plays import Play
from facedown_host.study.report.catalogue import dashed
from facedown_host.study.report.groups import PLAIN, Group, Variant

# What may tell namesakes apart on the page, the most telling first.
_ORIGINS: Sequence[Callable[[Play], str]] = (
    lambda play: play.path.stem,
    lambda play: play.path.resolve().parent.name,
    lambda play: play.device,
)


def find_teams(groups: Sequence[Group]) -> None:
    """Two revisions are by one team if they were played on one device, or kept in one folder."""
    namesakes: dict[str, list[tuple[set[object], list[Group]]]] = {}
    for group in groups:
        if group.labels:
            teams = namesakes.setdefault(dashed(group.labels), [])
            links, members = _links(group), [group]
            for linked in [team for team in teams if team[0] & links]:
                teams.remove(linked)
                links, members = links | linked[0], linked[1] + members
            teams.append((links, members))
    for teams in (teams for teams in namesakes.values() if len(teams) > 1):
        options = ([origin(own[0].logged[0]) for _, own in teams] for origin in _ORIGINS)
        numbers = [str(number) for number in range(1, len(teams) + 1)]
        names = next((own for own in options if len(set(own) - {""}) == len(teams)), numbers)
        for name, (_, members) in zip(names, teams, strict=True):
            for group in members:
                group.team = name


def _links(group: Group) -> set[object]:
    """A typed log has no device's id, so its folder and its `device` column stand in for one."""
    origins = {(play.device_log, play.path, play.device) for play in group.logged}
    devices = {log or (path.resolve().parent, name) for log, path, name in origins}
    return {*devices, group.keeper} if group.keeper else {*devices}


def name_groups(groups: Sequence[Group]) -> None:
    """Give each a name such as `truce v2`, and each table a title, that no other has."""
    namesakes: dict[str, list[Variant]] = {}
    for variant in dict.fromkeys(group.variant for group in groups):
        namesakes.setdefault(variant.title.casefold(), []).append(variant)
    for variants in (own for own in namesakes.values() if len(own) > 1):
        for variant, suffix in zip(variants, _suffixes(variants), strict=True):
            variant.suffix = suffix
    in_all = Counter(group.label_set for group in groups)
    so_far: Counter[object] = Counter()
    for group in groups:
        so_far[group.label_set] += 1
        name = (group.labels or PLAIN) + (f" ({group.team})" if group.team else "")
        name += f" v{so_far[group.label_set]}" if in_all[group.label_set] > 1 else ""
        so_far[taken := (group.variant, name.casefold())] += 1  # a set may be called "truce v2"
        group.name = name + (f" ({so_far[taken]})" if so_far[taken] > 1 else "")


def _suffixes(variants: Sequence[Variant]) -> list[str]:
    """For tables with one title: their ids, or else their lengths, or else mere numbers."""
    rounds = [own.game.rules.rounds if own.game else 0 for own in variants]
    for suffixes in (
        [f" ({own.id})" for own in variants],
        [f", {count(number, 'round')}" for number in rounds if number],
    ):
        if len(set(suffixes)) == len(variants):
            return suffixes
    return [f", table {number}" for number in range(1, len(variants) + 1)]


def name_tables_too(groups: Sequence[Group]) -> None:
    """For groups that are shown together, if they are not all of one table."""
    if len({group.variant for group in groups}) > 1:
        for group in groups:
            group.name = f"{group.variant.title}, {group.name}".removesuffix(f", {PLAIN}")
