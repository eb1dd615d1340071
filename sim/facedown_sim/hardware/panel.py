"""An OLED controller and its glass, known only through the bytes on the I2C bus."""

WIDTH, PAGES = 128, 8
_SHARED_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0x8D: 1, 0xA3: 2}
_HORIZONTAL, _VERTICAL, _BY_PAGE = 0, 1, 2
MIRRORED = bytes(sum((n >> bit & 1) << (7 - bit) for bit in range(8)) for n in range(256))


class Panel:
    """`driver` is the chip: ssd1306, ssd1309 or sh1106. Some modules bring out its reset pin."""

    def __init__(self, driver: str = "ssd1306", reset_pin: "int | None" = None) -> None:
        self.driver, self.reset_pin = driver, reset_pin
        # Some modules take only this many bytes at once from the Pico's I2C, and any from SoftI2C.
        self.hardware_limit = 1 << 16
        self.misuses = 0  # commands sent when the datasheet forbids them
        self.columns = 132 if driver == "sh1106" else WIDTH
        self.arguments = dict(_SHARED_ARGUMENTS)
        if driver != "sh1106":
            self.arguments.update(_SSD_ARGUMENTS)
        self.power_on()

    def power_on(self) -> None:
        size = self.columns * PAGES
        self.ram = bytearray((at * at * 31 + at * 89 >> 3) & 255 for at in range(size))  # noise
        self.on = self.inverted = self.all_lit = self.remapped = self.bottom_up = False
        self.powered = self.driver != "ssd1306"  # which needs its charge pump switched on
        self.needs_reset = self.reset_pin is not None  # it is deaf until that pin has been pulsed
        self.holds_sda_for = 0  # this many clock pulses, as after a transfer cut in mid-byte
        self.scrolling = False
        self.contrast = 0x7F
        self.start_line = self.offset = self.page = self.column = 0
        self.mode = _BY_PAGE
        self.column_range, self.page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self.command: list[int] = []  # its arguments may come in later transactions

    def write(self, data: bytes) -> None:
        """One transaction, without its address byte."""
        at = 0
        while at < len(data):
            control = data[at]
            end = at + 2 if control & 0x80 else len(data)
            if control & 0x40:
                self._store(data[at + 1 : end])
            else:
                for byte in data[at + 1 : end]:
                    self._take_command(byte)
            at = end

    def frame(self) -> bytes:
        """What the glass shows: 8 pages of 128 columns, bit 0 on top."""
        if not (self.on and self.powered):
            return bytes(WIDTH * PAGES)
        if self.all_lit:
            return b"\xff" * (WIDTH * PAGES)
        margin = (self.columns - WIDTH) // 2
        pages = [
            self.ram[at + margin : at + margin + WIDTH]
            for at in range(0, len(self.ram), self.columns)
        ]
        if (self.start_line + self.offset) % 64:
            pages = _moved_up(pages, (self.start_line + self.offset) % 64)
        if self.scrolling:  # caught at some moment of it
            pages = [page[40:] + page[:40] for page in pages]
        # Modules mount the glass so that A1 and C8 give an upright picture.
        if not self.bottom_up:
            pages = [bytearray(MIRRORED[byte] for byte in page) for page in reversed(pages)]
        frame = b"".join([bytes(page) for page in pages])
        return bytes(byte ^ 255 for byte in frame) if self.inverted else frame

    def _store(self, data: bytes) -> None:
        if self.mode == _BY_PAGE and self.remapped and self.column + len(data) < self.columns + 1:
            at = self.page * self.columns + self.column
            self.ram[at : at + len(data)] = data
            self.column = (self.column + len(data)) % self.columns
            return
        for byte in data:
            column = self.column % self.columns
            # The remap acts on writes, and leaves what is stored alone.
            seen_at = column if self.remapped else self.columns - 1 - column
            self.ram[self.page * self.columns + seen_at] = byte
            self._advance()

    def _advance(self) -> None:
        if self.mode == _BY_PAGE:
            self.column = (self.column + 1) % self.columns
            return
        column_wraps = self.column >= self.column_range[1]
        page_wraps = self.page >= self.page_range[1]
        if self.mode == _HORIZONTAL or page_wraps:
            self.column = self.column_range[0] if column_wraps else self.column + 1
        if self.mode == _VERTICAL or column_wraps:
            self.page = self.page_range[0] if page_wraps else self.page + 1

    def _take_command(self, byte: int) -> None:
        self.command.append(byte)
        code, values = self.command[0], self.command[1:]
        if len(values) < self.arguments.get(code, 0):
            return
        self.command = []
        if values:
            self._set(code, values)
        elif code < 0x10:
            self.column = self.column & 0xF0 | code
        elif code < 0x20:
            self.column = self.column & 0x0F | (code & 15) << 4
        elif code in (0x2E, 0x2F) and self.driver != "sh1106":
            self.scrolling = bool(code & 1)
        elif 0x40 <= code < 0x80:
            self.start_line = code & 63
        elif 0xB0 <= code < 0xB8:
            self.page = code & 7
        elif code & 0xF0 == 0xC0:
            self.bottom_up = bool(code & 8)
        elif code & 0xFE in (0xA0, 0xA4, 0xA6, 0xAE):
            name = {0xA0: "remapped", 0xA4: "all_lit", 0xA6: "inverted", 0xAE: "on"}[code & 0xFE]
            setattr(self, name, bool(code & 1))

    def _set(self, code: int, values: "list[int]") -> None:
        if code == 0x20:
            self.mode = min(values[0] & 3, _BY_PAGE)
        elif code == 0x21:
            self.column_range = (values[0] & 127, values[1] & 127)
            self.column = self.column_range[0]
        elif code == 0x22:
            self.page_range = (values[0] & 7, values[1] & 7)
            self.page = self.page_range[0]
        elif code == 0x81:
            self.contrast = values[0]
        elif code == 0xD3:
            self.offset = values[0] & 63
        elif code == 0x8D and self.driver == "ssd1306":
            self.powered = bool(values[0] & 4)
        elif code == 0xAD and self.driver == "sh1106":
            self.powered = bool(values[0] & 1)
            self.misuses += self.on  # its converter may be switched only while it is dark


def _moved_up(pages: "list[bytearray]", lines: int) -> "list[bytearray]":
    moved = [bytearray(WIDTH) for _ in pages]
    for x in range(WIDTH):
        column = int.from_bytes(bytes(page[x] for page in pages), "little")
        column = column >> lines | column << (64 - lines)
        for place, page in enumerate(moved):
            page[x] = column >> 8 * place & 255
    return moved
