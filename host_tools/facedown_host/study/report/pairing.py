"""Which groups are compared with which."""

import itertools
import re
from collections.abc import Iterator, Sequence

from facedown_host.common.errors import UserError
from facedown_host.common.wording import listed
from facedown_host.study.log.columns import SOME_STUDY
from facedown_host.study.report.catalogue import bare, dashed
from facedown_host.study.report.groups import PLAIN, Group
from facedown_host.study.report.measures import have_same_choices

Pairing = tuple[Group, Group]


def by_words(groups: Sequence[Group]) -> Iterator[Pairing]:
    """Each revision with the plain game, or else the first set, and with the one before it.

    The one before is the last revision of the same set; for a new set, it is whatever came last.
    """
    for _, run in itertools.groupby(groups, lambda group: group.variant):
        own = list(run)
        for place, group in enumerate(own):
            # Another team that happens to use the same name is no step in this team's work.
            earlier = [
                other
                for other in own[:place]
                if other.team == group.team or dashed(other.labels) != dashed(group.labels)
            ]
            same_set = [other for other in earlier if other.label_set == group.label_set]
            others = [*earlier[:1], *(same_set or earlier)[-1:]]
            yield from ((other, group) for other in dict.fromkeys(others))


def by_numbers(groups: Sequence[Group]) -> Iterator[Pairing]:
    """Two tables with the same choices that were arms of one study.

    An older log does not name its studies. But only a study asks whether players are new, and only
    a study gives its arms out in turn, so that one arm's plays fall between another's on a device.
    """
    studies: dict[str, set[Group]] = {}
    spans: dict[tuple[str, str], dict[Group, list[int]]] = {}
    for group in groups:
        for play in group.logged:
            if play.study not in ("", SOME_STUDY):
                studies.setdefault(play.study, set()).add(group)
            elif play.asked and play.first_time:
                device = spans.setdefault((play.device_log, play.pair[0]), {})
                device.setdefault(group, [play.place, play.place])[1] = play.place
    together = {
        frozenset(two) for own in studies.values() for two in itertools.combinations(own, 2)
    }
    together |= {
        frozenset((x, y))
        for device in spans.values()
        for (x, (x_first, x_last)), (y, (y_first, y_last)) in itertools.combinations(
            device.items(), 2
        )
        if y_first < x_last and x_first < y_last
    }
    mingled = {two for two in together if len({group.variant for group in two}) == 2}
    arms = [(x, y) for x, y in itertools.combinations(groups, 2) if frozenset((x, y)) in mingled]
    # Where the two tables were also played in the same words, that is the fair comparison.
    fair = {(x.variant, y.variant) for x, y in arms if x.labels == y.labels}
    for x, y in arms:
        if (x.labels == y.labels or (x.variant, y.variant) not in fair) and have_same_choices(x, y):
            yield x, y


def by_name(request: str, groups: Sequence[Group]) -> Pairing:
    """The two groups that `--compare X,Y` names."""
    names = [name.strip() for name in request.split(",")]
    if len(names) != 2 or not all(names):
        raise UserError(f"--compare {request}: name two groups, as in fake,fake:harbour.")
    x, y = (_named(name, groups) for name in names)
    if x is y:
        known = listed([full_name(group, groups) for group in groups])
        raise UserError(f"--compare {request}: both are the same group. The logs have {known}.")
    if not have_same_choices(x, y):
        raise UserError(
            f"--compare {request}: {x.variant.id} and {y.variant.id} do not have the same choices,"
            " so nothing can be compared. Give the choices the same ids in both games."
        )
    return x, y


def _named(name: str, groups: Sequence[Group]) -> Group:
    """Of several that have this name, the latest, unless `@N` or a hash after `@` picks one."""
    wanted, _, which = name.partition("@")
    game, _, labels = map(dashed, wanted.partition(":"))
    found = [g for g in groups if _short_name(g) == re.sub(f":({PLAIN})?$", "", f"{game}:{labels}")]
    if which:
        numbered = enumerate(found, 1)
        found = [
            g for n, g in numbered if bare(which) in (str(n), bare(g.rev), bare(g.variant.table))
        ]
    if not found:
        known = listed([full_name(group, groups) for group in groups] or ["none"])
        raise UserError(f"--compare: no play of {name} counts. Those that do are of {known}.")
    return found[-1]


def _short_name(group: Group) -> str:
    return f"{group.variant.id}:{dashed(group.labels)}".removesuffix(":")


def full_name(group: Group, groups: Sequence[Group]) -> str:
    """What `--compare` calls a group."""
    namesakes = [other for other in groups if _short_name(other) == _short_name(group)]
    return _short_name(group) + (f"@{namesakes.index(group) + 1}" if len(namesakes) > 1 else "")
