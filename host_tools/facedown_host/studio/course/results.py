"""What students are told of their own plays, and of where they stand in the class."""

import statistics
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from facedown_host.studio.course.play import Play
from facedown_host.studio.course.version import Version


class Result(NamedTuple):
    play: str
    title: str
    mine: int
    theirs: int
    my_moves: str
    their_moves: str
    with_bot: bool
    finished: bool


class Standing(NamedTuple):
    place: int
    out_of: int
    mean: float  # chips at the end of a play


def result_of(play: Play, seat: int) -> Result:
    return Result(
        play=play.id,
        title=play.version.game.title,
        mine=play.state.chips[seat],
        theirs=play.state.chips[1 - seat],
        my_moves=play.moves_of(seat),
        their_moves=play.moves_of(1 - seat),
        with_bot=any(play.bots),
        finished=play.finished,
    )


def standings(
    results: Mapping[int, Sequence[Result]], versions: Sequence[Version], left_out: Collection[str]
) -> dict[int, Standing]:
    """As on the projector's leaderboard, only finished plays between people count."""
    if len({version.game.id for version in versions}) > 1:
        return {}  # chips from different games cannot be compared
    means = {}
    for number, own in results.items():
        counted = [result for result in own if result.finished and not result.with_bot]
        if chips := [result.mine for result in counted if result.play not in left_out]:
            means[number] = statistics.fmean(chips)
    ranked = sorted(means.values(), reverse=not versions[0].edition["rules"]["less_is_better"])
    return {n: Standing(ranked.index(mean) + 1, len(ranked), mean) for n, mean in means.items()}
