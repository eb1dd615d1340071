"""Files to put on a device and to read off it, whether it is emulated or a folder."""

from facedown.store.manifest import read_manifest
from facedown.store.record import FINISHED, Record
from facedown_host.device.device import entry_id


def write_table(folder, prize=4, name="hunt", choices=("stag", "hare")):
    """A one-round game in which both players' first choices pay A `prize` and B one more."""
    rows = {choice: [[0, 0]] * len(choices) for choice in choices}
    rows[choices[0]] = [[prize, prize + 1], *rows[choices[0]][1:]]
    grid = "\n".join(f"{choice} = {row}" for choice, row in rows.items())
    path = folder / f"{name}.toml"
    path.write_text(f"format = 1\nrounds = 1\nchoices = {list(choices)}\n[grid]\n{grid}\n")
    return path


def menu_of(manifest):
    """Each line's edition by its id, in order."""
    return {entry_id(entry): entry.edition for entry in read_manifest(manifest).entries()}


def record_citing(edition, serial=1):
    record = Record("0badcafe", serial, serial, edition)
    record.status = FINISHED
    return record.encode()
