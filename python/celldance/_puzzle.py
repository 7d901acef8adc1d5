"""One puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _engine
from ._arguments import (
    BOARD_SHAPES,
    Digits,
    Layout,
    amount,
    as_array,
    digits,
    rating_bound,
    seed_or_fresh,
    whole,
    word,
)
from ._hints import Hint, Step, make_hint, make_steps

PuzzleLike: TypeAlias = "Puzzle | str | ArrayLike"

# The largest number that the engine takes, which is far above any count.
_UNLIMITED = 2**128 - 1


class Rating(NamedTuple):
    """How hard a puzzle is for a person."""

    rating: float
    """Sudoku Explainer's rating. One above `max_rating` stands for that or more."""
    level: str
    """`easy`, `medium`, `hard`, `diabolical` or `extreme`."""
    technique: str | None
    """The technique of the hardest step. A full grid has none, nor has one above `max_rating`."""


class Estimate(NamedTuple):
    """An unbiased estimate of a number of solutions."""

    value: float
    standard_error: float
    """It is 0 if the solutions were quicker to count."""


class Judgement(NamedTuple):
    """What `Puzzle.check` makes of an attempt."""

    verdict: str
    """`right`, `open` if it can still be finished, `wrong`, or `none` if there is no solution."""
    faults: list[tuple[int, int]]
    """The row and column of each cell that a wrong attempt must clear."""
    broken_rule: str | None
    """A variant rule that the attempt breaks."""


