"""SSD1306, SSD1309 and SH1106 panels on I2C, sent a page at a time and only where changed."""

from facedown.draw.pane import DARK_FRAME, FRAME_BYTES, ROWS, WIDTH
from facedown.drivers.i2c import open_bus, prepare_wires

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.drivers.interfaces import DisplayWiring, Machine, Time

ADDRESSES = (0x3C, 0x3D)
_CHUNK = 16  # columns compared at once, since Python compares a byte more slowly than it sends one
_ALL_PAGES = 0xFF
_PAGE_ORDER = (7, 0, 1, 2, 3, 4, 5, 6)  # the outer two show who has locked, so they go first
# Clock, 64 rows, no offset or start line, COM pins, pre-charge, VCOM, show RAM, not inverted.
_COMMON_SETUP = b"\x00\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xd9\xf1\xdb\x30\xa4\xa6"
# All are driven by page addressing, the only kind that an SH1106 has. An SSD1306 has a pump too.
_OWN_SETUP = {"ssd1306": b"\x20\x02\x8d\x14", "ssd1309": b"\x20\x02", "sh1106": b""}
# Sent once. Each darkens the panel. Then it stops any scrolling that another program left running,
# or starts an SH1106's converter, which may be switched only in the dark.
_START = {"ssd1306": b"\x00\xae\x2e", "ssd1309": b"\x00\xae\x2e", "sh1106": b"\x00\xae\xad\x8b"}
_CONTRAST = (0x01, 0x20, 0x7F, 0xFF)
OFF, DIM = -1, 0  # in place of a brightness, 1 to 3


class Display:
    """Draw on `frame`, call `changed`, then `send_page` while `pending`.

    What runs for each page has few variables: with more, a call has to search the heap for room.
    """

    def __init__(self, machine: "Machine", time: "Time", wiring: "DisplayWiring") -> None:
        self.machine = machine
        self.time = time
        self.wiring = wiring
        self.driver = wiring["driver"]
        self.rotation = wiring["rotation"]
        self.frame = bytearray(FRAME_BYTES)
        self.pages = [
            memoryview(self.frame)[at : at + WIDTH] for at in range(0, FRAME_BYTES, WIDTH)
        ]
        self.sent = [bytearray(WIDTH) for _ in range(ROWS)]
        self.pending = 0  # a bit for each page that may differ from the panel's
        self.unknown = _ALL_PAGES  # a bit for each page that must be sent whole
        self.address = 0  # it stays 0 for as long as the panel does not answer
        self.light = 2
        self.lit = False
        self.failed_unlit = False  # it answered, but took no whole frame
        self.setup = b""
        self.packet = memoryview(bytearray(b"\x80\x00\x80\x00\x80\x00\x40" + bytes(WIDTH)))

    def connect(self) -> bool:
        """Look for the panel. It stays dark until it has been drawn: its RAM starts as noise."""
        self.address, self.lit = 0, False
        self._prepare_setup()
        if not prepare_wires(self.machine, self.time, self.wiring):
            return False
        # Some panels fail on the Pico's own I2C, at once or on a whole page, and work on SoftI2C.
        own = self.wiring["bus"]
        for bus in ("soft",) if own == "soft" or self.failed_unlit else (own, "soft"):
            self.bus = open_bus(self.machine, self.wiring, bus)
            for address in ADDRESSES:
                self.address = address
                if self._send(_START[self.driver]) and self._send(self.setup):
                    self.changed(whole=True)
                    return True
        return False

    def change_driver(self, driver: str) -> None:
        """An SSD1306's charge pump is stopped first, or a wrong driver would seem to work."""
        if self.address and self.driver == "ssd1306":
            self._send(b"\x00\xae\x8d\x10")
        self.driver = driver
        self.connect()

    def set_light(self, light: int) -> None:
        if light != self.light:
            self.light = light
            self._prepare_setup()
            self.refresh()

    def refresh(self) -> None:
        """Send the set-up again, which fails if the panel is gone and restarts it if it is back."""
        if self.address:
            self._send(self.setup)

    def clear(self, whole: bool = False) -> None:
        """Taking a secret away must take the same time too, but a dark frame holds none."""
        if self.frame != DARK_FRAME:
            self.frame[:] = DARK_FRAME
            self.changed(whole)

    def changed(self, whole: bool = False) -> None:
        """`whole` sends every page, so that the time taken says nothing about a secret."""
        if whole:
            self.unknown = _ALL_PAGES
        if self.address:
            self.pending = _ALL_PAGES

    def send_page(self) -> None:
        """Send the next page that differs. One takes 3 ms at 400 kHz."""
        for page in _PAGE_ORDER:
            if self.pending >> page & 1 and self._send_changes(page):
                break
        if not self.pending and not self.lit and self.address:
            self.lit = True
            self._prepare_setup()
            self.refresh()

    def _send_changes(self, page: int) -> bool:
        """Gives whether there were any."""
        self.pending ^= 1 << page
        new, old = self.pages[page], self.sent[page]
        if self.unknown >> page & 1:
            self.unknown ^= 1 << page
            self._send_columns(page, 0, WIDTH)
        elif new != old:
            self._send_columns(page, _start_of_changes(new, old), _end_of_changes(new, old))
        else:
            return False
        old[:] = new
        return True

    def _send_columns(self, page: int, start: int, end: int) -> None:
        packet = self._packet_for(page, start)[: 7 + end - start]
        packet[7:] = self.pages[page][start:end]
        if not self._send(packet):
            self.failed_unlit = not self.lit

    def repeat_page(self, page: int) -> None:
        """A panel that lost power for an instant has noise in its RAM, and cannot say so."""
        if self.address and not self.pending:
            packet, sent = self._packet_for(page, 0), self.sent[page]
            for x in range(WIDTH):  # a slice would allocate
                packet[7 + x] = sent[x]
            self._send(packet)

    def _packet_for(self, page: int, start: int) -> memoryview:
        """The page and column commands go in the same transfer as the data."""
        # An SH1106 has 132 columns, of which the glass shows the middle 128.
        column = start + 2 if self.driver == "sh1106" else start
        packet = self.packet
        packet[1], packet[3], packet[5] = 0xB0 | page, column & 15, 0x10 | column >> 4
        return packet

    def _prepare_setup(self) -> None:
        facing = b"\xa0\xc0" if self.rotation else b"\xa1\xc8"
        # Contrast 0 is still lit, so blanking switches the panel off.
        power = 0xAF if self.lit and self.light != OFF else 0xAE
        light = bytes((0x81, _CONTRAST[max(self.light, DIM)], power))
        self.setup = _COMMON_SETUP + _OWN_SETUP[self.driver] + facing + light

    def _send(self, data: "bytes | memoryview") -> bool:
        try:  # A refused address raises. Refused data shows only in the count.
            if self.bus.writeto(self.address, data) == len(data):
                return True
        except OSError:
            pass
        self.address = self.pending = 0
        return False


def _start_of_changes(new: memoryview, old: bytearray) -> int:
    start = 0
    while new[start : start + _CHUNK] == old[start : start + _CHUNK]:
        start += _CHUNK
    return start


def _end_of_changes(new: memoryview, old: bytearray) -> int:
    end = WIDTH
    while new[end - _CHUNK : end] == old[end - _CHUNK : end]:
        end -= _CHUNK
    return end
