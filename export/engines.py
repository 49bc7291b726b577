"""Keep the engines of one variant of a TensorRT bundle, and what came of building and checking them."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import Enum
from pathlib import Path

import xxhash

from edge_models.runtimes.bundle import ENGINES, PREFILL_TOKENS, STEP_TOKENS, WEIGHTS, Manifest, checksum

OUTCOME = "outcome.json"
REMINDER_S, MAX_REMINDERS = 60, 60


class BuildStage(str, Enum):
    VISION = "vision"
    DECODER = "decoder"
    CHECK = "check"


@dataclass(frozen=True)
class BuildResult:
    failed_at: str | None = None  # A stage.
    details: str = ""
    checksums: list[str] = field(default_factory=list)


class Engines:
    def __init__(self, root: Path, manifest: Manifest, variant: str, platform: str) -> None:
        self._variant, self._graphs = variant, manifest.variants[variant]
        sums = [manifest.checksums[name] for graph in self._graphs for name in (graph, WEIGHTS[graph])]
        key = xxhash.xxh3_64_hexdigest(repr([sums, platform, PREFILL_TOKENS, STEP_TOKENS]).encode())
        self.folder = root / f"{variant}-{key}"

    def outcome(self) -> BuildResult | None:
        """None if they were never built for this platform, or have been damaged since."""
        with suppress(OSError, ValueError, TypeError):
            outcome = BuildResult(**json.loads((self.folder / OUTCOME).read_bytes()))
            if outcome.failed_at or outcome.checksums == self._checksums():
                return outcome
        return None

    def make(self, graphs: Path, reference: Path, at_work: Callable[[BuildStage | None], None]) -> BuildResult:
        """`at_work` is told each stage as it begins, and None for each minute that it lasts.

        A failure is remembered too, or every start would spend minutes on it again.
        """
        for outdated in self.folder.parent.glob(f"{self._variant}-*"):
            shutil.rmtree(outdated)
        self.folder.mkdir(parents=True)
        builds = [
            ("build", [graphs / graph, self.folder / name]) for graph, name in zip(self._graphs, ENGINES, strict=True)
        ]
        for stage, (task, paths) in zip(
            BuildStage, [*builds, ("check", [self.folder, graphs, reference])], strict=True
        ):
            at_work(stage)
            if failure := _run_child(task, *paths, remind=lambda: at_work(None)):
                outcome = BuildResult(stage.value, failure)
                for name in ENGINES:
                    (self.folder / name).unlink(missing_ok=True)
                break
        else:
            outcome = BuildResult(checksums=self._checksums())
        (self.folder / OUTCOME).write_text(json.dumps(asdict(outcome)))
        return outcome

    def _checksums(self) -> list[str]:
        return [checksum(self.folder / name) for name in ENGINES]


def _run_child(task: str, *paths: Path, remind: Callable[[], None]) -> str | None:
    """Return why it failed."""
    command = [sys.executable, "-m", "export.engine_child", task, *(str(path.resolve()) for path in paths)]
    home = Path(__file__).parent.parent  # Python imports from the working folder first.
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        try:
            for _ in range(MAX_REMINDERS):
                with suppress(subprocess.TimeoutExpired):
                    lines = child.communicate(timeout=REMINDER_S)[0].decode(errors="replace").splitlines()
                    return f"Exit status {child.returncode}. {' '.join(lines[-1:])}" if child.returncode else None
                remind()
            return "It did not finish."
        finally:
            child.kill()
