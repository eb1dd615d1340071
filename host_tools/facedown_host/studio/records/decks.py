"""The slides that the projector steps through. They are made in a worker process."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from facedown.store.record import FINISHED, PLAYED_BEFORE
from facedown_host.analysis.advice import advice_for
from facedown_host.common.errors import UserError
from facedown_host.common.wording import listed
from facedown_host.studio.course.logbook import Played
from facedown_host.studio.course.version import Version
from facedown_host.studio.records.views import report_of
from facedown_host.study.debrief.compare import side_by_side
from facedown_host.study.debrief.debrief import Debrief
from facedown_host.study.debrief.slide import Slide
from facedown_host.study.log.columns import DEFAULT_LOG, hex_cell
from facedown_host.study.log.decisions import decisions
from facedown_host.study.log.left_out import mark_left_out
from facedown_host.study.log.plays import Play
from facedown_host.study.report.debriefs import answer_slide, debrief_of, slides_of
from facedown_host.study.report.groups import Counting, Group, Variant
from facedown_host.study.report.lessons import lesson_name
from facedown_host.study.report.report import Report, comparisons_of
from facedown_host.study.report.section import Section
from facedown_host.study.report.teams import name_groups, name_tables_too

_SIZE = 1000, 400  # across a projector, its words are then 35 pixels high


@dataclass
class OnPhones:
    """An activity. Its plays come from the class itself, so no log need be written or read."""

    title: str
    when: str
    plays: list[Played]

    def sections(self, folder: Path) -> list[Section]:
        log = folder / DEFAULT_LOG
        variants: dict[tuple[str, str], Variant] = {}
        groups: dict[str, Group] = {}
        # Plain games first, since the others are compared with them.
        for version in sorted(self._versions(), key=lambda own: (own.game.id, own.game.labels)):
            game, table = version.game, hex_cell(version.game.rules_hash)
            variant = variants.setdefault((game.id, table), Variant(game.id, table, game))
            groups[version.name] = Group(variant, game.labels, game.labels_rev, None, [])
            groups[version.name].words = game.text
        for place, played in enumerate(self.plays):
            groups[played.version.name].logged.append(_play(played, log, place))
        found = sorted(groups.values(), key=lambda own: [*variants.values()].index(own.variant))
        mark_left_out((play for group in found for play in group.logged), [log])
        for group in found:
            group.count(Counting())
        name_groups(found)
        compared = comparisons_of([group for group in found if group.plays])
        sections = Report([log], Counting(), found, compared, [], []).sections
        for section in sections:
            name_tables_too(section.groups)
        return sections

    def _versions(self) -> list[Version]:
        return list({played.version.name: played.version for played in self.plays}.values())


@dataclass
class InTheLog:
    """One table's plays in some lessons, whether on phones, devices or paper."""

    title: str
    lessons: tuple[str, ...]
    game: str
    table: str

    @property
    def when(self) -> str:
        return listed(map(lesson_name, self.lessons))

    def sections(self, folder: Path) -> list[Section]:
        report = report_of(folder, self.lessons)
        return [
            section
            for section in (report.sections if report else ())
            if any((own.id, own.table) == (self.game, self.table) for own in section.variants)
        ]


Source = OnPhones | InTheLog


def _play(played: Played, log: Path, place: int) -> Play:
    """As it would be read from the log, and checked."""
    game, saved = played.version.game, played.saved
    record = saved.record(played.version.name)
    events = list(record.replay(game.start()))
    play = Play(log, "", saved.id, "", ("", str(saved.pair)), game.id, "", game.labels, "", "")
    play.decisions = decisions(((at, move, told) for at, move, _, told, _ in events), game.rules)
    for decision in play.decisions if not game.rules.replays_from_log else ():
        decision.state = None
    play.scores = events[-1][-1].chips if events else (None, None)
    play.finished, play.bot = record.status == FINISHED, any(record.bots)
    play.first_time = PLAYED_BEFORE not in record.answers
    play.players, play.place = played.players, place
    play.study = saved.activity if played.in_study else ""
    return play


def warm_up(versions: Sequence[Version]) -> None:
    """Solve an activity's games while it is played, so that its debrief need not wait for that."""
    for version in versions:
        advice_for(version.game)


def deck(folder: Path, source: Source, other: Source | None) -> dict[str, Any]:
    sections = source.sections(folder)
    if other:
        x, y = _pooled(source, sections), _pooled(other, other.sections(folder))
        # Each is called by the first thing in which they differ.
        names = zip(_names(source, x), _names(other, y), strict=True)
        a, b = next(((a, b) for a, b in names if a != b), ("", ""))
        slides, leaders = [("", slide) for slide in side_by_side((a, x), (b, y))], []
    else:
        slides = [own for section in sections for own in _slides(section, len(sections) > 1)]
        leaders = [own for section in sections for own in _leaderboards(section)]
    return {
        "title": f"{source.title} beside {other.title}" if other else source.title,
        "slides": [_drawn(*own) for own in slides],
        "leaders": [_drawn(*own) for own in leaders],
    }


def _names(source: Source, debrief: Debrief) -> list[str]:
    rules = debrief.game.rules
    length = "open-ended" if rules.ends_by_chance else f"{rules.rounds}-round"
    return [debrief.game.title, f"the {length} game", source.when]


def _slides(section: Section, is_named: bool) -> Iterator[tuple[str, Slide]]:
    """Each with the name of its version, where there are several."""
    groups = [group for group in section.groups if not group.is_earlier]
    for group in groups:
        name = [section.title] * is_named + [group.name] * (len(groups) > 1)
        yield from ((", ".join(name), slide) for slide in slides_of(group))
    for found in section.latest:
        yield section.title * is_named, answer_slide(section, found)


def _leaderboards(section: Section) -> Iterator[tuple[str, Slide]]:
    """Other words pay the same, so there is one for each table."""
    for variant in section.variants:
        debrief = debrief_of(*_groups_of(variant, [section]))
        if debrief and (slide := debrief.leaderboard()):
            yield variant.title, slide


def _pooled(source: Source, sections: Sequence[Section]) -> Debrief:
    variants = [variant for section in sections for variant in section.variants]
    if len(variants) > 1:
        raise UserError(f"{source.title} has several games or tables. Choose one that has one.")
    if not (debrief := debrief_of(*_groups_of(variants[0], sections)) if variants else None):
        raise UserError(f"{source.title} has no plays to show, or its rules are not known.")
    return debrief


def _groups_of(variant: Variant, sections: Sequence[Section]) -> list[Group]:
    groups = (group for section in sections for group in section.groups)
    return [group for group in groups if group.variant is variant and not group.is_earlier]


def _drawn(name: str, slide: Slide) -> dict[str, str]:
    words = {"headline": slide.headline, "basis": slide.basis, "theory": slide.theory}
    return words | {
        "topic": " · ".join(filter(None, [name, slide.topic])),
        "svg": slide.svg(*_SIZE),
    }
