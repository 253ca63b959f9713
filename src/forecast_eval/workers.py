"""Processes that run fits, so that one which hangs or crashes costs that fit alone. None outlives its parent."""

import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, BinaryIO

Call = Callable[[], Any]
"""It must pickle, as must its result."""

SECONDS_BETWEEN_CHECKS = 0.2
SECONDS_TO_LOAD = 600
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
PR_SET_PDEATHSIG = 1


class Worker:
    """One process, started when it is needed and again after it has died."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._environment = environment
        self._process: subprocess.Popen[bytes] | None = None
        self._prepared: Call | None = None
        self._deadline = float("inf")
        self._has_timed_out = False

    def run(self, prepare: Call, call: Call, timeout: float) -> Any:
        """The result of `call`, or a text that says why there is none. Imports belong in `prepare`, off the clock."""
        if self._process is None:
            command = [sys.executable, "-P", "-m", __name__]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=self._environment)
            self._prepared, self._has_timed_out = None, False
        try:
            if self._prepared is not prepare:
                self._exchange(prepare, SECONDS_TO_LOAD)
                self._prepared = prepare
            return self._exchange(call, timeout)
        except (EOFError, OSError, pickle.UnpicklingError):
            code = self.reap()
            if code == -signal.SIGINT or self._prepared is not prepare:
                raise RuntimeError(f"forecast_eval: a worker was stopped, or could not start (code {code}).") from None
            if self._has_timed_out:
                return f"Stopped after the timeout of {timeout:g} seconds."
            return f"The fit ended its process, with code {code}. It may have crashed or run out of memory."
        finally:
            # The result may have come just as the time ran out.
            if self._has_timed_out:
                self.reap()

    def _exchange(self, call: Call, timeout: float) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        self._deadline = time.monotonic() + timeout
        try:
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        finally:
            self._deadline = float("inf")

    def check(self) -> None:
        """From another thread: end a call that has run out of time."""
        if time.monotonic() > self._deadline:
            self._has_timed_out = True
            self.kill()

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def reap(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        # A process that closed its pipe is about to exit, with a code worth reporting.
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        process.kill()
        with suppress(OSError), process:
            pass
        return process.wait()


class Workers:
    """`count` processes, or with 0 this one, where nothing can be timed out."""

    def __init__(self, count: int) -> None:
        limits = dict.fromkeys(THREAD_LIMITS, "1") if count > 1 else {}
        environment = limits | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._workers = [Worker(environment) for _ in range(count)]
        # Linux ends a worker with the thread that started it, so these last as long as the workers.
        self._threads = ThreadPoolExecutor(max(count, 1))
        self._serving: list[Future[None]] = []
        self._is_closed = False

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        while wait(self._serving, timeout=SECONDS_BETWEEN_CHECKS).not_done:
            for worker in self._workers:
                worker.kill()
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def results(self, prepare: Call, calls: Iterable[Call], timeout: float, on_wait: Call) -> Iterator[tuple[int, Any]]:
        """Each call's position and result, as they come. `on_wait` is called several times a second meanwhile."""
        numbered = enumerate(calls)
        if not self._workers:
            yield from ((number, call()) for number, call in numbered)
            return
        lock = threading.Lock()
        done: queue.SimpleQueue[tuple[int, Any]] = queue.SimpleQueue()

        def serve(worker: Worker) -> None:
            while not self._is_closed:
                with lock:
                    number, call = next(numbered, (0, None))
                if call is None:
                    return
                done.put((number, worker.run(prepare, call, timeout)))

        self._serving = [self._threads.submit(serve, worker) for worker in self._workers]
        for each in self._serving:
            each.add_done_callback(lambda finished: done.put((-1, finished)))
        n_serving = len(self._serving)
        while n_serving:
            for worker in self._workers:
                worker.check()
            try:
                number, result = done.get(timeout=SECONDS_BETWEEN_CHECKS)
            except queue.Empty:
                on_wait()
                continue
            if number < 0:
                result.result()
                n_serving -= 1
            else:
                yield number, result


def _read_calls(source: BinaryIO, calls: "queue.SimpleQueue[Call]") -> None:
    """The pipe closes when the parent ends, however it does, and this process then ends in mid-fit."""
    try:
        while True:
            calls.put(pickle.load(source))
    finally:
        os._exit(1)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        # A fit that hangs in compiled code may never let another thread run.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    # What a forecaster prints or reads must not reach the pipes.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        # A process that a forecaster forks would hold the pipe open after this one had died.
        nowhere, pipe = os.open(os.devnull, os.O_WRONLY), sink.fileno()
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, pipe))
    calls: queue.SimpleQueue[Call] = queue.SimpleQueue()
    threading.Thread(target=_read_calls, args=(source, calls), daemon=True).start()
    while True:
        result = calls.get()()
        sys.stdout.flush()
        pickle.dump(result, sink)
        sink.flush()


if __name__ == "__main__":
    main()
