"""Bots in the students' places, to try a plan beforehand. Nothing of the real class is touched."""

import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from facedown.bots.roster import ALWAYS, make_bot, strategies
from facedown.rules.state import A, B
from facedown_host.common.errors import UserError
from facedown_host.common.paths import output_path
from facedown_host.common.wording import count, listed
from facedown_host.formats.sheets.sheet import SHEET_SUFFIXES
from facedown_host.studio.course.course import Course
from facedown_host.studio.course.logbook import Played, rows_of
from facedown_host.studio.course.plan import Plan, prepare_plan
from facedown_host.studio.course.play import Play
from facedown_host.studio.course.running import Running
from facedown_host.studio.course.store import Store
from facedown_host.studio.course.students import MAX_STUDENTS
from facedown_host.studio.course.version import Version
from facedown_host.study.log.columns import DEFAULT_LOG, PAPER_COLUMNS, REHEARSAL
from facedown_host.study.log.file import keep_editions, log_sheets, start_log

_DEFAULT_LOG = "facedown-rehearsal.csv"


@dataclass
class Rehearsal:
    plays: list[Played]
    summary: list[str]  # a line for each activity


def rehearse(plan: Plan, versions: list[list[Version]], students: int, seed: int) -> Rehearsal:
    """The same seed gives the same plays. Each play names its bots, so no report counts it."""
    course = Course(Store(":memory:"), random.Random(seed), clock=lambda: 0)
    joined = [course.join() for _ in range(students)]
    course.load_plan(plan, versions)
    for a, b in zip(joined[::2], joined[1::2], strict=False):
        course.ask_neighbour(a, b.number)
        course.ask_neighbour(b, a.number)
    done = Rehearsal([], [])
    for activity in course.lesson.planned:
        for place, student in enumerate(joined if activity.teams else ()):
            course.set_team(student, activity.teams[place // 2 % len(activity.teams)])
        course.start(activity.id)
        bots: dict[str, list[str]] = {}
        while running := course.running:
            _deal_the_rest(course, running)
            for play in list(running.open.values()):
                bots[play.id] = _play_out(course, running, play)
        plays = course.played(activity.id)
        done.summary.append(f"{activity.number}. {activity.full_title}: {_summary(plays)}")
        for played in plays:
            played.saved.bots = bots.get(played.saved.id, played.saved.bots)
        done.plays += plays
    return done


def rehearse_to_log(path: Path, students: int, seed: int | None, out: Path) -> list[str]:
    """Gives the lines to print."""
    if not 1 <= students <= MAX_STUDENTS:
        raise UserError(f"--students: the studio takes from 1 to {MAX_STUDENTS}, not {students}.")
    log = output_path(out, _DEFAULT_LOG, SHEET_SUFFIXES)
    if log.name.lower() == DEFAULT_LOG or (log.exists() and not _is_rehearsal(log)):
        raise UserError(f"{log}: is no place for a rehearsal. Give --out the name of a new file.")
    plan, versions = prepare_plan(path)
    seed = random.randrange(10_000) if seed is None else seed
    done = rehearse(plan, versions, students, seed)
    keep_editions(log, {played.version.name: played.version.data for played in done.plays})
    start_log(log, [row | {"device": REHEARSAL} for own in done.plays for row in rows_of(own)])
    heading = f"{plan.title}, with {count(students, 'bot')} for students (seed {seed})"
    return [heading, *done.summary, f"Wrote {log}."]


def _is_rehearsal(log: Path) -> bool:
    try:
        sheets = log_sheets(log, PAPER_COLUMNS, "")
        return all(cells["device"] == REHEARSAL for sheet in sheets for _, cells in sheet.rows())
    except UserError:
        return False


def _deal_the_rest(course: Course, running: Running) -> None:
    """As the teacher would, for one who has no neighbour."""
    with course.change():
        running.deal_the_rest()
        if not running.open:
            running.next_turn()


def _play_out(course: Course, running: Running, play: Play) -> list[str]:
    """Gives the name of each seat's bot."""
    people, names, bots = running.people(play), play.bots[:], {}
    for seat in people:
        known = strategies(play.version.edition, seat)
        names[seat] = course.chance.choice([name for name in known if not name.startswith(ALWAYS)])
        bots[seat] = make_bot(names[seat], play.version.edition, seat, course.chance.randrange)
    observed = 0
    while not play.over:
        for event in play.events[observed:]:
            for bot in bots.values():
                bot.observe(event.report)
        observed, seat = len(play.events), play.awaited()[0]
        choice = bots[seat].choose(play.state.view(seat), play.state.legal_actions(seat))
        course.choose(people[seat], play.decision, choice)
    for student in people.values():
        course.leave(student, play.id)
    return names


def _summary(plays: Sequence[Played]) -> str:
    if not plays:
        return "no plays, since nobody may test their own team's game."
    decisions, chips = 0, defaultdict(list)
    for played in plays:
        play = Play(played.version, played.saved)
        for seat in (seat for seat in (A, B) if played.players[seat]):
            decisions += sum(seat in event.before.movers() for event in play.events)
            chips[played.version.game.role_titles[seat]].append(play.state.chips[seat])
    students = {player for played in plays for player in played.players if player}
    odd = sum(not all(played.players) for played in plays)
    means = [f"{role} {statistics.mean(own):.1f}" for role, own in chips.items()]
    return (
        count(len(plays), "play")
        + f", {odd:,} with a bot for a missing partner" * bool(odd)
        + f". A student makes about {count(max(1, round(decisions / len(students))), 'decision')}."
        + f" Mean final scores: {listed(means)}."
    )
