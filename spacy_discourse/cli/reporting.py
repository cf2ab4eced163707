"""One line on standard error for each fault, and an exit status that tells of them."""

import functools
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import typer
from tqdm import tqdm

from ..formats.files import DroppedWarning
from ..formats.strings import one_line

# Shorter work shows no progress.
PATIENCE_SECONDS = 2

T = TypeVar("T")

_errors: ContextVar[list[str]] = ContextVar("errors")


def reported(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        with collected_errors(quiet=False) as errors, warnings.catch_warnings():
            warnings.simplefilter("always", DroppedWarning)
            note = functools.cache(lambda message: _say(f"warning: {message}"))
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            try:
                with going_on():
                    command(**options)
            except BrokenPipeError:
                # The reader has had enough, as `head` does. Python would complain as it exits.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(int(bool(errors)))

    return run


class _Errors(list[str]):
    def append(self, message: str) -> None:
        _say(f"error: {message}")
        super().append(message)


@contextmanager
def collected_errors(*, quiet: bool) -> Iterator[list[str]]:
    """A worker is quiet, and sends its errors home."""
    token = _errors.set(errors := [] if quiet else _Errors())
    try:
        yield errors
    finally:
        _errors.reset(token)


def fail(message: str) -> None:
    _errors.get().append(message)


@contextmanager
def going_on(place: object = None) -> Iterator[None]:
    """Report a fault of the input or of the system, and go on after the block."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, ValueError, ImportError) as error:
        place = getattr(error, "filename", None) or place
        cause = getattr(error, "strerror", None) or str(error)
        fail(cause if place is None or cause.startswith(f"{place}: ") else f"{place}: {cause}")


def with_progress(items: Iterable[T], unit: str = "document") -> Iterator[T]:
    return iter(tqdm(items, unit=f" {unit}s", delay=PATIENCE_SECONDS, disable=None, leave=False))


def _say(message: str) -> None:
    tqdm.write(one_line(message), file=sys.stderr)
