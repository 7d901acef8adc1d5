"""Calls over many boards at once."""

import os
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import (
    BOARD_SHAPES,
    Digits,
    Layout,
    Level,
    amount,
    as_array,
    digits,
    rating_bound,
    rating_text,
    seed_or_fresh,
    unmasked,
    whole,
    word,
)
from ._puzzle import Puzzle, PuzzleLike, to_board, with_rules

Boards: TypeAlias = ArrayLike | Sequence[PuzzleLike]

# In the order of the engine's codes.
_VERDICTS = np.array(["right", "open", "wrong", "none", "invalid"])
_MOST_THREADS = 1024


class BinaryFile(Protocol):
    """A file that is open for reading bytes."""

    def read(self, size: int, /) -> bytes: ...


class Generated(NamedTuple):
    """New puzzles and their solutions, both of shape (N, 81)."""

    puzzles: Digits
    solutions: Digits


class Solved(NamedTuple):
    """What `solve` finds."""

    solutions: Digits
    """A solution of each puzzle, or zeros if it has none."""
    counts: NDArray[np.int64]
    """0, 1, or 2 for several."""


class Checked(NamedTuple):
    """What `check` finds."""

    verdicts: NDArray[np.str_]
    """`right`, `open` if it can still be finished, `wrong`, `none` if there is no solution, or
    `invalid` if the attempt cannot be read."""
    faults: NDArray[np.bool_]
    """The cells of a wrong attempt that must be cleared before it can be finished."""


class _RatingsAndLevels(NamedTuple):
    ratings: NDArray[np.float64]
    """Sudoku Explainer's ratings. NaN unless there is one solution."""
    levels: NDArray[np.str_]
    """`easy`, `medium`, `hard`, `diabolical` or `extreme`; or else `none` or `multiple`."""


class Ratings(_RatingsAndLevels):
    """What `rate` finds. It unpacks as `ratings, levels`."""

    techniques: NDArray[np.str_]
    """The technique of each puzzle's hardest step, or an empty string where none is known."""


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    symmetry: Layout = "none",
    clues: int | tuple[int, int] | range | None = None,
    level: Level | None = None,
    rating: float | tuple[float, float] | None = None,
    technique: str | None = None,
    pattern: str | ArrayLike | None = None,
    draft: PuzzleLike = "." * 81,
    rules: str | None = None,
    fewest: bool = False,
) -> Generated:
    """Makes `n` distinct puzzles that have one solution each.

    Args:
        seed: Gives the same puzzles as `celldance generate --seed`, on any number of threads.
        symmetry: Of the clues' layout.
        clues: How many: a number, `(least, most)` with both included, or a `range`. By default, no
            clue that was added can go.
        level: Keeps only puzzles of this level.
        rating: Keeps only puzzles of this rating, or within `(least, most)`.
        technique: Keeps only puzzles whose hardest step is of this technique, such as `"x-wing"`.
        pattern: The cells that hold the clues: text as for `--pattern`, or 81 or 9x9 values that
            are not zero there.
        draft: A puzzle whose clues they all keep. Its pencil marks and rules hold for them too,
            though the arrays show only the givens.
        rules: Variant rules to add to the draft.
        fewest: Adds as few clues to the draft as can be found.

    An impossible request raises `ValueError`, and so does a draft for which fewer than `n` are
    found. One that is merely too rare, such as 17 clues, runs until Ctrl-C.
    """
    settings: dict[str, object] = {
        "seed": seed_or_fresh(seed),
        "layout": word(symmetry, "symmetry"),
        "clues": None if clues is None else _clue_bounds(clues),
        "level": None if level is None else word(level, "level"),
        "ratings": None if rating is None else _rating_bounds(rating),
        "technique": None if technique is None else word(technique, "technique"),
        "pattern": None if pattern is None else _pattern_text(pattern),
        "fewest": bool(fewest),
    }
    board = with_rules(to_board(draft, "draft"), rules)
    puzzles, solutions = _engine.generate(board, amount(n), settings)
    return Generated(puzzles.reshape(-1, 81), solutions.reshape(-1, 81))


