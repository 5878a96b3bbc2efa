"""Run a study's fits in parallel, and keep the finished ones on disk."""

import hashlib
import os
import pickle
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache, lru_cache
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, TypeVar

import joblib

import step
from step.errors import StepError, warn
from step.jobs.signals import held_back
from step.jobs.workers import KILLED
from step.learn.progress import Progress, silent
from step.storage.atomic import private_folder
from step.storage.shipped import weights

T = TypeVar("T")


@cache
def _code_digest() -> bytes:
    """Kept fits are only as good as the code and the weights that made them."""
    package = Path(step.__file__).parent
    files = [*sorted(package.rglob("*.py")), *map(weights, ("analysis", "net", "parser"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


@lru_cache(maxsize=1)
def _open(parcel: bytes) -> Any:
    """A worker opens the subject once, so what that caches is shared between its fits."""
    return pickle.loads(parcel)


def _call(
    parcel: bytes, digest: str, function: Callable[..., T], arguments: tuple[Any, ...]
) -> tuple[T, list[str]]:
    """The result, and its warnings, which a worker has no way to show."""
    with warnings.catch_warnings(record=True) as heard:
        return function(_open(parcel), *arguments), [str(each.message) for each in heard]


@dataclass(frozen=True)
class Runner:
    """`jobs` is joblib's: -1 takes every core. With a `cache` folder, a rerun resumes."""

    jobs: int = 1
    cache: str | Path | None = None
    progress: Progress = silent

    def map(
        self, function: Callable[..., T], subject: Any, calls: Sequence[tuple[Any, ...]], title: str
    ) -> list[T]:
        """`function(subject, *arguments)` for each tuple of arguments, in order."""
        parcel = pickle.dumps(subject)
        digest = hashlib.sha256(_code_digest() + parcel).hexdigest()
        folder = private_folder(Path(self.cache), "joblib") if self.cache else None
        call = joblib.Memory(folder, verbose=0).cache(_call, ignore=["parcel"])
        parallel = joblib.Parallel(self.jobs, return_as="generator", max_nbytes=None)
        tasks = (joblib.delayed(call)(parcel, digest, function, each) for each in calls)
        try:
            with warnings.catch_warnings(), ExitStack() as pool:
                # joblib replaces a worker that has grown, as one does in a kernel fit, and says so.
                warnings.filterwarnings("ignore", "A worker stopped")
                # It also remarks on the tasks that an interruption cancels.
                warnings.filterwarnings("ignore", ".*unnecessary computation")
                # Starting a resource tracker lets Ctrl-C through again, so the workers come after.
                with held_back():
                    pool.enter_context(parallel)
                    if self.jobs != 1 and os.name == "posix":
                        resource_tracker.ensure_running()
                with held_back():
                    running = pool.enter_context(closing(parallel(tasks)))
                answers = list(self.progress(running, title, len(calls)))
        except BrokenProcessPool:
            raise StepError(KILLED) from None
        for message in dict.fromkeys(message for _, own in answers for message in own):
            warn(message)
        return [result for result, _ in answers]
