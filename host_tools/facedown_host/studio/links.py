"""The links that the studio hands out, and what it must remember for them to outlive a restart."""

import base64
import hashlib
import hmac
import secrets
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file

MAX_TABLES = 40
_TOKEN_LETTERS = 12  # 60 bits: too many to guess, and few enough to type where there is no camera


class Saved(BaseModel):
    """The file `.studio/links.json` in the workshop folder."""

    format: Literal[1] = 1
    secret: str = Field(min_length=32)
    port: int = Field(default=0, ge=0, le=65535)
    tables: int = Field(default=4, ge=0, le=MAX_TABLES)
    phones_until: float = 0  # a restart before this time lets phones in again


class Links:
    def __init__(self, folder: Path) -> None:
        self.path = folder / ".studio" / "links.json"
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        # A taken seat has a file, such as 3A.seat, with a hash of its phone's id. These are not
        # in links.json, since saving that waits for the disk, and every table would wait too.
        self.holders = {path.stem: path.read_bytes() for path in self.path.parent.glob("*.seat")}
        if not self.path.exists():
            self.saved = Saved(secret=secrets.token_hex(16))
            return
        try:
            self.saved = Saved.model_validate_json(self.path.read_bytes())
        except ValidationError:
            raise UserError(
                f"{self.path}: is damaged, or from a newer Facedown. Upgrade Facedown, or delete"
                " its folder: no play is lost, but every link and QR code changes."
            ) from None

    def save(self) -> None:
        replace_file(self.path, self.saved.model_dump_json(indent=2).encode())

    @property
    def teacher(self) -> str:
        return f"/teacher/{self._token('teacher', 26)}/"

    def seat(self, seat: str) -> str:
        return f"/s/{self._token(f'seat {seat}')}"

    def team(self, workbook: str) -> str:
        return f"/t/{self._token(f'team {workbook}')}"

    def _token(self, purpose: str, letters: int = _TOKEN_LETTERS) -> str:
        """Every token comes from the one secret, and none gives away another."""
        digest = hmac.digest(self.saved.secret.encode(), purpose.encode(), "sha256")
        return base64.b32encode(digest).decode().lower()[:letters]

    def holds(self, seat: str, phone: str) -> bool:
        return self.holders.get(seat) == _hashed(phone)

    def is_free(self, seat: str) -> bool:
        return seat not in self.holders

    def take(self, seat: str, phone: str) -> None:
        self.holders[seat] = _hashed(phone)
        self.path.with_name(f"{seat}.seat").write_bytes(self.holders[seat])

    def free(self, *seats: str) -> None:
        for seat in self.holders.keys() & set(seats):
            del self.holders[seat]
            self.path.with_name(f"{seat}.seat").unlink(missing_ok=True)


def _hashed(phone: str) -> bytes:
    return hashlib.sha256(phone.encode()).digest()
