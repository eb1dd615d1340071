"""The simulated board: its hardware, its window and its key scripts."""


class SimulatorError(Exception):
    """Something the user can put right. The message names the cause and the next step."""
