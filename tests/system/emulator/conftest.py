import contextlib

import pytest

from facedown_testing.emulator.parts import Unavailable, gather
from facedown_testing.emulator.pico import EmulatedPico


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
