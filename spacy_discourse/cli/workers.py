"""Run a function on a stream of jobs: here, in local processes, or on a Dask cluster."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

# How often in a row the local workers may die with no job finished.
MAX_RESTARTS = 3
CONNECT_SECONDS = 10

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_jobs(
    function: Callable[[Job], Result], jobs: Iterable[Job], workers: int, scheduler: str | None
) -> Iterator[tuple[Job, Result]]:
    """Each job once, in any order. Only a few are read ahead."""
    if scheduler:
        yield from _on_cluster(function, iter(jobs), scheduler)
    elif workers > 1:
        yield from _in_processes(function, iter(jobs), workers)
    else:
        yield from ((job, function(job)) for job in jobs)


def _in_processes(
    function: Callable[[Job], Result], jobs: Iterator[Job], workers: int
) -> Iterator[tuple[Job, Result]]:
    unfinished: list[Job] = []
    deaths = 0
    while deaths <= MAX_RESTARTS:
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _die_with_parent)
        try:
            for finished in _drive(pool, function, jobs, unfinished, lambda: 2 * workers):
                deaths = 0
                yield finished
            return
        except BrokenProcessPool:
            deaths += 1
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    raise OSError("The workers keep dying. They may lack memory: try fewer, or smaller shards.")


def _on_cluster(
    function: Callable[[Job], Result], jobs: Iterator[Job], address: str
) -> Iterator[tuple[Job, Result]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ImportError("--scheduler needs Dask: install this package's dask extra.") from error
    with Client(address, timeout=CONNECT_SECONDS) as client:

        def ahead() -> int:
            return 2 * max(1, sum(client.nthreads().values()))

        try:
            # The scheduler itself moves a dead worker's jobs to the others.
            yield from _drive(client.get_executor(pure=False), function, jobs, [], ahead)
        except KilledWorker as error:
            raise OSError("One shard keeps killing workers. They may lack memory.") from error


def _drive(
    executor: Executor,
    function: Callable[[Job], Result],
    jobs: Iterator[Job],
    unfinished: list[Job],
    ahead: Callable[[], int],
) -> Iterator[tuple[Job, Result]]:
    """If the executor breaks, `unfinished` has what was taken from `jobs` and not given back."""
    running: dict[Future[Result], Job] = {}
    while True:
        unfinished += islice(jobs, max(0, ahead() - len(unfinished)))
        running |= {executor.submit(function, job): job for job in unfinished[len(running) :]}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            result = future.result()
            del unfinished[list(running).index(future)]
            yield running.pop(future), result


def _die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
