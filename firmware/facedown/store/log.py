"""Plays that are over, packed into segments of one flash block: `log/00001` and on."""

from facedown.store.files import BLOCK, Files

LOG = "log"
_SEGMENT = LOG + "/%05d"
_SHORT_RECORD = 100
# A second firmware and manifest, beside a long play in progress.
# benchmarks/capacity.py measures it, and a test fails if the firmware outgrows it.
UPGRADE_BLOCKS = 39
# The log leaves this much free. Games may take the difference, so a full log stops no lesson.
RESERVED_BLOCKS = UPGRADE_BLOCKS + 4
# With this few blocks left for the log, the device warns.
WARNING_BLOCKS = 4


def spare_blocks(files: Files) -> int:
    """How many more segments the log may start. At 0 it is full."""
    return max(0, files.free_blocks() - RESERVED_BLOCKS)


def is_full(files: Files) -> bool:
    """Whether even a short play would not be kept."""
    number, size = _last_segment(files)
    return not spare_blocks(files) and (not number or size + _SHORT_RECORD > BLOCK)


def append_record(files: Files, *parts: bytes) -> bool:
    """False if the log is full. Repeating it after a power cut does not double the record."""
    number, size = _last_segment(files)
    if files.read(_SEGMENT % number, len(parts[-1])) == parts[-1]:  # which has the checksum
        return True
    if not number or (size and size + sum(map(len, parts)) > BLOCK):
        if not spare_blocks(files):
            return False
        files.make_folder(LOG)
        number += 1
    files.append(_SEGMENT % number, *parts)
    return True


def amend_last_record(files: Files, old: bytes, new: bytes) -> None:
    """For a play that is voided at its last reveal, when it is in the log already."""
    name = _SEGMENT % _last_segment(files)[0]
    if files.read(name, len(old)) == old:
        files.replace_end(name, new)  # only a flag differs, so they are the same length


def _last_segment(files: Files) -> "tuple[int, int]":
    """Its number and size. Reading it all would need a block of memory in one piece."""
    number = max([int(name) for name in files.names(LOG) if name.isdigit()] + [0])
    return number, files.size(_SEGMENT % number) if number else 0
