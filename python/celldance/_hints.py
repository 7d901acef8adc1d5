"""Hints."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Candidate(NamedTuple):
    """A digit in a cell. The row and column count from 0, as in an array; `str` gives `r1c2n3`."""

    row: int
    column: int
    digit: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.column + 1}n{self.digit}"


@dataclass(frozen=True)
class Step:
    """One use of a technique, which places a digit or eliminates candidates."""

    technique: str
    rating: float
    text: str
    place: tuple[Candidate, ...]
    eliminate: tuple[Candidate, ...]
    assumes_unique: bool


@dataclass(frozen=True)
class Hint:
    """The easiest steps up to the next digit. `str` gives them in words, and Jupyter draws them.

    There are no steps if a game has mistakes, or if the puzzle is solved, has no solution, or has
    several that differ in every empty cell. The text then says which.
    """

    steps: tuple[Step, ...]
    text: str = field(repr=False)
    svg: str = field(repr=False)
    nudge: str = field(default="", repr=False)
    """What to look for and where, with no digit and no cell's answer."""
    wrong_entries: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """The row and the column, from 0, of each wrong entry of a game."""
    lost_notes: tuple[Candidate, ...] = field(default=(), repr=False)
    """The true digits that a game's notes have lost."""

    @property
    def placed(self) -> Candidate | None:
        """The digit that the last step places."""
        return next((candidate for step in self.steps for candidate in step.place), None)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def make_hint(record: str, text: str, svg: str, nudge: str) -> Hint:
    """A hint from the engine's JSON, which is that of `celldance hint`."""
    hint = json.loads(record)
    return Hint(
        steps=tuple(map(_step, hint["steps"])),
        text=text.rstrip(),
        svg=svg,
        nudge=nudge,
        wrong_entries=tuple((int(name[1]) - 1, int(name[3]) - 1) for name in hint["wrong_entries"]),
        lost_notes=tuple(map(_candidate, hint["lost_notes"])),
    )


def make_steps(record: str) -> tuple[Step, ...]:
    """The steps of such JSON, or a `ValueError` if mistakes or the puzzle itself allow none."""
    hint = json.loads(record)
    if hint["verdict"] == "none" or hint["wrong_entries"] or hint["lost_notes"]:
        raise ValueError(hint["remark"])
    return tuple(map(_step, hint["steps"]))


def _step(step: dict[str, Any]) -> Step:
    return Step(
        technique=step["technique"],
        rating=float(step["rating"].rstrip("+")),
        text=step["text"],
        place=tuple(map(_candidate, step["place"])),
        eliminate=tuple(map(_candidate, step["eliminate"])),
        assumes_unique=step["assumes_unique"],
    )


def _candidate(name: str) -> Candidate:
    row, column, digit = map(int, name[1::2])
    return Candidate(row - 1, column - 1, digit)
