"""A puzzle in a player's hands."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import Digits
from ._hints import Hint, Step, make_hint, make_steps
from ._puzzle import Puzzle, PuzzleLike, to_board, wrap


@final
class Game:
    """A puzzle with a player's entries and notes. It is immutable, hashable and can be pickled.

    `progress` is the player's board: one digit in a cell is an entry, and other pencil marks are
    notes. Without it, text gives the entries and notes that it has saved.

    >>> game = Game(
    ...     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ... )
    >>> game.hint().nudge
    'Hidden single: look in box 2.'
    >>> int(game.after(game.hint()).entries()[0, 5])
    8
    """

    __slots__ = ("_game",)
    _game: _engine.Game

    def __init__(self, puzzle: PuzzleLike, progress: PuzzleLike | None = None) -> None:
        board = to_board(puzzle, "puzzle")
        if progress is not None:
            self._game = _engine.Game(board, to_board(progress, "progress"))
        elif isinstance(puzzle, str):
            self._game = _engine.Game.parse(puzzle)
        else:
            self._game = _engine.Game(board, None)

    def __repr__(self) -> str:
        return f"<Game of {self.puzzle} with {np.count_nonzero(self.entries())} entries>"

    def __eq__(self, other: object) -> bool:
        return self._game == other._game if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._game)

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[Any, ...]]:
        return _restore, (self.puzzle, self._game.entries(), self.notes().reshape(81, 9).tolist())

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it was set."""
        return wrap(self._game.puzzle())

    def entries(self) -> Digits:
        """The player's digits as a (9, 9) array, with 0 for every other cell."""
        return np.frombuffer(bytearray(self._game.entries()), np.uint8).reshape(9, 9)

    def notes(self) -> NDArray[np.bool_]:
        """At `[row, column, digit - 1]`, whether the notes allow the digit. No notes allow all."""
        return np.array(self._game.notes()).reshape(9, 9, 9)

    def candidates(self) -> Puzzle:
        """Ordinary pencil marks: each empty cell's notes, less the digits that it sees."""
        return wrap(self._game.candidates())

    def hint(self) -> Hint:
        """The mistakes if there are any, or else the easiest steps up to the next digit.

        No step is given that the notes show as done.
        """
        return make_hint(*self._game.hint())

    def steps(self) -> tuple[Step, ...]:
        """Every step from here to the solution. Raises `ValueError` if the game has mistakes."""
        return make_steps(self._game.steps())

    def after(self, taken: Step | Hint) -> Game:
        """The game after a step, or after all those of a hint."""
        game = self._game
        for step in taken.steps if isinstance(taken, Hint) else [taken]:
            game = game.after(list(map(str, step.place)), list(map(str, step.eliminate)))
        return _wrap(game)


def _wrap(inner: _engine.Game) -> Game:
    game = Game.__new__(Game)
    game._game = inner
    return game


def _restore(puzzle: Puzzle, entries: bytes, notes: list[list[bool]]) -> Game:
    """Pickles name this function."""
    return _wrap(Game(puzzle)._game.rewritten(entries, notes))
