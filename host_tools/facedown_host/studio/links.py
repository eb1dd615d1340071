"""The links that the studio hands out, and where it keeps what students must not read.

Teams may share the class's folder. So that holds only the class's id, and the secret, the students
and the plays under way are in a private folder of the teacher's, which is named by that id.
"""

import base64
import contextlib
import hashlib
import hmac
import os
import secrets
from pathlib import Path
from typing import Literal, TypeVar

import platformdirs
from pydantic import BaseModel, Field, ValidationError

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file
from facedown_host.studio.course.students import CODE_LETTERS, MAX_STUDENTS, typed_code

MAX_DESKS = MAX_STUDENTS // 2
_TOKEN_LETTERS = 12  # 60 bits: too many to guess, and few enough to type where there is no camera
_CODE_LETTERS = 5
_LOOKALIKES = str.maketrans("01", "ol")  # for a link that is typed: no token has a 0 or a 1
_MARK, _SAVED = Path(".studio", "links.json"), "links.json"

File = TypeVar("File", bound=BaseModel)


class Mark(BaseModel):
    """`.studio/links.json`, in the class's folder."""

    format: Literal[1, 2] = 2
    id: str = Field(default_factory=lambda: secrets.token_hex(8), pattern="^[0-9a-f]{16}$")
    keeper: str = ""  # tells whose private folder last caught up with the log
    last_team: int = 0  # the highest number that a team has had, so that none is used twice


class Saved(BaseModel):
    """`links.json`, in the private folder. In format 1, the class's folder had it."""

    format: Literal[1] = 1
    secret: str = Field(default_factory=lambda: secrets.token_hex(16), min_length=32)
    folder: Path | None = None  # where the class was last opened
    port: int = Field(default=0, ge=0, le=65535)
    tables: int = Field(default=0, ge=0, le=MAX_DESKS)  # how many desks have codes
    phones_until: float = 0  # a restart before this time lets phones in again


def private_folders() -> Path:
    default = Path(platformdirs.user_data_dir("facedown")) / "classes"
    return Path(os.environ.get("FACEDOWN_CLASSES") or default)


def known_classes() -> list[Path]:
    """The folders that this user has opened in the studio, and that are still there."""
    folders = []
    for path in private_folders().glob(f"*/{_SAVED}"):
        with contextlib.suppress(UserError):
            if (folder := _read(path, Saved).folder) and _has_class(folder, path.parent.name):
                folders.append(folder)
    return sorted(folders)


def _has_class(folder: Path, class_id: str) -> bool:
    with contextlib.suppress(UserError, OSError):
        return _read(folder / _MARK, Mark).id == class_id
    return False


def _read(path: Path, kind: type[File]) -> File:
    try:
        return kind.model_validate_json(path.read_bytes()) if path.exists() else kind()
    except ValidationError:
        raise UserError(
            f"{path}: is damaged, or from a newer Facedown. Upgrade Facedown, or delete the file:"
            " the log is safe, but every link and code changes."
        ) from None


class Links:
    """A folder that was moved is the same class. A copy is a new one, with the same files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.mark = _read(folder / _MARK, Mark)
        is_old = self.mark.format == 1 and not self.private.exists()
        self.saved = _read(folder / _MARK if is_old else self.private / _SAVED, Saved)
        self.copy_of = None
        was = self.saved.folder
        if was and _has_class(was, self.id) and not was.samefile(folder):
            self.mark, self.saved = Mark(last_team=self.mark.last_team), Saved()
            self.copy_of = was
        self.mark.format, self.saved.folder = 2, folder

    def save(self) -> None:
        """The private file first, so that an old folder's secret is never in neither place."""
        self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path, file in ((self.private / _SAVED, self.saved), (self.folder / _MARK, self.mark)):
            data = file.model_dump_json(indent=2).encode()
            if not path.exists() or path.read_bytes() != data:
                replace_file(path, data)

    @property
    def id(self) -> str:
        return self.mark.id

    @property
    def private(self) -> Path:
        return private_folders() / self.id

    @property
    def keeper(self) -> str:
        return self._token("keeper")

    @property
    def teacher(self) -> str:
        return f"/teacher/{self._token('teacher', 26)}/"

    @property
    def code(self) -> str:
        """What students join by."""
        digest = self._digest("class")[:_CODE_LETTERS]
        return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest)

    def is_code(self, typed: str) -> bool:
        return _is_same(typed_code(typed), self.code)

    @property
    def chairs(self) -> dict[str, str]:
        """The link of each chair at a desk, such as "3A"."""
        names = (f"{desk + 1}{letter}" for desk in range(self.saved.tables) for letter in "AB")
        return {name: f"/s/{self._token(f'seat {name}')}" for name in names}

    def desk_of(self, token: str) -> str | None:
        return next((name for name, link in self.chairs.items() if ends_with(link, token)), None)

    def team(self, workbook: str) -> str:
        return f"/t/{self._token(f'team {workbook}')}"

    def _digest(self, purpose: str) -> bytes:
        """Every link comes from the one secret, and none gives away another."""
        return hmac.digest(self.saved.secret.encode(), purpose.encode(), hashlib.sha256)

    def _token(self, purpose: str, letters: int = _TOKEN_LETTERS) -> str:
        return base64.b32encode(self._digest(purpose)).decode().lower()[:letters]


def ends_with(link: str, token: str) -> bool:
    return _is_same(token.lower().translate(_LOOKALIKES), link.rpartition("/")[2])


def _is_same(typed: str, secret: str) -> bool:
    return hmac.compare_digest(typed.encode(errors="replace"), secret.encode())
