"""What the tests share."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

import celldance


@pytest.fixture(scope="session")
def made() -> celldance.Generated:
    """Enough puzzles for several chunks of every call."""
    return celldance.generate(5000, seed=1)


@pytest.fixture(scope="session")
def command(request: pytest.FixtureRequest) -> Callable[..., list[str]]:
    """Runs the command line of this checkout, or `--binary`, and gives the lines that it prints."""
    binary = request.config.getoption("--binary")
    manifest = Path(__file__).parents[2] / "Cargo.toml"
    program = [binary] if binary else ["cargo", "run", "-q", f"--manifest-path={manifest}", "--"]

    def run(arguments: str, text: str = "") -> list[str]:
        words = [*program, *arguments.split()]
        done = subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True, check=True)
        return done.stdout.splitlines()

    return run


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--binary", help="the celldance command to compare with [default: cargo run]")
