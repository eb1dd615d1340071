import contextlib

import pytest

from support.emulator import EmulatedPico
from support.emulator_setup import Unavailable, gather


@pytest.fixture(scope="session", autouse=True)
def emulator_parts():
    try:
        return gather()
    except Unavailable as reason:
        pytest.skip(f"The tests on the emulated Pico were not run: {reason}")


@pytest.fixture
def plug_in():
    """Makes emulated Picos that last until the end of the test."""
    with contextlib.ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(EmulatedPico(*args, **options))
