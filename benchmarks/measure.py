"""Wall time, CPU time and peak memory of a whole process, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:7.1f} s wall {self.cpu_seconds:7.1f} s CPU {self.peak_bytes / 1e9:6.2f} GB peak"


def measure(command: Sequence[str | Path], cwd: Path | None = None, env: Mapping[str, str] | None = None) -> Cost:
    """Run `command` to its end, with `env` added to the environment. If it fails, exit with what it printed.

    Memory is the resident size of the process and its workers together, sampled 10 times a second: more often
    would take CPU from it. The kernel's own figure includes the memory of the benchmark that started the process.
    """
    with tempfile.TemporaryFile("w+") as output:
        before, start, peak = os.times(), time.perf_counter(), 0
        process = psutil.Popen(
            command, cwd=cwd, env={**os.environ, **(env or {})}, stdout=output, stderr=subprocess.STDOUT
        )
        while process.poll() is None:
            peak = max(peak, resident_bytes(process))
            time.sleep(0.1)
        seconds, after = time.perf_counter() - start, os.times()
        if process.returncode:
            output.seek(0)
            sys.exit(f"{command[0]} failed with code {process.returncode}:\n{output.read()[-4000:]}")
    cpu_seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(seconds, cpu_seconds, peak)


def resident_bytes(process: psutil.Process) -> int:
    try:
        return sum(member.memory_info().rss for member in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


def print_comparison(ours: Cost, rival_name: str, rival: Cost) -> None:
    print(f"{'forecast_eval':<16}{ours}")
    print(f"{rival_name:<16}{rival}")
    print(
        f"{rival_name} / forecast_eval: {rival.seconds / ours.seconds:.2f}x wall time, "
        f"{rival.cpu_seconds / ours.cpu_seconds:.2f}x CPU time, {rival.peak_bytes / ours.peak_bytes:.2f}x peak memory"
    )
