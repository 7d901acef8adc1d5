"""Checks of arguments. A message names the argument, the row and the cause."""

import math
import numbers
import operator
import secrets
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Digits: TypeAlias = NDArray[np.uint8]
Layout: TypeAlias = Literal[
    "none", "half-turn", "quarter-turn", "mirror", "flip", "diagonal", "full"
]
Level: TypeAlias = Literal["easy", "medium", "hard", "diabolical", "extreme"]

BOARD_SHAPES = ((81,), (9, 9))


def whole(value: SupportsIndex, name: str, most: int | None = None) -> int:
    """An integer from 0 to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"{name} must not be negative, but is {number}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most}, but is {number}")
    return number


def amount(value: SupportsIndex) -> int:
    """A number of boards to make."""
    return whole(value, "n", np.iinfo(np.intp).max)


def seed_or_fresh(seed: SupportsIndex | None) -> int:
    """The seed, or a new one. That comes from the system, so forked workers do not share it."""
    return secrets.randbits(64) if seed is None else whole(seed, "seed", 2**64 - 1)


def word(value: object, name: str) -> str:
    """A string. The engine knows which ones are allowed."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return value


def rating_bound(value: float | None) -> str | None:
    """`max_rating` in the engine's spelling."""
    return None if value is None else rating_text(value, "max_rating")


def rating_text(value: float, name: str) -> str:
    """A rating in the engine's spelling, rounded down to a tenth."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value >= 0:
        raise ValueError(f"{name} must be 0 or more, but is {value}")
    # The margin keeps 7.6, which is a little less as a float32, from becoming 7.5.
    return f"{math.floor(min(value, 99) * 10 + 1e-3) / 10:.1f}"


def unmasked(value: object) -> object:
    """A masked array with blanks in its masked cells, or else `value` itself."""
    if not isinstance(value, np.ma.MaskedArray):
        return value
    if value.dtype.kind in "SUT":
        return np.where(np.ma.getmaskarray(value), "", value.data)
    # Of pencil marks, a masked one is not ruled out.
    return value.filled(True if value.dtype == bool else 0)


def as_array(value: object, name: str) -> NDArray[Any]:
    """One board as an array, of any shape and type."""
    if isinstance(value, list | tuple) and len(value) == 9:
        for index, row in enumerate(value):
            if isinstance(row, list | tuple) and len(row) != 9:
                raise ValueError(f"{name}[{index}] has {len(row)} cells, not 9")
        value = [unmasked(row) for row in value]
    try:
        return np.asarray(unmasked(value))
    except ValueError as error:
        raise ValueError(f"{name}: its rows differ in length") from error


def digits(array: NDArray[Any], name: str) -> Digits:
    """The array as bytes, if it holds only integers from 0 to 9."""
    if array.dtype == object:
        for index, value in np.ndenumerate(array):
            whole(value, f"{name}{list(index)}", 9)
    elif array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, with 0 for a blank, not {array.dtype}")
    elif array.size > 0 and (array.min() < 0 or array.max() > 9):
        first = np.unravel_index(np.argmax((array < 0) | (array > 9)), array.shape)
        place = f"{name}{[int(axis) for axis in first]}"
        raise ValueError(f"{place} is {array[first]}, but a cell holds 1 to 9, or 0 for a blank")
    return np.ascontiguousarray(array, dtype=np.uint8)
