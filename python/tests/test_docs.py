"""The examples in the docstrings and in docs/python.md do what they say."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import celldance

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def blocks(language: str) -> list[str]:
    text = PAGE.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_docstrings() -> None:
    for module in (celldance, celldance._puzzle, celldance._game):
        failed, attempted = doctest.testmod(module)
        assert failed == 0 < attempted


def test_the_sessions_of_the_page() -> None:
    session = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, PAGE.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(session)
    assert failed == 0 < attempted


def test_the_data_set_script_prints_what_the_page_shows(tmp_path: Path) -> None:
    (script,), (printed,) = blocks("python"), blocks("text")
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == printed
    )
    assert (tmp_path / "sudoku.npz").exists()
