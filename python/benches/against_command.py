"""The CPU time of each batch call over that of the command line, both on every core.

python python/benches/against_command.py target/release/celldance
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np

import celldance

ROUNDS = 3


def call_seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def command_seconds(arguments: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run([sys.argv[1], *arguments.split()], stdout=subprocess.DEVNULL, check=True)
    return used() - start


def save(path: str, *columns: np.ndarray) -> None:
    ends = [","] * (len(columns) - 1) + ["\n"]
    parts = []
    for boards, end in zip(columns, ends, strict=True):
        parts += [boards + ord("0"), np.full((len(boards), 1), ord(end), np.uint8)]
    np.hstack(parts).tofile(path)


def main() -> None:
    made = celldance.generate(10_000, seed=1)
    puzzles, solutions = celldance.shuffle(*(np.tile(boards, (20, 1)) for boards in made), seed=1)
    save("many", puzzles)
    save("few", puzzles[:3000])
    save("pairs", puzzles, solutions)
    print("| Call | Python, s | Command, s | Ratio |\n|---|---:|---:|---:|")
    for name, call, arguments in [
        ("generate", lambda: celldance.generate(10_000, seed=1), "generate -n 10000 --seed 1"),
        ("solve", lambda: celldance.solve(puzzles), "solve many"),
        ("check", lambda: celldance.check(puzzles, solutions), "check pairs"),
        ("rate", lambda: celldance.rate(puzzles[:3000]), "rate --scale se few"),
        ("canon", lambda: celldance.canon(puzzles), "canon many"),
        ("shuffle", lambda: celldance.shuffle(puzzles), "convert --shuffle many"),
        ("read", lambda: celldance.read("many"), "convert many"),
    ]:
        times = [(call_seconds(call), command_seconds(arguments)) for _ in range(ROUNDS)]
        ours, theirs = np.min(times, axis=0)
        print(f"| `{name}` | {ours:.3f} | {theirs:.3f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    sys.argv[1] = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
