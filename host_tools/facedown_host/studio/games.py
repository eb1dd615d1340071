"""The games that the studio offers: the built-in ones, and the files in the workshop folder."""

import functools
import hashlib
import itertools
import re
from dataclasses import dataclass, field
from pathlib import Path

from facedown_host.common.errors import UserError
from facedown_host.common.tomlfile import read_toml
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, game_path, library_paths, load_game
from facedown_host.making.export import table_rows
from facedown_host.model.game import Game, canonical
from facedown_host.model.text import flatten
from facedown_host.preview.describe import rules_paragraphs
from facedown_host.studio.folder import users_files
from facedown_host.study.workshop.folder import read_folder

_LARGEST_THUMBNAIL = 4
_LARGEST_WORKED_OUT = 21  # choices a side


@dataclass
class Listed:
    name: str  # a built-in id, or a file in the folder
    title: str
    long_title: str  # for a label set, this names its game too
    about: str
    own: bool
    hint: str = ""  # the word or two beside it on a device's menu, or a label set's game
    labels: bool = False
    broken: bool = False  # if so, `about` says what is wrong
    id: str = ""  # as a device and the log know it
    fingerprint: str = ""
    rounds: int = 0  # 0 if their number is not fixed
    table: list[list[str]] = field(default_factory=list)  # of a small game of the teacher's


def shipped() -> list[str]:
    return [*builtin_paths(), *library_paths()]


def builtin_list() -> list[Listed]:
    order = shipped()
    names = [*order, *builtin_label_paths()]
    names.sort(key=lambda name: order.index(name.partition(":")[0]))
    return [listing(name, name) for name in names]


def folder_list(folder: Path) -> list[Listed]:
    """Its games and label sets. Teams' workbooks are in the list of teams."""
    found = read_folder(folder)
    others = {*found.paper_logs, *(team.path for team in found.teams)}
    own = (listing(path.name, str(path)) for path in users_files(folder) if path not in others)
    return sorted(own, key=lambda game: game.title.casefold())


def listing(name: str, source: str) -> Listed:
    is_own = name != source
    try:
        game = load_game(source)
        plain = load_game(source, labels="ignore") if game.labels else game
    except UserError as error:
        problem = str(error).replace(source, name).removeprefix(f"{name}: ")
        return Listed(name, name, name, problem, is_own, "needs mending", broken=True)
    long_title = f"{plain.title}, as {game.title}" if game.labels else game.title
    rows, lacks = payout_grid(game, _LARGEST_THUMBNAIL) if is_own else ([], [])
    return Listed(
        name,
        game.title,
        long_title + f" ({name})" * is_own,
        about=(game.labels and game.text.get("story")) or " ".join(rules_paragraphs(game)),
        own=is_own,
        hint=f"words for {plain.title}" if game.labels else game.text.get("about.hint", ""),
        labels=bool(game.labels),
        id=game.full_id,
        fingerprint=fingerprint(game),
        rounds=game.rules.rounds,
        table=[] if lacks else rows,
    )


def payout_grid(
    game: Game, most_choices: int = _LARGEST_WORKED_OUT
) -> tuple[list[list[str]], list[str]]:
    """The first round's table under its headings, and what of the game it leaves out."""
    offers = [offer for seat in (0, 1) for offer in game.rules.offers(seat)]
    try:
        if max(map(len, offers), default=0) > most_choices:
            return [], []
        rows, lacks = table_rows(game)
    except UserError:
        return [], []
    rows = rows[[row[0] for row in rows].index("") :]  # past the settings
    return [[game.text.get(f"choice.{cell}", cell) for cell in row] for row in rows], lacks


def fingerprint(game: Game) -> str:
    """It changes with any number or word, so a page can prove that it shows what is saved."""
    return version_of(canonical([game.rules_hash, dict(game.text)]))


def free_title(folder: Path, title: str, but: str = "") -> str:
    """`title`, numbered if another game has it. `but` is a file that does not count."""
    own = (game.title for game in folder_list(folder) if game.name != but)
    taken = {other.casefold() for other in (*own, *shipped_texts("title"))}
    stem = re.sub(r" \d\d?$", "", title)[:90]
    titles = itertools.chain([title], (f"{stem} {number}" for number in itertools.count(2)))
    return next(free for free in titles if free.casefold() not in taken)


@functools.cache
def shipped_texts(key: str) -> set[str]:
    """What the built-in games and label sets have at a key of their files, such as `title`."""
    paths = [*map(game_path, shipped()), *builtin_label_paths().values()]
    return {text.strip() for path in paths if (text := flatten(read_toml(path)).get(key))}


def locate(folder: Path, name: str) -> str:
    """What to give the loader for a name from a page, which may reach nothing outside `folder`."""
    if name in shipped() or name in builtin_label_paths():
        return name
    if name not in (path.name for path in users_files(folder)):
        raise UserError(f'There is no game called "{name}" in the folder. Pick one under Games.')
    return str(folder / name)


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
