"""Tell a worker that hangs from one that is only slow."""

from contextlib import suppress
from dataclasses import dataclass

import psutil

MIN_WORK_S = 0.1  # A process that has used this much more processor time is still working.


@dataclass(frozen=True)
class Patience:
    """How long a worker may go without sending a message."""

    idle_s: float
    """While it uses no processor time either."""
    working_s: float


ANSWERING = Patience(idle_s=20, working_s=20)
LOADING = Patience(idle_s=30, working_s=180)
# A download reports as it goes, and a wait for another program every two minutes. A conversion only works.
SETTING_UP = Patience(idle_s=150, working_s=3600)


class Watchdog:
    def __init__(self) -> None:
        self._message_at = self._worked_at = self._cpu_s = 0.0

    def note_message(self, now: float) -> None:
        self._message_at = self._worked_at = now

    def note_processor_time(self, cpu_s: float, now: float) -> None:
        if abs(cpu_s - self._cpu_s) >= MIN_WORK_S:  # It falls when a child process ends.
            self._cpu_s, self._worked_at = cpu_s, now

    def has_hung(self, patience: Patience, now: float) -> bool:
        return now - self._worked_at > patience.idle_s or now - self._message_at > patience.working_s


def processor_time_s(pid: int) -> float:
    """Of a process and its children, in which GPU engines are built."""
    total_s = 0.0
    with suppress(psutil.Error):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            times = process.cpu_times()
            total_s += times.user + times.system
    return total_s
