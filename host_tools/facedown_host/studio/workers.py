"""Slow work, in other processes. In a thread it would share one interpreter with the phones."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.queues import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from facedown_host.common.errors import UserError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_PROCESSES = 2
_MOST_WAITING = 6
_NICENESS = 5  # on a busy computer, a tap comes first
_news: "SimpleQueue[Any] | None" = None  # in a worker, its way of reaching the studio


def send_news(news: object) -> None:
    """From a job that is under way. `Workers.news` hands it over."""
    if _news:
        _news.put(news)


def _start_worker(news: "SimpleQueue[Any]") -> None:
    global _news
    _news = news
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the studio stops its workers itself
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_studio, daemon=True).start()


def _end_with_the_studio() -> None:
    """Even if that was killed. Every job changes files whole or not at all."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    def __init__(self, processes: int = _PROCESSES) -> None:
        self.processes = processes
        self.context = multiprocessing.get_context("spawn")
        self.queue = self.context.SimpleQueue()
        self.pool = self._new_pool()
        self.kept: dict[Hashable, tuple[object, asyncio.Future[Any]]] = {}
        self.turn = asyncio.Lock()
        self.waiting: Counter[Hashable] = Counter()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.processes, self.context, _start_worker, (self.queue,))

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        pool = self.pool
        try:
            return await asyncio.wrap_future(pool.submit(job, *args, **kwargs))
        except BrokenProcessPool:
            if pool is self.pool:
                self.pool = self._new_pool()
            raise UserError("The studio's worker process stopped. Try that again.") from None

    async def in_turn(self, owner: Hashable, job: Callable[..., Result], *args: object) -> Result:
        """These jobs run one at a time, and no owner may have more than a few waiting."""
        if self.waiting[owner] >= _MOST_WAITING:
            raise UserError("The studio is busy with this team's other requests. Try again.")
        self.waiting[owner] += 1
        try:
            async with self.turn:
                return await self.run(job, *args)
        finally:
            self.waiting[owner] -= 1

    async def cached(self, stamp: object, job: Callable[..., Result], *args: Hashable) -> Result:
        """The job runs again only once `stamp` has changed, however many pages ask for it."""
        key = (job, *args)
        if key not in self.kept or self.kept[key][0] != stamp:
            self.kept[key] = stamp, asyncio.ensure_future(self.run(job, *args))
        try:
            result: Result = await asyncio.shield(self.kept[key][1])
        except Exception:
            self.kept.pop(key, None)
            raise
        return result

    def news(self) -> Iterator[Any]:
        while not self.queue.empty():
            yield self.queue.get()

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)
