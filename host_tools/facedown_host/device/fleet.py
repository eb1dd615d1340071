"""Opening devices, and doing one job on each of a class set at the same time."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from facedown.store.manifest import MANIFEST
from facedown_host.common.errors import UserError
from facedown_host.common.paths import simulator_folder
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.link import Link
from facedown_host.device.ports import SIMULATOR
from facedown_host.device.repl import Repl
from facedown_host.device.storage import Folder

Result = TypeVar("Result")


@dataclass
class Outcome(Generic[Result]):
    port: str
    name: str = ""
    result: Result | None = None  # None if the job failed
    error: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.port})" if self.name else self.port


@contextlib.contextmanager
def open_device(port: str) -> Iterator[Device]:
    """However the block ends, the device is left running."""
    if port == SIMULATOR:
        if not (simulator_folder() / MANIFEST).exists():
            prepare_folder(simulator_folder())
        yield Device(port, Folder(simulator_folder()))
    else:
        with contextlib.closing(Repl(port)) as repl:
            yield Device(port, Link(repl))


def on_each(ports: Sequence[str], job: Callable[[Device], Result]) -> list[Outcome[Result]]:
    """Run `job` on every device, each in a thread. One failure does not stop the others."""

    def attempt(port: str) -> Outcome[Result]:
        outcome: Outcome[Result] = Outcome(port)
        try:
            with open_device(port) as device:
                outcome.name = device.name
                outcome.result = job(device)
                outcome.name = device.name
        except (UserError, OSError) as error:
            outcome.error = str(error)
        return outcome

    if len(ports) == 1:  # in this thread, so that Ctrl-C stops it
        return [attempt(ports[0])]
    with ThreadPoolExecutor(len(ports) or 1) as pool:
        return list(pool.map(attempt, ports))


def report(
    outcomes: Sequence[Outcome[Result]], words: Callable[[Result], str] = str, as_json: bool = False
) -> None:
    """Print a line or a JSON object for each device, then raise UserError if any failed."""
    if as_json:
        rows: list[Any] = [o.result or {"error": o.error} for o in outcomes]
        print(
            json.dumps(
                [
                    {"port": o.port, "name": o.name} | row
                    for o, row in zip(outcomes, rows, strict=True)
                ]
            )
        )
    for outcome in outcomes:
        if outcome.result is not None and not as_json:
            print(f"{outcome.title}: {words(outcome.result)}", flush=True)
    raise_failures(outcomes)


def failures(outcomes: Sequence[Outcome[Result]]) -> list[str]:
    return [f"{outcome.title}: {outcome.error}" for outcome in outcomes if outcome.error]


def raise_failures(outcomes: Sequence[Outcome[Result]]) -> None:
    failed = failures(outcomes)
    if failed and len(outcomes) == 1:
        raise UserError(failed[0])
    if failed:
        print(*failed, sep="\n", file=sys.stderr)
        raise UserError(
            f"{len(failed)} of {len(outcomes)} devices failed. Put that right, and run the "
            "command again with --port for each."
        )
