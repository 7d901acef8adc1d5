"""`Puzzle`."""

import copy
import pickle
from itertools import islice
from xml.etree import ElementTree

import numpy as np
import pytest

from celldance import Puzzle

TWO = "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
CLASH = "11" + "." * 79
GRIDS = 6670903752021072936960


def test_every_source_gives_the_same_puzzle() -> None:
    puzzle = Puzzle(TWO)
    array = np.array([int(symbol) for symbol in TWO.replace(".", "0")])
    square = array.reshape(9, 9)
    sources = [array, square, array.tolist(), square.tolist(), square.T.copy().T, puzzle]
    texts = [puzzle.to_grid(), str(square.tolist()), TWO.replace(".", "0") + "\r\n"]
    assert {Puzzle(source) for source in sources + texts} == {puzzle}
    assert (np.asarray(puzzle) == square).all()
    assert (str(puzzle), puzzle.clues, puzzle[8, 8], puzzle[0, 2]) == (TWO, 35, 8, 0)
    assert puzzle != TWO


def test_pencil_marks_restrict_the_solutions() -> None:
    first, second = Puzzle(TWO).solutions()
    row, column = np.argwhere(first.to_numpy() != second.to_numpy())[0]
    marks = Puzzle(TWO).marks()
    marks[row, column, first[row, column] - 1] = False
    puzzle = Puzzle(marks)
    assert puzzle.has_marks and (puzzle.marks() == marks).all()
    assert list(puzzle.solutions()) == [second]
    with pytest.raises(ValueError, match="pencil marks"):
        puzzle.canonical()


@pytest.mark.parametrize("source", [TWO, CLASH, "." * 81, np.zeros((9, 9, 9), bool)])
def test_a_puzzle_survives_pickling_and_copying(source: str | np.ndarray) -> None:
    puzzle = Puzzle(source)
    assert {pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)} == {puzzle}


def test_counts_are_exact_integers() -> None:
    assert Puzzle().count() == Puzzle().count(10**50) == GRIDS
    assert [Puzzle(TWO).count(limit) for limit in (0, 1, 5)] == [0, 1, 2]
    counts = Puzzle().candidate_counts()
    assert counts.shape == (9, 9, 9) and set(counts.flat) == {GRIDS // 9}
    by_listing = sum(grid.marks().astype(int) for grid in Puzzle(TWO).solutions())
    assert (Puzzle(TWO).candidate_counts() == by_listing).all()
    symmetric = Puzzle("753142968241869753968357241537214689412986537" + "." * 36)
    assert (symmetric.count(up_to_symmetry=True), symmetric.automorphisms()) == (54, 108)


def test_solutions_are_lazy_and_start_anywhere() -> None:
    first = [str(grid) for grid in islice(Puzzle().solutions(), 3000)]
    assert first == sorted(set(first))
    assert str(next(Puzzle().solutions(2999))) == first[-1]
    (last,) = Puzzle().solutions(GRIDS - 1)
    assert (last.to_numpy() == 10 - Puzzle(first[0]).to_numpy()).all()
    assert list(Puzzle(TWO).solutions(2)) == list(Puzzle().solutions(10**60)) == []


def test_samples_are_solutions() -> None:
    samples = Puzzle(TWO).samples(50, seed=1)
    assert samples.shape == (50, 81)
    assert set(map(Puzzle, samples)) == set(Puzzle(TWO).solutions())


def test_a_puzzle_without_one_solution_is_refused_where_it_matters() -> None:
    assert Puzzle(CLASH).solve() is None and Puzzle(CLASH).count() == 0
    assert Puzzle(CLASH).hint().placed is None
    for call in (Puzzle.rate, Puzzle.minimize, Puzzle.samples):
        with pytest.raises(ValueError, match="no solution"):
            call(Puzzle(CLASH))
    with pytest.raises(ValueError, match="several"):
        Puzzle(TWO).rate()


def test_a_hint_places_a_digit_of_the_solution() -> None:
    puzzle = Puzzle(EASY)
    hint = puzzle.hint()
    row, column, digit = hint.placed
    assert (puzzle[row, column], puzzle.solve()[row, column]) == (0, digit)
    assert hint.steps[0].rating <= puzzle.rate().rating and puzzle.rate().level == "easy"
    assert f"r{row + 1}c{column + 1}" in str(hint)


def test_jupyter_gets_pictures() -> None:
    for shown in (Puzzle(EASY), Puzzle(EASY).hint()):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")


def test_no_clue_of_a_minimal_puzzle_can_go() -> None:
    minimal = Puzzle(EASY).minimize(seed=1)
    assert list(minimal.solutions()) == [Puzzle(EASY).solve()]
    for cell in np.flatnonzero(minimal.to_numpy()):
        givens = minimal.to_numpy().ravel()
        givens[cell] = 0
        assert Puzzle(givens).count(2) == 2


def test_equivalent_puzzles_share_a_form() -> None:
    turned = Puzzle(np.rot90(Puzzle(EASY).to_numpy()))
    assert turned.canonical() == Puzzle(EASY).canonical() != Puzzle(TWO).canonical()
