"""Time `kbuild mine` beside the ripgrep pipeline, and measure its memory.

python benchmarks/mining.py [../shared/data] [--formats] [--ten-times]
"""

import argparse
import gzip
import html
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kbuild.support.files import open_bytes

# Swapping two letters makes new words, so that ten copies hold many more pairs than one does.
SWAPS = ["pp", "pb", "mg", "cv", "lk", "up", "gc", "bm", "vl", "ku"]
FORMAT_SAMPLE = 8000
SMALL_BYTES = 60_000_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(*command: str | Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)


def mine(corpus: Path, scratch: Path) -> Cost:
    return measure(sys.executable, "-m", "kbuild", "mine", corpus, "--out", scratch / "counts.parquet")


def show(name: str, text_bytes: int, cost: Cost) -> None:
    size = text_bytes / 1e6
    figures = size, cost.seconds, cost.cpu_seconds, size / cost.seconds, cost.megabytes
    print(f"{name:28}" + "".join(f"{figure:9.2f}" for figure in figures), flush=True)


def documents(shared: Path) -> Iterator[str]:
    for shard in sorted((shared / "corpus").glob("*.jsonl*")):
        with open_bytes(shard) as stream:
            yield from (json.loads(line)["text"] for line in stream)


def compare_with_pipeline(shared: Path, plain: Path, scratch: Path, rounds: int) -> None:
    pipeline = shared.parent / "tools" / "mining-baseline.sh"
    costs = [(measure(pipeline, plain), mine(plain, scratch)) for _ in range(rounds)]
    theirs, ours = map(min, zip(*costs, strict=True))
    show("ripgrep, sort and uniq", plain.stat().st_size, theirs)
    show("plain text", plain.stat().st_size, ours)
    print(f"kbuild is {theirs.seconds / ours.seconds:.2f} times as fast", flush=True)


def time_formats(shared: Path, plain: Path, scratch: Path) -> None:
    show("JSON Lines, zstd", plain.stat().st_size, mine(shared / "corpus", scratch))
    (pages := scratch / "pages").mkdir()
    size = 0
    with gzip.open(scratch / "crawl.wet.gz", "wb", compresslevel=1) as crawl:
        for number, text in enumerate(itertools.islice(documents(shared), FORMAT_SAMPLE)):
            size += len(body := text.encode())
            crawl.write(
                b"WARC/1.0\r\nWARC-Type: conversion\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
                % (len(body), body)
            )
            (pages / f"{number}.html").write_text("<p>" + html.escape(text).replace("\n", "<p>"), "utf-8")
    show("WET, gzip", size, mine(scratch / "crawl.wet.gz", scratch))
    show(f"HTML, {FORMAT_SAMPLE} files", size, mine(pages, scratch))


def time_ten_times(plain: Path, scratch: Path) -> None:
    large = scratch / "ten-times.txt"
    with large.open("wb") as out:
        for swap in SWAPS:
            table = bytes.maketrans(swap.encode(), swap[::-1].encode())
            with plain.open("rb") as text:
                while block := text.read(2**24):
                    out.write(block.translate(table))
    show("ten times the text", large.stat().st_size, mine(large, scratch))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--rounds", type=int, default=3, help="the best of so many runs counts")
    parser.add_argument("--formats", action="store_true", help="also time JSON Lines, WET and HTML")
    parser.add_argument("--ten-times", action="store_true", help="needs 12 GB of scratch space")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        plain, small = scratch / "corpus.txt", scratch / "small.txt"
        with plain.open("w", encoding="utf-8") as out:
            out.writelines(f"{text}\n" for text in documents(args.shared))
        small.write_text("The door of the car is red.")
        mine(small, scratch)  # The first run of an installation compiles.
        print(f"{'':28}{'MB text':>9}{'s':>9}{'CPU s':>9}{'MB/s':>9}{'peak MB':>9}")
        show("one sentence", small.stat().st_size, mine(small, scratch))
        if args.rounds:
            with plain.open("rb") as text:
                (start := scratch / "start.txt").write_bytes(text.read(SMALL_BYTES) + text.readline())
            for corpus in (start, plain):
                compare_with_pipeline(args.shared, corpus, scratch, args.rounds)
        if args.formats:
            time_formats(args.shared, plain, scratch)
        if args.ten_times:
            time_ten_times(plain, scratch)


if __name__ == "__main__":
    main()
