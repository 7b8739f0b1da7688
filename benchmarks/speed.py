"""Time every command, as a process and as a Python call, on small, usual and ten-times inputs.

Usage: speed.py [DATA] [COMMAND...]. Caches are warm. A quick process is run several times, and the best
counts. The call is timed in a process that has made it once before; a slow one is not run again for that.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from speed_cases import ENDPOINT, OUT, Case, cases, write_inputs

PROGRAMS = Path(sys.executable).parent
QUICK_SECONDS, SLOW_SECONDS = 1, 5
# A child starts with its parent's peak, so a small interpreter stands between them.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
TIMED_CALL = """
import shutil, sys, time
from pathlib import Path
import kbuild
from kbuild.cli.main import main
kb = kbuild.load({kb!r})
for turn in range(2):
    shutil.rmtree({out!r}, ignore_errors=True)
    start = time.perf_counter()
    {call}
print(time.perf_counter() - start, file=sys.stderr)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str]) -> tuple[Cost, str]:
    """A process's cost and its last message. It starts with no earlier output, and an empty store."""
    shutil.rmtree(OUT, ignore_errors=True)
    with with_store(command) as command:
        done = subprocess.run([sys.executable, "-S", "-c", METER, *command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Cost(*map(float, done.stdout.split())), done.stderr.strip().rpartition("\n")[2]


@contextmanager
def with_store(command: list[str]) -> Iterator[list[str]]:
    """The command, with the address of a new Oxigraph server if it names one."""
    if not any(ENDPOINT in word for word in command):
        yield command
        return
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory(dir=".") as folder:
        serving = ["oxigraph", "serve", "--location", folder, "--bind", address]
        with subprocess.Popen(serving, stderr=subprocess.PIPE) as server:
            try:
                server.stderr.readline()  # It says that it is listening.
                yield [word.replace(ENDPOINT, f"http://{address}/store") for word in command]
            finally:
                server.kill()


def best(command: list[str]) -> Cost:
    first, _ = measure(command)
    repeats = 3 if first.seconds < QUICK_SECONDS else int(first.seconds < SLOW_SECONDS)
    return min([first, *(measure(command)[0] for _ in range(repeats))])


def time_call(case: Case) -> str:
    words = case.words
    kb = words[words.index("--kb") + 1] if "--kb" in words else None
    code = TIMED_CALL.format(kb=kb, out=OUT, call=case.call or f"assert not main({words})")
    cost, seconds = measure([sys.executable, "-c", code])
    return f"{float(seconds):.3f} s, {cost.megabytes:.0f} MB"


def report(case: Case) -> None:
    cost = best(case.process or ["kbuild", *case.words])
    call = "" if case.process else time_call(case) if cost.seconds < SLOW_SECONDS else "as the process"
    others = "; ".join(
        f"{name}: {best(command).seconds:.2f} s" for name, command in case.alternatives.items()
    )
    cells = (
        f"`{case.command}`",
        case.size,
        f"{cost.seconds:.2f} s",
        f"{cost.megabytes:.0f} MB",
        call,
        others,
    )
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    data, wanted = Path(sys.argv[1] if sys.argv[1:] else "../shared/data").resolve(), sys.argv[2:]
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        os.chdir(scratch)
        write_inputs(data)
        print("| command | input | process | peak memory | Python call | alternative |")
        print("|---|---|---|---|---|---|")
        for case in cases(data):
            if not wanted or case.command.split()[0] in wanted:
                report(case)
    print(f"The benchmark took {(time.perf_counter() - start) / 60:.1f} minutes.", file=sys.stderr)


if __name__ == "__main__":
    main()
