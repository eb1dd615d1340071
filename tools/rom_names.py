"""Lists the identifiers that every MicroPython image for the Pico already holds in flash.

It needs the three images that the emulator's tests use. See compiler/shrink.py for the purpose.
"""

import keyword
import struct
import textwrap

from facedown_host.compiler.shrink import ROM_NAMES
from facedown_testing.emulator.parts import OLDEST_IMAGE, PICO_W_IMAGE, cached_image, gather
from facedown_testing.emulator.pico import FLASH_START, flash_image


def interned_strings(flash):
    """A pool of them is six words, the fourth being their count, and then a pointer to each."""
    words = struct.unpack(f"<{len(flash) // 4}I", flash)
    in_flash = range(FLASH_START, FLASH_START + len(flash))
    for at, count in enumerate(words[3:]):
        if 100 < count < 5000 and all(word in in_flash for word in words[at + 4 : at + 6 + count]):
            for place, pointer in enumerate(words[at + 6 : at + 6 + count]):
                start, length = pointer - FLASH_START, flash[words[at + 5] - FLASH_START + place]
                if flash.find(0, start) == start + length:
                    yield flash[start : start + length].decode("latin-1")


def main():
    images = gather().micropython, cached_image(PICO_W_IMAGE), cached_image(OLDEST_IMAGE)
    common = set.intersection(*(set(interned_strings(flash_image(image))) for image in images))
    names = sorted(name for name in common if name.isidentifier() and not keyword.iskeyword(name))
    ROM_NAMES.write_text(textwrap.fill(" ".join(names), 100) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
