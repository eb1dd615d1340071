"""One play as bytes. docs/formats.md has the layout."""

import binascii
import struct

from facedown.rules.state import CHANCE, NOBODY, Report, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from facedown.rules.state import Move

MARKER = b"\xf1"  # F for Facedown, 1 for the format
UNFINISHED, FINISHED, QUIT, VOID = 0, 1, 2, 3
# Each player's answer to "Have you played this game before?"
NOT_ASKED, FIRST_TIME, PLAYED_BEFORE = 0, 1, 2
UNNAMED_STUDY = "00000000"  # older firmware recorded only that there was one
_IN_STUDY, _NAMES_STUDY, _IN_MATCH, _SIDES_CHANGED = 64, 128, 256, 512  # flags
_THINK_UNIT_MS = 10
_CHUNK_BYTES = 200


class Misfit(ValueError):
    """A whole record whose events the game's rules do not allow."""


class Record:
    status = UNFINISHED
    study = ""  # its id, of 8 hex digits
    match = 0  # the serial of its match's first play
    sides_changed = False  # whether B has the game's first role
    answers = (NOT_ASKED, NOT_ASKED)
    bots = ("", "")  # the bot's name, in a seat that no person has

    def __init__(self, log: str, serial: int, pair: int, edition: str) -> None:
        self.log = log  # 8 random hex digits; a wiped device draws new ones
        self.serial = serial  # from 1 in each log. A gap is a play that was not kept.
        self.pair = pair  # the serial of these two players' first play
        self.edition = edition
        # Its events, in chunks. Late in a long play, a small heap has no gap that takes them all.
        self.chunks: list[bytes] = []

    def follow(self, last: "Record") -> None:
        """Take over what still holds when the same two play on."""
        self.bots, self.answers = last.bots, last.answers
        self.study, self.match = last.study, last.match
        self.sides_changed = last.sides_changed

    def opening(self, start: State) -> State:
        """The position that this play began from, given its game's."""
        return start.with_sides_changed() if self.sides_changed else start

    @property
    def events(self) -> bytes:
        return self.chunks[0] if len(self.chunks) == 1 else b"".join(self.chunks)

    @events.setter
    def events(self, data: bytes) -> None:
        self.chunks = [data] if data else []

    def add(self, state: State, move: "Move", think_ms: "tuple[int, ...]", report: Report) -> None:
        """`think_ms` has one time for each seat that moved."""
        if state.actor == CHANCE:
            numbers = [at for at, (draw, _) in enumerate(state.chance_outcomes()) if draw == move]
        else:
            numbers = [state.legal_actions(s).index(part) for s, part in zip(state.movers(), move)]
            numbers += [(ms + _THINK_UNIT_MS // 2) // _THINK_UNIT_MS for ms in think_ms]
        numbers[0] *= 2
        if any(report.paid):
            numbers[0] += 1
            numbers += [2 * pay if pay >= 0 else -2 * pay - 1 for pay in report.paid]
        has_room = self.chunks and len(self.chunks[-1]) < _CHUNK_BYTES
        self.chunks.append((self.chunks.pop() if has_room else b"") + _encode_numbers(numbers))

    def replay(
        self, state: State, progress: "Callable[[int, int], None] | None" = None
    ) -> "Iterator[tuple[State, Move, tuple[int, ...], Report, State]]":
        """From the first position: (before, move, think_ms, report, after) for each event.

        Raises Misfit if the events do not fit the rules, or the payouts differ.
        """
        reader = _Reader(self.events)
        while reader.more():
            if progress:
                progress(reader.at, len(reader.data))
            if state.actor == NOBODY:
                raise Misfit("events after the end")
            first, was_paid = divmod(reader.number(), 2)
            seats = state.movers()
            places = [first] + [reader.number() for _ in seats[1:]]
            think_ms = tuple([reader.number() * _THINK_UNIT_MS for _ in seats])
            paid = (reader.signed(), reader.signed()) if was_paid else (0, 0)
            try:
                move = tuple([state.legal_actions(s)[place] for s, place in zip(seats, places)])
                move = move or state.chance_outcomes()[first][0]
            except IndexError:
                raise Misfit("a move that the game does not have")
            after, report = state.apply(move)
            if report.paid != paid:
                raise Misfit("payouts that the rules do not give")
            yield state, move, think_ms, report, after
            state = after

    def encode(self, status: "int | None" = None) -> bytes:
        """With `status`, as it would be if it had that one."""
        return b"".join(self.parts(status))

    def parts(self, status: "int | None" = None) -> "list[bytes]":
        """The same bytes, in pieces. The last is the checksum."""
        flags = self.status if status is None else status
        flags |= self.answers[0] << 2 | self.answers[1] << 4
        flags |= _SIDES_CHANGED * self.sides_changed
        extras = b""
        if self.study:
            flags |= _IN_STUDY
            if self.study != UNNAMED_STUDY:
                flags |= _NAMES_STUDY
                extras = binascii.unhexlify(self.study)
        if self.match:
            flags |= _IN_MATCH
            extras += _encode_numbers([self.serial - self.match])
        bots = "\t".join(self.bots).encode() if any(self.bots) else b""
        head = binascii.unhexlify(self.log + self.edition)
        head += _encode_numbers([self.serial, self.serial - self.pair, flags, len(bots)])
        head += extras + bots
        head = MARKER + struct.pack("<H", len(head) + sum(map(len, self.chunks))) + head
        checksum = binascii.crc32(head)
        for chunk in self.chunks:
            checksum = binascii.crc32(chunk, checksum)
        return [head] + self.chunks + [struct.pack("<I", checksum)]


def read_records(data: bytes) -> "tuple[list[Record], list[tuple[int, int]]]":
    """The whole records in `data`, and the (start, end) of each damaged stretch between them."""
    records = []
    damaged: list[tuple[int, int]] = []
    at = 0
    while at < len(data):
        try:
            end = _checked_end(data, at)
            records.append(_decode(data[at + 3 : end - 4]))
        except ValueError:
            end = data.find(MARKER, at + 1)
            end = len(data) if end < 0 else end
            joined = damaged and damaged[-1][1] == at
            damaged.append((damaged.pop()[0] if joined else at, end))
        at = end
    return records, damaged


def _checked_end(data: bytes, at: int) -> int:
    """Where the record that starts here ends. Raises ValueError if there is no whole one."""
    if data[at : at + 1] != MARKER or at + 3 > len(data):
        raise ValueError("no record starts here")
    end: int = at + 3 + struct.unpack_from("<H", data, at + 1)[0]
    if data[end : end + 4] != struct.pack("<I", binascii.crc32(data[at:end])):
        raise ValueError("its checksum is wrong")
    return end + 4


def _decode(body: bytes) -> Record:
    names = binascii.hexlify(body[:8]).decode()
    reader = _Reader(body[8:])
    serial, since_pair, flags, size = (reader.number() for _ in range(4))
    record = Record(names[:8], serial, serial - since_pair, names[8:])
    record.status, record.sides_changed = flags & 3, bool(flags & _SIDES_CHANGED)
    if flags & _NAMES_STUDY:
        reader.at += 4
        record.study = binascii.hexlify(reader.data[reader.at - 4 : reader.at]).decode()
    elif flags & _IN_STUDY:
        record.study = UNNAMED_STUDY
    if flags & _IN_MATCH:
        record.match = serial - reader.number()
    record.answers = (flags >> 2 & 3, flags >> 4 & 3)
    rest = reader.data[reader.at :]
    if size:
        first, second = rest[:size].decode().split("\t")
        record.bots = (first, second)
    record.events = rest[size:]
    return record


def _encode_numbers(numbers: "list[int]") -> bytes:
    """Seven bits a byte, low bits first; the top bit says that more follow."""
    packed = bytearray()
    for number in numbers:
        while number > 127:
            packed.append(number & 127 | 128)
            number >>= 7
        packed.append(number)
    return bytes(packed)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def more(self) -> bool:
        return self.at < len(self.data)

    def number(self) -> int:
        number = shift = 0
        while self.more():
            byte = self.data[self.at]
            self.at += 1
            number |= (byte & 127) << shift
            if byte < 128:
                return number
            shift += 7
        raise Misfit("an event is cut short")

    def signed(self) -> int:
        number = self.number()
        return -(number + 1) // 2 if number & 1 else number // 2