def solve(puzzles: Boards) -> Solved:
    """A solution of each puzzle, in the same shape, and whether it has none, one or several."""
    array = _boards(puzzles, "puzzles")
    solutions, counts = _engine.solve(array.ravel())
    return Solved(solutions.reshape(array.shape), counts.astype(np.int64))


def check(puzzles: Boards, attempts: Boards) -> Checked:
    """Judges an attempt at each puzzle, finished or not. Any solution is right.

    An attempt that cannot be read is `invalid`, and spoils no other row.
    """
    array = _boards(puzzles, "puzzles")
    unreadable: list[int] = []
    answers = _one_for_each(array, attempts, "attempts", unreadable)
    faults, codes = _engine.check(array.ravel(), answers.ravel())
    codes[unreadable] = len(_VERDICTS) - 1
    return Checked(_VERDICTS[codes], faults.view(np.bool_).reshape(answers.shape))


def rate(puzzles: Boards, *, max_rating: float | None = None) -> Ratings:
    """How hard each puzzle is for a person, as `celldance rate` has it.

    A puzzle that is harder than `max_rating` gets the next tenth, which stands for that or more.
    """
    boards = _boards(puzzles, "puzzles").ravel()
    places, tenths, level_names, technique_names = _engine.rate(boards, rating_bound(max_rating))
    level_codes, technique_codes = places.reshape(-1, 2).T
    levels = np.array(level_names)[level_codes]
    rated = Ratings(np.where(np.isin(levels, ["none", "multiple"]), np.nan, tenths / 10), levels)
    rated.techniques = np.array(technique_names)[technique_codes]
    return rated


def minimize(puzzles: Boards, *, seed: int | None = None, symmetry: Layout = "none") -> Digits:
    """Each puzzle with a random subset of its clues, none of which can go.

    Raises `ValueError` unless every puzzle has exactly one solution.
    """
    array = _boards(puzzles, "puzzles")
    layout = word(symmetry, "symmetry")
    minimal, counts = _engine.minimize(array.ravel(), seed_or_fresh(seed), layout)
    if (counts != 1).any():
        row = np.argmax(counts != 1)
        cause = "no solution" if counts[row] == 0 else "several solutions"
        raise ValueError(f"puzzles[{row}] has {cause}")
    return minimal.reshape(array.shape)


def canon(puzzles: Boards) -> Digits:
    """The canonical form of each puzzle: the least equivalent one, with a blank before 1.

    Two puzzles have the same form exactly if they differ only by relabelling, by swaps of rows,
    columns, bands or stacks, or by transposing.
    """
    array = _boards(puzzles, "puzzles")
    return _engine.canon(array.ravel()).reshape(array.shape)


@overload
def shuffle(puzzles: Boards, solutions: None = None, *, seed: int | None = None) -> Digits: ...


@overload
def shuffle(
    puzzles: Boards, solutions: Boards, *, seed: int | None = None
) -> tuple[Digits, Digits]: ...


def shuffle(
    puzzles: Boards, solutions: Boards | None = None, *, seed: int | None = None
) -> Digits | tuple[Digits, Digits]:
    """A uniformly random equivalent of each puzzle, and of its solution by the same symmetry.

    The rows keep their order. Row `i` gets a symmetry that depends on the seed and `i` alone.
    """
    key = seed_or_fresh(seed)

    def move(boards: Digits) -> Digits:
        return _engine.shuffle(boards.ravel(), key).reshape(boards.shape)

    array = _boards(puzzles, "puzzles")
    if solutions is None:
        return move(array)
    return move(array), move(_one_for_each(array, solutions, "solutions"))


def read(file: str | os.PathLike[str] | BinaryFile) -> Digits:
    """The puzzles of a path or a binary file as an (N, 81) array, from any format.

    A malformed puzzle, or one with pencil marks, raises `ValueError` with its line.
    """
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            return read(opened)
    if not hasattr(file, "read") or not isinstance(file.read(0), bytes):
        raise TypeError(f"file must be a path or a binary file, not {type(file).__name__}")
    name = str(getattr(file, "name", "file")).encode(errors="backslashreplace").decode()
    return _engine.read(file.read, name).reshape(-1, 81)


