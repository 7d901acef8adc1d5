"""`Game`, and the whole path of steps."""

import json
import pickle
from collections.abc import Callable

import numpy as np
import pytest

import celldance
from celldance import Candidate, Game, Puzzle

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@pytest.fixture(scope="module")
def hard() -> Puzzle:
    return Puzzle(celldance.generate(technique="xy-wing", seed=1).puzzles[0])


def test_the_steps_are_the_command_s_and_the_hardest_is_the_rating(
    hard: Puzzle, command: Callable[..., list[str]]
) -> None:
    steps = hard.steps()
    (line,) = command(f"hint {hard} --all --format json")
    assert [step.text for step in steps] == [step["text"] for step in json.loads(line)["steps"]]
    hardest = max(steps, key=lambda step: step.rating)
    assert (hardest.rating, hardest.technique) == (hard.rate().rating, "XY-wing")
    with pytest.raises(ValueError, match="no solution"):
        Puzzle("11" + "." * 79).steps()


def test_a_game_that_takes_its_hints_gets_no_step_twice(hard: Puzzle) -> None:
    game, told = Game(hard), []
    while steps := game.hint().steps:
        told += steps[0].place + steps[0].eliminate
        game = pickle.loads(pickle.dumps(game.after(steps[0])))
    assert len(told) == len(set(told)) > 81 - hard.clues
    assert Puzzle(game.entries() + hard.to_numpy()) == hard.solve()


def test_mistakes_come_first() -> None:
    marks = Puzzle(EASY).marks()
    marks[0, 2] = np.arange(1, 10) == 2
    marks[0, 3, 6 - 1] = False
    hint = Game(EASY, marks).hint()
    assert (hint.steps, hint.wrong_entries) == ((), ((0, 2),))
    assert hint.lost_notes == (Candidate(0, 3, 6),)
    assert "r1c3 is wrong" in str(hint)
    with pytest.raises(ValueError, match="r1c3 is wrong"):
        Game(EASY, marks).steps()


def test_text_gives_its_saved_entries() -> None:
    game = Game("53+2" + EASY[3:])
    assert (game.puzzle, game.hint().wrong_entries) == (Puzzle(EASY), ((0, 2),))
