"""`facedown uf2` for all four Picos, on stand-ins for MicroPython, read back by the UF2 layout."""

import io
import struct
import sys
import urllib.error

import pytest
import truststore

from facedown_host.common.errors import UserError
from facedown_host.device import picos
from support.commands import facedown
from support.device_files import menu_of

RP2040, RP2350, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF57
KINDS = {  # the name in MicroPython's greeting, the chip, and the filesystem's start and blocks
    "pico": ("Pico with RP2040", RP2040, 0x100A0000, 352),
    "pico-w": ("Pico W with RP2040", RP2040, 0x1012C000, 212),
    "pico2": ("Pico2 with RP2350", RP2350, 0x10100000, 768),
    "pico2-w": ("Pico 2 W with RP2350", RP2350, 0x10180000, 640),
}


def block(address, payload, number, total, family):
    header = struct.pack("<6I", 0x2000, address, 256, number, total, family)
    return b"UF2\nWQ]\x9e" + header + payload.ljust(476, b"\0") + b"0o\xb1\n"


def micropython(kind, version="1.27.0"):
    name, family, _, _ = KINDS[kind]
    pages = [b"boot", f"MicroPython v{version}; Raspberry Pi {name}".encode(), b"end"]
    preamble = block(0x10FFFF00, b"\xef" * 256, 0, 2, ABSOLUTE) if family == RP2350 else b""
    return preamble + b"".join(
        block(0x10000000 + 256 * n, page, n, len(pages), family) for n, page in enumerate(pages)
    )


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(picos, "cache_folder", lambda: tmp_path / "cache")


@pytest.mark.parametrize("kind", KINDS)
def test_the_image_is_one_sequence_with_a_filesystem_that_mounts(tmp_path, kind):
    _, family, start, blocks = KINDS[kind]
    given = micropython(kind)
    (tmp_path / "given.uf2").write_bytes(given)
    assert "erases" in facedown("uf2", "--micropython", "given.uf2", "--board", "buttons").stdout
    data = (tmp_path / f"facedown-buttons-{kind}.uf2").read_bytes()
    if family == RP2350:
        assert data[:512] == given[:512]
        data = data[512:]
    found = [data[at : at + 512] for at in range(0, len(data), 512)]
    addresses = [*range(0x10000000, 0x10001000, 256), *range(start, start + blocks * 4096, 256)]
    assert found == [
        block(address, found[n][32:288], n, len(addresses), family)
        for n, address in enumerate(addresses)
    ]
    assert found[2][32:35] == b"end"
    files = picos.filesystem(picos.PICOS[kind], b"".join(b[32:288] for b in found[16:]))
    with files.open("manifest", "rb") as file:
        manifest = file.read()
    assert b'"id": "buttons"' in manifest and "main.py" in files.listdir()
    assert set(files.listdir("games")) == set(menu_of(manifest).values())


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "not made of whole UF2 blocks"),
        (b"x" * 512, "not a UF2 file"),
        (micropython("pico")[:1024], "cut short"),
        (micropython("pico") + micropython("pico2"), "several files joined"),
        (micropython("pico").replace(b"Micro", b"Circu"), "not the official MicroPython"),
        (micropython("pico", "1.19.1"), "1.19 is too old"),
        (micropython("pico-w"), "is for the Pico W, not the Pico"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_image_is_refused(tmp_path, data, complaint):
    (tmp_path / "given.uf2").write_bytes(data)
    with pytest.raises(UserError, match=complaint):
        facedown("uf2", "--micropython", "given.uf2", "--pico", "pico")
    assert not list(tmp_path.glob("facedown*"))


def test_a_download_is_checked_and_kept(monkeypatch):
    def serve(data):
        monkeypatch.setattr(picos.urllib.request, "urlopen", lambda *_, **__: io.BytesIO(data))

    def offline(*_, **__):
        raise urllib.error.URLError("no network")

    serve(micropython("pico"))  # well formed, but not the file with the known hash
    with pytest.raises(UserError, match="the download is not MicroPython"):
        picos.official_image(picos.PICOS["pico"])
    serve(micropython("pico-w"))
    path = picos.official_image(picos.PICOS["pico-w"])
    monkeypatch.setattr(picos.urllib.request, "urlopen", offline)
    assert picos.official_image(picos.PICOS["pico-w"]) == path
    with pytest.raises(UserError, match="no network.*RPI_PICO2-.*--micropython FILE"):
        facedown("uf2", "--pico", "pico2")


def test_a_download_trusts_the_system_s_certificates(monkeypatch):
    def urlopen(_, timeout, context):
        assert isinstance(context, truststore.SSLContext) and context.check_hostname
        return io.BytesIO(micropython("pico-w"))

    monkeypatch.setattr(picos.urllib.request, "urlopen", urlopen)
    assert picos.official_image(picos.PICOS["pico-w"]).is_file()


def test_without_the_filesystem_library_the_other_way_is_named(tmp_path, monkeypatch):
    (tmp_path / "given.uf2").write_bytes(micropython("pico"))
    monkeypatch.setitem(sys.modules, "littlefs", None)
    with pytest.raises(UserError, match="needs littlefs-python.*facedown install"):
        facedown("uf2", "--micropython", "given.uf2")
