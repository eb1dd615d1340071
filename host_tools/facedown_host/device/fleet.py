"""Opening devices, and doing a job on each of a class set at the same time."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from facedown.store.manifest import MANIFEST
from facedown_host.common.errors import UserError
from facedown_host.common.locks import locked
from facedown_host.device.device import Device
from facedown_host.device.install import prepare_folder
from facedown_host.device.link import Link
from facedown_host.device.ports import (
    SIMULATOR,
    attached_picos,
    find_port,
    simulator_storage,
    wait_for,
)
from facedown_host.device.repl import Repl
from facedown_host.device.storage import Folder

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Outcome(Generic[Result]):
    port: str  # as it was asked for
    name: str = ""
    result: Result | None = None  # None if the job failed
    error: str = ""
    serial: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.port})" if self.name else self.port

    @property
    def address(self) -> str:
        """What to give as `--port` to reach this very device later."""
        return self.serial or self.port


class Fleet(contextlib.AbstractContextManager["Fleet"]):
    """Devices that stay connected from their first job until the block ends, and then restart.

    Nothing restarts between jobs, so a port means the same device in all of them.
    """

    def __init__(self, ports: Sequence[str]) -> None:
        self.ports = list(ports)
        self._repls: list[Repl] = []
        self._picos: dict[str, Device] = {}

    def each(
        self, job: Callable[[Device], Result], ports: Sequence[str] | None = None
    ) -> list[Outcome[Result]]:
        """Run `job` on every device, or on these, at once. One failure does not stop the others."""

        def attempt(port: str) -> Outcome[Result]:
            outcome: Outcome[Result] = Outcome(port)
            try:
                with self.device(port) as device:
                    outcome.serial, outcome.name = device.serial, device.name
                    outcome.result = job(device)
                    outcome.name = device.name
            except (UserError, OSError) as error:
                outcome.error = str(error)
            return outcome

        return _at_once(attempt, self.ports if ports is None else ports)

    @contextlib.contextmanager
    def device(self, port: str) -> Iterator[Device]:
        """Open a device for one job. A running simulator's own reads and writes wait meanwhile."""
        if folder := simulator_storage(port):
            with locked(folder):
                if not (folder / MANIFEST).exists():
                    _start_storage(port, folder)
                yield Device(port, Folder(folder))
        else:
            if port not in self._picos:
                self._picos[port] = self._connect(port)
            yield self._picos[port]

    def _connect(self, port: str) -> Device:
        name = find_port(port)
        self._repls.append(repl := Repl(name))
        # Looked up only now, since a port that is open cannot pass to another Pico.
        serial = attached_picos().get(name, "")
        if name != port and serial != port.lower():
            raise UserError("the device moved to another port just now. Try again.")
        return Device(port, Link(repl), serial)

    def __exit__(self, *_: object) -> None:
        _at_once(lambda repl: repl.close(), self._repls)
        # Otherwise the next command could look while only some are back, and miss the rest.
        if restarting := {device.serial for device in self._picos.values()} - {""}:
            wait_for(lambda picos: restarting <= set(picos.values()))


def _start_storage(port: str, folder: Path) -> None:
    if port != SIMULATOR:  # a slip in its name must not fill some other folder
        raise UserError("no simulator keeps its storage in this folder. Check its name.")
    prepare_folder(folder)


def _at_once(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) <= 1:  # in this thread, so that Ctrl-C stops it
        return list(map(work, items))
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


@contextlib.contextmanager
def open_device(port: str) -> Iterator[Device]:
    """Open one device. However the block ends, the device is left running."""
    with Fleet([port]) as fleet, fleet.device(port) as device:
        yield device


def on_each(ports: Sequence[str], job: Callable[[Device], Result]) -> list[Outcome[Result]]:
    """Connect to these devices, do one job on each, and restart them."""
    with Fleet(ports) as fleet:
        return fleet.each(job)


def report(
    outcomes: Sequence[Outcome[Result]], words: Callable[[Result], str] = str, as_json: bool = False
) -> None:
    """Print a line or a JSON object for each device, then raise UserError if any failed."""
    if as_json:
        print(json.dumps([_as_json(outcome) for outcome in outcomes]))
    for outcome in outcomes:
        if outcome.result is not None and not as_json:
            print(f"{outcome.title}: {words(outcome.result)}", flush=True)
    raise_failures(outcomes)


def _as_json(outcome: Outcome[Any]) -> dict[str, Any]:
    about = {"port": outcome.port, "name": outcome.name, "serial": outcome.serial or None}
    return {**about, **(outcome.result or {"error": outcome.error})}


def failures(outcomes: Sequence[Outcome[Result]]) -> list[str]:
    return [f"{outcome.title}: {outcome.error}" for outcome in outcomes if outcome.error]


def raise_failures(outcomes: Sequence[Outcome[Result]]) -> None:
    failed = failures(outcomes)
    if failed and len(outcomes) == 1:
        raise UserError(failed[0])
    if failed:
        print(*failed, sep="\n", file=sys.stderr)
        # Those that restarted may be on other ports by now.
        again = " ".join(f"--port {outcome.address}" for outcome in outcomes if outcome.error)
        raise UserError(
            f"{len(failed)} of {len(outcomes)} devices failed. Put that right, and run the "
            f"command again with {again}"
        )