@final
class Puzzle:
    """A 9x9 Sudoku with any number of solutions. It is immutable, hashable and can be pickled.

    `source` is text in any format that the command line reads; 81 or 9x9 integers with 0 for a
    blank, as lists or an array; or pencil marks, as booleans of shape (9, 9, 9). The default is the
    blank board. A solution is a `Puzzle` with all 81 digits.

    `rules` adds variant rules, as in `"anti-knight; cage 15 r1c1 r1c2"`, to any that the source
    has. What is defined for classic puzzles alone then raises `ValueError`.

    >>> puzzle = Puzzle(
    ...     "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"
    ... )
    >>> puzzle.count(), puzzle[0, 1]
    (2, 9)
    >>> str(next(puzzle.solutions()))[:9]
    '194238765'
    """

    __slots__ = ("_board",)
    _board: _engine.Board

    def __init__(self, source: PuzzleLike = "." * 81, rules: str | None = None) -> None:
        self._board = with_rules(to_board(source, "puzzle"), rules)

    def __str__(self) -> str:
        """81 characters with `.` for a blank, or 729 for pencil marks; and then any rules."""
        return str(self._board)

    def __repr__(self) -> str:
        return f"Puzzle({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __reduce__(self) -> tuple[type[Puzzle], tuple[PuzzleLike, str] | tuple[str]]:
        return Puzzle, (self.marks().tolist(), self.rules) if self.has_marks else (str(self),)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        """The given at `[row, column]`, counting from 0; or 0 for a blank."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise TypeError("a cell is written puzzle[row, column]")
        return int(self.to_numpy()[cell])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Puzzle becomes an array only by copying")
        self._board.refuse_rules()
        return np.asarray(self.to_numpy(), dtype=dtype)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    @property
    def clues(self) -> int:
        """How many cells have a given, or a single pencil mark."""
        return 81 - self._board.givens().count(0)

    @property
    def has_marks(self) -> bool:
        """Whether the puzzle came as pencil marks rather than as givens."""
        return self._board.has_marks()

    @property
    def rules(self) -> str:
        """The variant rules, with `;` between them. A classic puzzle has the empty string."""
        return self._board.rules()

    def to_numpy(self) -> Digits:
        """The givens as a (9, 9) array, with 0 for every other cell."""
        return np.frombuffer(bytearray(self._board.givens()), np.uint8).reshape(9, 9)

    def to_svg(self) -> str:
        """A picture."""
        return self._board.svg()

    def to_grid(self) -> str:
        """A boxed grid to print."""
        return self._board.boxed()

    def marks(self) -> NDArray[np.bool_]:
        """At `[row, column, digit - 1]`, whether the cell allows the digit as written."""
        return np.array(self._board.marks()).reshape(9, 9, 9)

    def count(self, limit: int | None = None, *, up_to_symmetry: bool = False) -> int:
        """The exact number of solutions, or `limit` if that is smaller.

        With `up_to_symmetry`, two solutions count as one if a symmetry that keeps the puzzle turns
        one into the other. That is defined for givens, not for pencil marks.
        """
        most = _UNLIMITED if limit is None else min(whole(limit, "limit"), _UNLIMITED)
        if up_to_symmetry:
            return min(self._board.count_up_to_symmetry(), most)
        return self._board.count(most)

    def estimate(self, *, seed: int | None = None) -> Estimate:
        """A quick estimate of the number of solutions, for a puzzle that is too large to count."""
        return Estimate(*self._board.estimate(seed_or_fresh(seed)))

    def solve(self) -> Puzzle | None:
        """A solution, or `None` if there is none. `count(2) == 1` says that it is the only one."""
        solution = self._board.solve()
        return None if solution is None else wrap(solution)

    def solutions(self, start: int = 0) -> Iterator[Puzzle]:
        """The solutions in lexicographic order, found lazily. Any thread may use the iterator.

        It begins at number `start`, without visiting the earlier ones.
        """
        return map(wrap, _engine.Solutions(self._board, min(whole(start, "start"), _UNLIMITED)))

    def samples(self, n: int = 1, *, seed: int | None = None) -> Digits:
        """`n` solutions, drawn independently and exactly uniformly, as an (n, 81) array.

        Raises `ValueError` if there is no solution.
        """
        grids = _engine.samples(self._board, amount(n), seed_or_fresh(seed)).reshape(-1, 81)
        if len(grids) < n:
            raise ValueError("the puzzle has no solution")
        return grids

    def candidates(self) -> Puzzle:
        """The pencil marks that occur in some solution, under the same rules. It needs no count."""
        return wrap(self._board.candidates())

    def check(self, attempt: PuzzleLike) -> Judgement:
        """Judges an attempt, finished or not. Any solution is right."""
        return Judgement(*self._board.check(to_board(attempt, "attempt")))

    def candidate_counts(self) -> NDArray[np.object_]:
        """At `[row, column, digit - 1]`, how many solutions have that digit there.

        The entries are Python integers, since they can pass 64 bits.
        """
        return np.array(self._board.candidate_counts(), dtype=object).reshape(9, 9, 9)

    def rate(self, *, max_rating: float | None = None) -> Rating:
        """How hard the puzzle is. One that is harder than `max_rating` gets the next tenth.

        Raises `ValueError` unless the puzzle has exactly one solution.
        """
        tenths, level, technique = self._board.rate(rating_bound(max_rating))
        return Rating(tenths / 10, level, technique)

    def hint(self) -> Hint:
        """The easiest steps up to the next digit that can be placed."""
        return make_hint(*_engine.Game(self._board, None).puzzle_hint())

    def steps(self) -> tuple[Step, ...]:
        """Every step to the solution, as `rate` takes them. The hardest gives the rating.

        With several solutions, the steps end where those part. With none, this raises `ValueError`.
        """
        return make_steps(_engine.Game(self._board, None).steps())

    def minimize(self, *, seed: int | None = None, symmetry: Layout = "none") -> Puzzle:
        """The same solution from a random subset of the clues, none of which can go.

        With a `symmetry`, a clue goes only together with its partners. Raises `ValueError` unless
        the puzzle has exactly one solution.
        """
        return wrap(self._board.minimize(seed_or_fresh(seed), word(symmetry, "symmetry")))

    def canonical(self) -> Puzzle:
        """The least equivalent puzzle. Raises `ValueError` for pencil marks."""
        return wrap(self._board.canonical()[0])

    def automorphisms(self) -> int:
        """How many of the 3,359,232 moves of the cells keep the puzzle, up to relabelling."""
        return self._board.canonical()[1]


def wrap(board: _engine.Board) -> Puzzle:
    """The `Puzzle` of the engine's form."""
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._board = board
    return puzzle


def with_rules(board: _engine.Board, rules: str | None) -> _engine.Board:
    """The board with the rules of an optional argument."""
    return board if rules is None else board.with_rules(word(rules, "rules"))


def to_board(source: object, name: str) -> _engine.Board:
    """The engine's form of anything that `Puzzle` takes. Messages call it `name`."""
    if isinstance(source, Puzzle):
        return source._board
    if isinstance(source, str):
        try:
            return _engine.Board.parse(source)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    array = as_array(source, name)
    if array.ndim == 0:
        raise TypeError(f"{name} must be text, a list or an array, not {type(source).__name__}")
    if array.shape == (9, 9, 9):
        if array.dtype != bool:
            raise TypeError(f"{name} of shape (9, 9, 9) must hold booleans, not {array.dtype}")
        return _engine.Board.from_marks(array.reshape(81, 9).tolist())
    if array.shape not in BOARD_SHAPES:
        raise ValueError(f"{name} must have shape (81,) or (9, 9), not {array.shape}")
    return _engine.Board.from_givens(digits(array, name).tobytes())