def set_num_threads(threads: int | None) -> None:
    """Sets how many threads each later call uses. Results never depend on it.

    `None` restores the default: `RAYON_NUM_THREADS` if that is set, or else every core.
    """
    if threads == 0:
        raise ValueError("threads must be at least 1, or None for the default")
    _engine.set_threads(0 if threads is None else whole(threads, "threads", _MOST_THREADS))


def _clue_bounds(clues: int | tuple[int, int] | range) -> tuple[int, int]:
    if isinstance(clues, range):
        if clues.step != 1 or not clues:
            raise ValueError(f"clues must be a range with some numbers and no gaps, not {clues}")
        clues = (clues[0], clues[-1])
    bounds = clues if isinstance(clues, tuple | list) else (clues, clues)
    if len(bounds) != 2:
        raise ValueError(f"clues must be a number or (least, most), not {clues}")
    return whole(bounds[0], "clues", 81), whole(bounds[1], "clues", 81)


def _rating_bounds(rating: float | tuple[float, float]) -> tuple[str, str]:
    bounds = rating if isinstance(rating, tuple | list) else (rating, rating)
    if len(bounds) != 2:
        raise ValueError(f"rating must be a number or (least, most), not {rating}")
    return rating_text(bounds[0], "rating"), rating_text(bounds[1], "rating")


def _pattern_text(pattern: str | ArrayLike) -> str:
    if isinstance(pattern, str):
        return pattern
    array = as_array(pattern, "pattern")
    if array.shape not in BOARD_SHAPES or array.dtype.kind not in "biu":
        raise ValueError("pattern must be text, or 81 or 9x9 booleans or integers")
    return "".join("x" if value else "." for value in array.flat)


def _boards(boards: object, name: str, unreadable: list[int] | None = None) -> Digits:
    """A contiguous array of shape (N, 81) or (N, 9, 9).

    A board that cannot be read raises. If there is a list `unreadable`, the board is left blank
    instead, and its row is added to the list.
    """
    if isinstance(boards, list | tuple):
        return _from_rows(boards, name, unreadable)
    array = np.asarray(None if isinstance(boards, Puzzle) else unmasked(boards))
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or a list of boards, not {type(boards).__name__}")
    if array.ndim == 1 and array.dtype.kind in "OUT":
        return _from_rows(array.tolist(), name, unreadable)
    if array.shape[1:] not in BOARD_SHAPES:
        advice = f"; for one board, pass [{name}]" if array.shape in BOARD_SHAPES else ""
        raise ValueError(f"{name} must have shape (N, 81) or (N, 9, 9), not {array.shape}{advice}")
    try:
        return digits(array, name)
    except (TypeError, ValueError):
        if unreadable is None or array.dtype.kind not in "iuO":
            raise
        return _from_rows(list(array), name, unreadable)


def _from_rows(rows: Sequence[object], name: str, unreadable: list[int] | None) -> Digits:
    """Boards that each come as anything that `Puzzle` takes. The first sets their shape."""
    givens = bytearray()
    for index, row in enumerate(rows):
        try:
            givens += _givens(row, f"{name}[{index}]")
        except (TypeError, ValueError):
            if unreadable is None:
                raise
            unreadable.append(index)
            givens += bytes(81)
    first = rows[0] if rows else None
    is_square = isinstance(first, list | tuple | np.ndarray) and len(first) == 9
    return np.frombuffer(givens, np.uint8).reshape((-1, 9, 9) if is_square else (-1, 81))


def _givens(row: object, name: str) -> bytes:
    board = to_board(row, name)
    if board.has_marks():
        raise ValueError(f"{name} has pencil marks, which an array cannot hold")
    if rules := board.rules():
        raise ValueError(f"{name} has rules, which an array cannot hold: {rules.split(';')[0]}")
    return board.givens()


def _one_for_each(
    puzzles: Digits, boards: Boards, name: str, unreadable: list[int] | None = None
) -> Digits:
    array = _boards(boards, name, unreadable)
    if len(array) != len(puzzles):
        raise ValueError(f"there are {len(puzzles)} puzzles but {len(array)} {name}")
    return array
