"""The few threads in which a worker runs Django."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")
Job = tuple[Callable[..., Any], tuple[Any, ...], asyncio.Future[Any]]


class Threads:
    """Addresses take turns, so a flood from one delays only that one.

    Not a ThreadPoolExecutor, whose futures would add half to the cost of a lookup.
    """

    def __init__(self, count: int) -> None:
        self._waiting: dict[str, deque[Job]] = {}  # by address; it is the first one's turn
        self._lock = threading.Lock()
        self._tickets: SimpleQueue[None] = SimpleQueue()  # one for each job
        for _ in range(count):
            threading.Thread(target=self._work, name="request", daemon=True).start()

    def run(self, address: str, job: Callable[..., Result], *arguments: Any) -> asyncio.Future[Result]:
        outcome: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        with self._lock:
            self._waiting.setdefault(address, deque()).append((job, arguments, outcome))
        self._tickets.put(None)
        return outcome

    def _work(self) -> None:
        while True:
            self._run_next()

    def _next_job(self) -> Job:
        self._tickets.get()
        with self._lock:
            address = next(iter(self._waiting))
            jobs = self._waiting.pop(address)
            if len(jobs) > 1:
                self._waiting[address] = jobs
            return jobs.popleft()

    def _run_next(self) -> None:
        job, arguments, outcome = self._next_job()
        loop = outcome.get_loop()
        try:
            result = job(*arguments)
        except BaseException as error:  # even SystemExit must not cost the worker a thread
            # Granian's log leaves out an error's cause.
            failure = RuntimeError(f"The application gave no reply: {error!r}")
            failure.__cause__ = error
            loop.call_soon_threadsafe(outcome.set_exception, failure)
        else:
            loop.call_soon_threadsafe(outcome.set_result, result)
