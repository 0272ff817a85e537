"""Counts the bytes that wait in a worker for the network."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MODEST_BYTES = 1024 * 1024  # a phone that fetches a few bundles or pictures at once


class NoRoom(Exception):
    pass


class Budget:
    """Keeps a few senders from shutting the others out. For one thread only.

    No address gets more than half, and the last `reserved` bytes are for those that hold little.
    """

    def __init__(self, total: int, reserved: int = 0) -> None:
        self._free = total
        self._share = total // 2
        self._reserved = reserved
        self._held: Counter[str] = Counter()

    @contextmanager
    def account(self, address: str) -> Iterator[Callable[[int], None]]:
        """Gives a function that takes bytes or raises NoRoom. All that it took is free again afterwards."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            holding = self._held[address] + size
            room = self._free if holding <= MODEST_BYTES else self._free - self._reserved
            if size > room or holding > self._share:
                raise NoRoom
            self._free -= size
            self._held[address] += size
            taken += size

        try:
            yield take
        finally:
            self._free += taken
            self._held[address] -= taken
            if not self._held[address]:
                del self._held[address]
