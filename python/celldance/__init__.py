"""Count, solve, generate, rate and deduplicate 9x9 Sudoku.

`Puzzle` is one board:

>>> import celldance
>>> celldance.Puzzle().count()
6670903752021072936960

The functions take many boards at once, as NumPy arrays of shape (N, 81) or (N, 9, 9) with 0 for a
blank:

>>> puzzles, solutions = celldance.generate(1000, seed=1)
>>> bool((celldance.solve(puzzles).solutions == solutions).all())
True

Long calls release the GIL, use every core and stop at Ctrl-C.
"""

from ._batches import (
    Checked,
    Generated,
    Ratings,
    Solved,
    canon,
    check,
    generate,
    minimize,
    rate,
    read,
    set_num_threads,
    shuffle,
    solve,
)
from ._engine import VERSION as _VERSION
from ._game import Game
from ._hints import Candidate, Hint, Step
from ._puzzle import Estimate, Judgement, Puzzle, Rating

__version__ = _VERSION

__all__ = [
    "Candidate",
    "Checked",
    "Estimate",
    "Game",
    "Generated",
    "Hint",
    "Judgement",
    "Puzzle",
    "Rating",
    "Ratings",
    "Solved",
    "Step",
    "canon",
    "check",
    "generate",
    "minimize",
    "rate",
    "read",
    "set_num_threads",
    "shuffle",
    "solve",
]
