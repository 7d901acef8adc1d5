"""Puzzles with rules."""

import pickle
from collections.abc import Callable

import numpy as np
import pytest

import celldance
from celldance import Puzzle

TWO = "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"


def test_rules_narrow_every_answer() -> None:
    first = next(Puzzle(TWO).solutions())
    puzzle = Puzzle(TWO, rules=f"cage {first[0, 2]} r1c3")
    assert (puzzle.count(), puzzle.solve(), list(puzzle.solutions())) == (1, first, [first])
    assert (puzzle.samples(3) == first.to_numpy().ravel()).all()
    assert (puzzle.candidate_counts() == first.marks()).all()
    minimal = puzzle.minimize(seed=1)
    assert (minimal.rules, minimal.count(), minimal.solve()) == (puzzle.rules, 1, first)


def test_candidates_estimates_and_checks_heed_rules() -> None:
    first, second = Puzzle(TWO).solutions()
    puzzle = Puzzle(TWO, rules=f"cage {first[0, 2]} r1c3")
    assert puzzle.candidates() == Puzzle(first.marks(), rules=puzzle.rules)
    assert puzzle.estimate(seed=1) == (1, 0)
    assert puzzle.check(first) == ("right", [], None)
    verdict, faults, broken_rule = puzzle.check(second)
    assert (verdict, faults[0], broken_rule) == ("wrong", (0, 2), puzzle.rules)


def test_rules_survive_text_and_pickles() -> None:
    puzzle = Puzzle(Puzzle(TWO, rules="anti-king"), rules="Cage 10 r1c1 r1c2")
    assert puzzle.rules == "anti-king; cage 10 r1c1 r1c2"
    marked = Puzzle(puzzle.marks(), rules=puzzle.rules)
    for each in (puzzle, marked):
        assert each == Puzzle(str(each)) == pickle.loads(pickle.dumps(each))
    assert Puzzle(puzzle.to_grid()) == puzzle != Puzzle(TWO)
    assert (Puzzle(TWO).rules, puzzle.to_svg() != Puzzle(TWO).to_svg()) == ("", True)


@pytest.mark.parametrize(
    "call",
    [
        Puzzle.rate,
        Puzzle.hint,
        Puzzle.steps,
        Puzzle.canonical,
        np.asarray,
        celldance.Game,
        lambda puzzle: puzzle.count(up_to_symmetry=True),
        lambda puzzle: celldance.solve([puzzle]),
        lambda puzzle: celldance.check([str(puzzle)], [TWO]),
    ],
)
def test_what_is_for_classic_puzzles_refuses_by_name(call: Callable[[Puzzle], object]) -> None:
    with pytest.raises(ValueError, match="anti-king"):
        call(Puzzle(TWO, rules="anti-king"))


def test_generate_takes_rules(command: Callable[..., list[str]]) -> None:
    puzzles, _ = celldance.generate(2, rules="diagonals", seed=3)
    made = [str(Puzzle(puzzle, rules="diagonals")) for puzzle in puzzles]
    assert made == command("generate -n 2 --rule diagonals --seed 3")
