"""What runs inside the models' process: it takes tasks from a pipe, and sends back what they yield."""

import os
import signal
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, RLock, Thread
from typing import Any, TypeVar

from tqdm import tqdm

from app.setup.errors import SetupError
from app.setup.progress import Progress, SpokenProgress
from app.worker.failures import explanation
from edge_models.cancel import Cancel
from edge_models.runtimes.onnx_cpu import INTERRUPT

NICENESS = 2  # Sound and the window go first.

T = TypeVar("T")
Task = Callable[[Any, Cancel], Iterable[T]]
"""Is given the process's workspace. It has to survive pickling."""


class Lane(Enum):
    """Tasks of one lane run in order. Hearing has its own, or "stop" would wait until a whole page had been read."""

    SIGHT = auto()
    HEARING = auto()


class MessageKind(Enum):
    ITEM = auto()
    END = auto()
    NOTICE = auto()
    ALIVE = auto()


class _Reporter(SpokenProgress):
    """The child's end of the pipe, and its `Progress`."""

    def __init__(self, pipe: Connection) -> None:
        super().__init__(partial(self.send, MessageKind.NOTICE))
        self._pipe, self._lock = pipe, Lock()

    def send(self, kind: MessageKind, value: Any = None, number: int = -1) -> None:
        with self._lock:
            self._pipe.send((number, kind, value))

    def downloaded(self, done_bytes: int, total_bytes: int) -> None:
        super().downloaded(done_bytes, total_bytes)
        self.send(MessageKind.ALIVE)


class _Heartbeat(Cancel):
    def __init__(self, reporter: _Reporter) -> None:
        super().__init__()
        self._reporter, self._last = reporter, time.monotonic()

    def check(self) -> None:
        if time.monotonic() - self._last > 1:
            self._last = time.monotonic()
            self._reporter.send(MessageKind.ALIVE)
        super().check()


class _Queue:
    """The tasks of one lane."""

    def __init__(self, reporter: _Reporter, interrupt: Callable[[bool], None] = lambda _: None) -> None:
        """`interrupt` is told whether the task at hand has been cancelled."""
        self._reporter, self._interrupt, self._lock = reporter, interrupt, Lock()
        self._tasks: SimpleQueue[tuple[int, Task[Any]]] = SimpleQueue()
        self._tokens: dict[int, Cancel] = {}  # The first is that of the task at hand.

    def order(self, number: int, task: Task[Any] | None) -> None:
        """No task means that the one with this number is cancelled."""
        with self._lock:
            if task:
                self._tokens[number] = _Heartbeat(self._reporter)
                self._tasks.put((number, task))
            elif number in self._tokens:
                self._tokens[number].set()
                self._interrupt(next(iter(self._tokens.values())).is_set())

    def work(self, workspace: Any) -> None:
        while True:
            number, task = self._tasks.get()
            error = _do(
                task, workspace, self._tokens[number], partial(self._reporter.send, MessageKind.ITEM, number=number)
            )
            with self._lock:
                del self._tokens[number]
                self._interrupt(False)
            self._reporter.send(MessageKind.END, error, number)


def serve(pipe: Connection, make: Callable[[Progress], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Control-C is for the parent.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    tqdm.set_lock(RLock())  # Its own is shared between processes, and is left behind when this one is killed.
    reporter = _Reporter(pipe)
    queues = {Lane.SIGHT: _Queue(reporter, partial(setattr, INTERRUPT, "terminate")), Lane.HEARING: _Queue(reporter)}

    def take_orders() -> None:
        with suppress(EOFError, OSError):
            while True:
                lane, number, task = pipe.recv()
                queues[lane].order(number, task)
        os._exit(0)  # The parent has gone.

    Thread(target=take_orders, daemon=True).start()
    workspace = make(reporter)
    Thread(target=queues[Lane.HEARING].work, args=(workspace,), daemon=True).start()
    queues[Lane.SIGHT].work(workspace)


def _do(task: Task[Any], workspace: Any, cancel: Cancel, send: Callable[[Any], None]) -> str | None:
    """Return the sentence that explains its failure, if it fails."""
    try:
        cancel.check()
        for item in task(workspace, cancel):
            send(item)
            cancel.check()
    except SetupError as error:
        return str(error)
    except Exception as error:
        if not cancel.is_set():
            return explanation(error)
    return None
