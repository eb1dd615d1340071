"""A lesson and its activities, as they are planned and as far as they have got."""

from typing import Literal, Self

from pydantic import BaseModel, PrivateAttr

from facedown_host.common.wording import listed
from facedown_host.studio.course.plan import TEAMS, Planned
from facedown_host.studio.course.store import Store
from facedown_host.studio.course.version import Version


class Activity(BaseModel):
    id: str  # eight hex digits, with which the ids of its plays begin
    plan: Planned
    titles: list[str] = []  # of its versions, each once
    editions: list[tuple[str, str, str]] = []  # each version's name, team and device
    status: Literal["planned", "running", "over"] = "planned"
    number: int = 0  # its place in the lesson, from 1, once it has started
    turn: int = 0  # which of its plays is under way, from 1
    paused: bool = False
    _store: Store = PrivateAttr()
    _versions: list[Version] | None = None

    @property
    def is_workshop(self) -> bool:
        return self.plan.game == [TEAMS]

    @property
    def full_title(self) -> str:
        return "The teams’ games" if self.is_workshop else listed(self.titles, "or")

    @property
    def title(self) -> str:
        """For students, who must not learn that others have the game in other words."""
        return self.full_title if self.is_workshop or len(self.titles) == 1 else "A new game"

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(team for _, team, _ in self.editions if team))

    @property
    def versions(self) -> list[Version]:
        """Read when they are first needed, so that earlier lessons take up no memory."""
        if self._versions is None:
            edition = self._store.edition
            self._versions = [Version(edition(name), *rest) for name, *rest in self.editions]
        return self._versions

    def kept_in(self, store: Store) -> Self:
        self._store = store
        return self

    def let_go(self) -> None:
        self._versions = None

    def set_versions(self, versions: list[Version]) -> None:
        for version in versions:
            self._store.put_edition(version.name, version.data)
        self._versions = versions
        self.editions = [(version.name, version.team, version.device) for version in versions]
        self.titles = list(dict.fromkeys(version.game.title for version in versions))


class Lesson(BaseModel):
    number: int
    name: str  # as the log has it
    seed: str  # of the round robin by which strangers are paired
    activities: list[Activity] = []
    used_at: float = 0  # when it was last played in, or collected into; 0 until then
    # Turns dealt so far. Counting on from one activity to the next keeps strangers new across them.
    deals: int = 0

    @property
    def planned(self) -> list[Activity]:
        return [own for own in self.activities if own.status == "planned"]
