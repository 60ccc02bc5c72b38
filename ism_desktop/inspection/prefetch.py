"""Read pictures a little ahead of the network, with bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_THREADS = min(os.cpu_count() or 1, 4)


def prefetched(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on a few threads, in order."""
    pool = ThreadPoolExecutor(_THREADS, "read")
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > _THREADS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
