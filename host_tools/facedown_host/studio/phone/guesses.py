"""A limit on wrong codes, so that nobody gets in, or becomes somebody else, by guessing."""

import contextlib
from collections.abc import Iterator

from facedown_host.common.errors import UserError
from facedown_host.studio.guard import Allowance, Allowances


class Guesses:
    """One phone may try 10 and then 2 a minute, and all phones together 30."""

    def __init__(self) -> None:
        self.by_phone, self.by_all = Allowances(2 / 60, 10), Allowance(30 / 60, 200)

    @contextlib.contextmanager
    def attempt(self, client: str) -> Iterator[None]:
        """A UserError from within is a wrong guess. Past the limit, a right one is refused too."""
        allowances = self.by_phone.of(client), self.by_all
        if not all(allowance.has_one() for allowance in allowances):
            raise UserError("That was too many wrong codes. Wait a minute, and try again.")
        try:
            yield
        except UserError:
            for allowance in allowances:
                allowance.spend()
            raise
