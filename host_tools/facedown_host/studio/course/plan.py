"""A lesson's plan, `NAME.lesson.toml`, and the games that it names."""

import re
from pathlib import Path
from typing import Annotated, Literal

import tomlkit
from pydantic import BeforeValidator, Field

from facedown_host.common.errors import UserError
from facedown_host.common.tomlfile import Section, read_toml, validate
from facedown_host.formats.load import load_game
from facedown_host.model.limits import MAX_ROUNDS
from facedown_host.studio.course.version import Version, make_version
from facedown_host.study.workshop.folder import read_folder

PLAN_SUFFIX = ".lesson.toml"
TEAMS = "teams"  # in place of a game
MAX_ACTIVITIES, MAX_PLAYS, MAX_VERSIONS, LONGEST_TITLE = 30, 50, 8, 60


def _listed(game: object) -> object:
    if not isinstance(game, str | list):
        raise ValueError('should be a game in quotes, as in "ultimatum", or a [list] of them')
    names = [game] if isinstance(game, str) else game
    return [_as_id(name) if isinstance(name, str) else name for name in names]


def _as_id(name: str) -> str:
    """A built-in game may be typed as its title is: "Prisoner's Dilemma". A file's name stands."""
    return name if Path(name).suffix else "-".join(re.sub("['’]", "", name).lower().split())


def _british(partners: object) -> object:
    word = partners.strip().lower() if isinstance(partners, str) else partners
    return "neighbour" if word in ("neighbor", "neighbors", "neighbours") else word


class Planned(Section):
    """One activity, as a plan has it."""

    game: Annotated[
        list[str], Field(min_length=1, max_length=MAX_VERSIONS), BeforeValidator(_listed)
    ]
    plays: int = Field(default=1, ge=1, le=MAX_PLAYS)
    partners: Annotated[Literal["strangers", "same", "neighbour"], BeforeValidator(_british)] = (
        "strangers"
    )
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)


class Plan(Section):
    format: int = 1
    title: str = Field(default="", max_length=LONGEST_TITLE)
    activity: list[Planned] = Field(min_length=1, max_length=MAX_ACTIVITIES)


def read_plan(path: Path) -> Plan:
    """With no title, it is called after its file."""
    data = read_toml(path)
    if isinstance(data.get("format"), int) and data["format"] != 1:
        raise UserError(f"{path}: format: this Facedown reads format 1. Upgrade it for any later.")
    if "activity" not in data and not any("activit" in key.lower() for key in data):
        raise UserError(f'{path}: has no [[activity]]. Add one, with game = "ultimatum" below it.')
    plan = validate(Plan, data, path)
    plan.title = " ".join(plan.title.split()) or path.name.split(".")[0][:LONGEST_TITLE]
    return plan


def plan_file_name(title: str) -> str:
    return ("-".join(re.findall(r"\w+", title.lower())) or "plan") + PLAN_SUFFIX


def plan_bytes(plan: Plan) -> bytes:
    data = plan.model_dump(exclude_none=True)
    for activity in data["activity"]:
        if len(activity["game"]) == 1:
            (activity["game"],) = activity["game"]
    return tomlkit.dumps(data).encode()


def prepare_plan(path: Path) -> tuple[Plan, list[list[Version]]]:
    """A plan and each activity's versions, or an error that says which activity is at fault."""
    plan, versions = read_plan(path), []
    for number, planned in enumerate(plan.activity, 1):
        try:
            versions.append(prepare(planned, path.parent))
        except UserError as error:
            raise UserError(f"{path}: activity[{number}]: {error}") from None
    return plan, versions


def prepare(planned: Planned, folder: Path) -> list[Version]:
    """The activity's games as their files in `folder` now stand. For teams, there may be none."""
    if TEAMS in planned.game:
        if len(planned.game) > 1 or planned.rounds:
            raise UserError(f'"{TEAMS}" deals the teams\' games as they are, and stands alone.')
        return _teams_versions(folder)
    if len(set(planned.game)) < len(planned.game):
        raise UserError("The same version is there twice. Give each once.")
    changes = {"rounds": planned.rounds} if planned.rounds else None
    names = [str(folder / name) if Path(name).suffix else name for name in planned.game]
    return [make_version(load_game(name, changes)) for name in names]


def _teams_versions(folder: Path) -> list[Version]:
    """A workbook that needs fixing has no arms, and holds up no other team."""
    return [
        make_version(arm, team.path.stem, team.device)
        for team in read_folder(folder).teams
        for arm in team.arms
    ]
