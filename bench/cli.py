"""Runs the inferule command for the benchmarks."""

import csv
import io
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BINARY = Path(__file__).resolve().parents[1] / "target" / "release" / "inferule"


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
