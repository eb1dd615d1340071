"""The manifest's checksums."""

import json
import zlib

import pytest

from facedown.store.manifest import Manifest, read_manifest

HEADER = {"format": 3, "firmware": "fw-0123abcd", "board": {"id": "keypad", "piezo": 15}}
LINES = ["0a1b2c3d\thunt\t\tuser\tJagd für zwei", "4e5f6a7b\tfake\tdull\tuser\tDull"]
WHOLE = Manifest(HEADER, LINES).encode()
MENU_AT = WHOLE.index(b"\n")


def test_the_first_line_is_plain_json_with_two_crc_32s():
    """Every version of main.py reads that line to find the firmware."""
    rest = WHOLE[WHOLE.index(b'"format"') : MENU_AT]
    sums = f"{zlib.crc32(rest):08x} {zlib.crc32(WHOLE[MENU_AT:]):08x}"
    assert json.loads(WHOLE[:MENU_AT]) == HEADER | {"checksum": sums}
    manifest = read_manifest(WHOLE)
    assert (manifest.header, manifest.lines, manifest.intact) == (HEADER, LINES, True)


def test_no_flipped_bit_goes_unnoticed_and_one_in_the_menu_spares_the_board():
    for at in range(len(WHOLE)):
        for bit in range(8):
            damaged = WHOLE[:at] + bytes([WHOLE[at] ^ 1 << bit]) + WHOLE[at + 1 :]
            try:
                manifest = read_manifest(damaged)
            except ValueError:
                assert at <= MENU_AT
            else:
                assert not manifest.intact and manifest.header == HEADER


@pytest.mark.parametrize("end", [WHOLE.rindex(b"4e5f"), len(WHOLE) - 3, MENU_AT + 1])
def test_a_menu_that_is_cut_short_is_noticed(end):
    assert not read_manifest(WHOLE[:end]).intact
