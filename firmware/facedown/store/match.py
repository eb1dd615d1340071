"""The `match` file: the match in progress, and the records of those before it.

They share a file so that one write ends a match and counts it, and no power cut counts it twice.
"""

import binascii
import json

from facedown.store.files import DONE, MATCH, OPEN, Files

GAMES = 5
TIE = 2  # in place of a winning seat
_FORMAT = 1


class Match:
    def __init__(self, files: Files, bots: "list[str]") -> None:
        self.files = files
        self.bots = bots  # by seat
        self.winners: list[int] = []  # of each game that is over
        self.games: list[list[str]] = []  # the id, kind and title of each that has been drawn
        self.edition = ""  # of the game under way
        self.halves: list[list[int]] = []  # the scores of its finished plays
        self.log, self.first_serial = "", 0  # of the match's first play
        self.serial = 0  # of the play under way
        # By a bot's name: matches won by its opponent, and played. By "": won by A, and by B.
        self.records: dict[str, list[int]] = {}

    def won(self, seat: int) -> int:
        return self.winners.count(seat)

    def leader(self) -> int:
        lead = self.won(0) - self.won(1)
        return TIE if not lead else 0 if lead > 0 else 1

    def is_decided(self) -> bool:
        return len(self.winners) >= GAMES and self.leader() != TIE

    def add_to_records(self) -> None:
        bot, winner = "".join(self.bots), self.leader()
        first, second = self.records.get(bot, (0, 0))
        if bot:
            self.records[bot] = [first + (winner == self.bots.index("")), second + 1]
        else:
            self.records[bot] = [first + (winner == 0), second + (winner == 1)]

    def save(self, is_over: bool = False) -> None:
        fields = {
            "format": _FORMAT,
            "bots": self.bots,
            "games": self.games,
            "winners": self.winners,
            "edition": self.edition,
            "halves": self.halves,
            "plays": [self.log, self.first_serial, self.serial],
            "records": self.records,
        }
        data = json.dumps(fields).encode()
        self.files.write(MATCH, DONE if is_over else OPEN, _checksum(data), data)


def read_match(files: Files) -> "Match | None":
    """The current or last match. None if there is none, or it is damaged or newer."""
    data = files.read(MATCH)
    fields = json.loads(data[9:]) if data[9:] and data[1:9] == _checksum(data[9:]) else {}
    if fields.get("format") != _FORMAT:
        return None
    match = Match(files, fields["bots"])
    match.games, match.winners = fields["games"], fields["winners"]
    match.edition, match.halves = fields["edition"], fields["halves"]
    match.log, match.first_serial, match.serial = fields["plays"]
    match.records = fields["records"]
    return match


def _checksum(data: bytes) -> bytes:
    return ("%08x" % binascii.crc32(data)).encode()
