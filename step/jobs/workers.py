"""Processes that each run one function on the tasks that are sent to them.

Each has pipes of its own, which close if it dies. The standard pools share one, and wait on it
for ever if a worker is killed in the middle of an answer.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import wait
from queue import SimpleQueue
from typing import Any, TypeVar

from step.errors import StepError
from step.jobs.signals import held_back

T = TypeVar("T")
R = TypeVar("R")

KILLED = "a worker process was killed, perhaps for want of memory; try fewer --jobs"

# While a worker is busy with what came through one, its next task waits in the other.
_PIPES = 2


def _answer(pipe: Any, work: Callable[[Any], Any]) -> None:
    task = pipe.recv()
    try:
        pipe.send((work(task), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        pipe.send((None, error))


def _serve(pipes: list[Any], others: list[Any], work: Callable[[Any], Any]) -> None:
    # Held here, the main process's ends would keep the pipes open after its death.
    for other in others:
        other.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    with suppress(EOFError, OSError):
        while True:
            for pipe in wait(pipes):
                _answer(pipe, work)
    # What a fork inherited, such as output that is not yet flushed, is not ours to tidy up.
    os._exit(0)


def _ask(idle: SimpleQueue, task: Any) -> Any:
    pipe = idle.get()
    try:
        pipe.send(task)
        result, error = pipe.recv()
    except (EOFError, OSError):
        raise StepError(KILLED) from None
    finally:
        idle.put(pipe)
    if error:
        raise error
    return result


@contextmanager
def workers(count: int, work: Callable[[T], R]) -> Iterator[Callable[[T], Future[R]]]:
    """Gives the function that hands a task to the next free worker. None outlives the block."""
    # A fork has the model loaded already. Other systems cannot fork safely.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    ours: list[Any] = []
    with ExitStack() as running:
        threads = ThreadPoolExecutor(count * _PIPES)
        running.callback(threads.shutdown, cancel_futures=True)
        for _ in range(count):
            near, far = zip(*(context.Pipe() for _ in range(_PIPES)), strict=True)
            ours += near
            process = context.Process(target=_serve, args=(far, ours, work), daemon=True)
            with held_back():
                process.start()
                running.callback(process.join)
                running.callback(process.kill)
            for pipe in far:
                pipe.close()
        idle: SimpleQueue = SimpleQueue()
        for turn in range(_PIPES):
            for pipe in ours[turn::_PIPES]:
                idle.put(pipe)
        yield lambda task: threads.submit(_ask, idle, task)
