"""The models' own process.

A thread would do for the work. But a thread that hangs cannot be ended, a crash in it takes the voice along, and
loading a model holds Python's lock for long enough to make speech stutter.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import time
import traceback
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, RLock, Thread
from typing import Any, TypeVar

from tqdm import tqdm

from app.model_store import Progress, SetupError, Telling
from app.narration import app_phrases as words
from edge_models.cancel import Cancel
from edge_models.runtimes.onnx_cpu import INTERRUPT

HUNG_S, HUNG_LOADING_S = 20, 600  # Without a sign of life.
NICENESS = 2  # Sound and the window go first.

T = TypeVar("T")
Task = Callable[[Any, Cancel], Iterable[T]]
"""Is given the process's workspace. It has to survive pickling."""


class WorkerError(Exception):
    """The message is a sentence for the user."""


class _Sign(Enum):
    ITEM = auto()
    END = auto()
    NOTICE = auto()
    ALIVE = auto()


class Worker:
    """Belongs to the event loop. Tasks run in order, and one that is no longer awaited is cancelled."""

    def __init__(self, make: Callable[[Progress], Any], warm_up: Task[Any], notify: Callable[[str], None]) -> None:
        self._make, self._warm_up, self._notify = make, warm_up, notify
        self._numbers = count()
        self._pending: dict[int, tuple[asyncio.Queue[tuple[_Sign, Any]], bool]] = {}
        self._process: Any = None
        self._last_sign, self._setting_up = 0.0, False
        self._sender = ThreadPoolExecutor(1, "sender")  # A frame is more than a pipe holds.

    @property
    def is_loading(self) -> bool:
        return any(loads for _, loads in self._pending.values())

    async def run(self, task: Task[T], loads: bool = False) -> AsyncGenerator[T, None]:
        if not self._process:
            self._start()
            if not loads:
                self._submit(self._warm_up, loads=True)
        number = self._submit(task, loads)
        results, _ = self._pending[number]
        try:
            while (message := await results.get())[0] is _Sign.ITEM:
                yield message[1]
            if message[1]:
                raise WorkerError(message[1])
        finally:
            if number in self._pending:
                self._send(number, None)

    async def results(self, task: Task[T], loads: bool = False) -> list[T]:
        return [item async for item in self.run(task, loads)]

    def check(self) -> None:
        """To be called every so often."""
        patience = HUNG_LOADING_S if self._setting_up or self.is_loading else HUNG_S
        if self._pending and time.monotonic() - self._last_sign > patience:
            self.close(words.HUNG)

    def close(self, reason: str = words.FAILED) -> None:
        """The next task starts a new process."""
        if process := self._process:
            self._process = None
            process.kill()
        while self._pending:
            self._pending.popitem()[1][0].put_nowait((_Sign.END, reason))

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._make), name="models", daemon=True)
        self._process.start()
        theirs.close()
        arguments = self._process, self._pipe, asyncio.get_running_loop()
        Thread(target=self._listen, args=arguments, name="results", daemon=True).start()

    def _submit(self, task: Task[Any], loads: bool) -> int:
        if not self._pending:
            self._last_sign = time.monotonic()
        self._pending[number := next(self._numbers)] = asyncio.Queue(), loads
        self._send(number, task)
        return number

    def _send(self, number: int, task: Task[Any] | None) -> None:
        with suppress(RuntimeError):  # The program is ending. If instead the pipe is broken, the listener sees that.
            self._sender.submit(self._pipe.send, (number, task))

    def _listen(self, process: Any, pipe: Connection, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._receive, process, *pipe.recv())
            loop.call_soon_threadsafe(lambda: self.close() if process is self._process else None)

    def _receive(self, process: Any, number: int, sign: _Sign, value: Any) -> None:
        if process is not self._process:
            return
        self._last_sign = time.monotonic()
        if sign is _Sign.NOTICE:
            self._setting_up = True
            self._notify(value)
        elif sign is not _Sign.ALIVE:
            self._setting_up = False
            (self._pending.pop(number) if sign is _Sign.END else self._pending[number])[0].put_nowait((sign, value))


class _Reporter(Telling):
    """The child's end of the pipe, and its `Progress`."""

    def __init__(self, pipe: Connection) -> None:
        super().__init__(partial(self.send, _Sign.NOTICE))
        self._pipe, self._lock = pipe, Lock()

    def send(self, sign: _Sign, value: Any = None, number: int = -1) -> None:
        with self._lock:
            self._pipe.send((number, sign, value))

    def downloaded(self, done_bytes: int, total_bytes: int) -> None:
        super().downloaded(done_bytes, total_bytes)
        self.send(_Sign.ALIVE)


class _Heartbeat(Cancel):
    def __init__(self, reporter: _Reporter) -> None:
        super().__init__()
        self._reporter, self._last = reporter, time.monotonic()

    def check(self) -> None:
        if time.monotonic() - self._last > 1:
            self._last = time.monotonic()
            self._reporter.send(_Sign.ALIVE)
        super().check()


def _serve(pipe: Connection, make: Callable[[Progress], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Control-C is for the parent.
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    tqdm.set_lock(RLock())  # Its own is shared between processes, and is left behind when this one is killed.
    reporter, lock = _Reporter(pipe), Lock()
    tasks: SimpleQueue[tuple[int, Task[Any]]] = SimpleQueue()
    tokens: dict[int, Cancel] = {}  # The first is that of the task at hand.

    def take_orders() -> None:
        with suppress(EOFError, OSError):
            while True:
                number, task = pipe.recv()
                with lock:
                    if task:
                        tokens[number] = _Heartbeat(reporter)
                        tasks.put((number, task))
                    elif number in tokens:
                        tokens[number].set()
                        INTERRUPT.terminate = next(iter(tokens.values())).is_set()
        os._exit(0)  # The parent has gone.

    Thread(target=take_orders, daemon=True).start()
    workspace = make(reporter)
    while True:
        number, task = tasks.get()
        error = _do(task, workspace, tokens[number], partial(reporter.send, _Sign.ITEM, number=number))
        with lock:
            del tokens[number]
            INTERRUPT.terminate = False
        reporter.send(_Sign.END, error, number)


def _do(task: Task[Any], workspace: Any, cancel: Cancel, send: Callable[[Any], None]) -> str | None:
    try:
        cancel.check()
        for item in task(workspace, cancel):
            send(item)
            cancel.check()
    except SetupError as error:
        return str(error)
    except Exception as error:
        if not cancel.is_set():
            log_failure(error)
            return words.FAILED
    return None


def log_failure(error: BaseException) -> None:
    """Without its message, which might quote what was seen or said."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("Unexpected %s:\n%s", type(error).__name__, place)
