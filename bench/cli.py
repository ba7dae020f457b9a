"""Runs the inferule command for the benchmarks."""

import csv
import io
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

BINARY = Path(__file__).resolve().parents[1] / "target" / "release" / "inferule"
EXAMPLES = BINARY.parent / "examples"

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """What one process printed and cost."""

    output: str
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int

    @property
    def rows(self) -> list[dict[str, str]]:
        """The output, read as TSV with a header."""
        lines = io.StringIO(self.output)
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def run(*command: object) -> Run:
    """Runs a command to its end, and stops the benchmark if it fails."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise SystemExit(errors.read())
        return Run(output.read(), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024)


def inferule(*arguments: object) -> Run:
    """Runs the release build."""
    return run(BINARY, *arguments)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """A result, and the CPU seconds that it took."""
    start = time.process_time()
    return work(), time.process_time() - start


def median_run(repeats: int, command: Callable[[], Run]) -> Run:
    return sorted((command() for _ in range(repeats)), key=lambda done: done.cpu_seconds)[
        repeats // 2
    ]


def report(work: str, peer: str, peer_seconds: float, our_seconds: float, remark: str = "") -> None:
    times = f"{1000 * peer_seconds:,.1f} ms | {1000 * our_seconds:,.2f} ms"
    print(
        f"| {work} | {peer} | {times} | {peer_seconds / our_seconds:,.1f}x | {remark} |", flush=True
    )
