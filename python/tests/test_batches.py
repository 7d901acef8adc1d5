"""The calls over arrays, and their agreement with the command line."""

import gzip
import io
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import celldance
from celldance import Generated, Puzzle

Command = Callable[..., list[str]]


def lines(boards: np.ndarray) -> list[str]:
    return [str(Puzzle(board)) for board in boards]


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--symmetry half-turn --clues 28..30", {"symmetry": "half-turn", "clues": (28, 30)}),
        ("--clues 28..30", {"clues": range(28, 31)}),
        ("--clues 35 --level easy", {"clues": 35, "level": "easy"}),
        ("123456789" + "." * 72, {"draft": "123456789" + "." * 72}),
    ],
)
def test_a_seed_gives_the_command_lines_puzzles(
    command: Command, flags: str, options: dict[str, object]
) -> None:
    puzzles, solutions = celldance.generate(50, seed=7, **options)
    assert lines(puzzles) == command(f"generate -n 50 --seed 7 {flags}")
    assert (puzzles.dtype, solutions.dtype, solutions.shape) == (np.uint8, np.uint8, (50, 81))


def test_the_other_calls_agree_with_the_command_line(command: Command, made: Generated) -> None:
    puzzles, solutions = made
    text = "\n".join(lines(puzzles))
    assert lines(celldance.canon(puzzles)) == command("canon", text)
    assert lines(celldance.shuffle(puzzles, seed=3)) == command("convert --shuffle --seed 3", text)
    minimal = command("minimize --seed 3", "\n".join(lines(solutions)))
    assert lines(celldance.minimize(solutions, seed=3)) == minimal
    assert lines(Puzzle().samples(20, seed=3)) == command("sample blank -n 20 --seed 3")
    rated = [line.split("\t") for line in command("rate --scale se", text[: 82 * 200])]
    expected = [(float(rating.rstrip("+")), level) for _, rating, level in rated]
    assert list(zip(*celldance.rate(puzzles[:200]), strict=True)) == expected
    assert celldance.__version__ in command("--version")[0].split()


def test_rate_gives_the_technique_and_can_be_bounded() -> None:
    hard = ".....3..5....1.4737..9.....2.5.8......61.48....9...3.1.....91..1..52....98......."
    puzzles = [hard, "." * 81]
    rated, bounded = celldance.rate(puzzles), celldance.rate(puzzles, max_rating=np.float32(7.6))
    assert (rated.ratings[0], bounded.ratings[0]) == (8.4, 7.7)
    assert list(rated.levels) == list(bounded.levels) == ["extreme", "multiple"]
    assert list(rated.techniques) == [Puzzle(hard).rate().technique, ""]
    assert Puzzle(hard).rate(max_rating=7.4) == (7.5, "extreme", None)
    with pytest.raises(ValueError, match="max_rating"):
        celldance.rate(puzzles, max_rating=float("nan"))


def test_fewest_adds_one_clue_where_one_is_enough() -> None:
    draft = "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"
    (puzzle,) = celldance.generate(draft=draft, fewest=True).puzzles
    assert (Puzzle(puzzle).clues, Puzzle(puzzle).count()) == (Puzzle(draft).clues + 1, 1)


def test_none_one_and_several_are_told_apart(made: Generated) -> None:
    puzzles = np.stack([np.ones(81, int), made.puzzles[0], np.zeros(81, int)])
    solutions, counts = celldance.solve(puzzles)
    assert counts.tolist() == [0, 1, 2]
    assert not solutions[0].any() and (solutions[1] == made.solutions[0]).all()
    assert celldance.check(puzzles, solutions).verdicts.tolist() == ["none", "right", "right"]
    ratings, levels = celldance.rate(puzzles)
    assert np.isnan(ratings).tolist() == [True, False, True]
    assert levels.tolist() == ["none", Puzzle(puzzles[1]).rate().level, "multiple"]


def test_check_names_the_cells_at_fault(made: Generated) -> None:
    puzzles, attempts = made.puzzles[:300], made.solutions[:300].copy()
    blank = np.argmin(puzzles, axis=1)
    attempts[100, blank[100]] = 0
    attempts[200, blank[200]] = attempts[200, blank[200]] % 9 + 1
    verdicts, faults = celldance.check(puzzles, attempts)
    assert (verdicts[100], verdicts[200], (verdicts == "right").sum()) == ("open", "wrong", 298)
    assert np.argwhere(faults).tolist() == [[200, blank[200]]]


def test_a_shuffle_moves_puzzles_and_solutions_together(made: Generated) -> None:
    puzzles, solutions = celldance.shuffle(*made)
    assert (puzzles != made.puzzles).any(axis=1).all()
    assert (celldance.solve(puzzles).solutions == solutions).all()
    assert (celldance.canon(puzzles) == celldance.canon(made.puzzles)).all()


def test_any_layout_of_the_boards_will_do(made: Generated) -> None:
    puzzles, solutions = made.puzzles[:18:2], made.solutions[:18:2]
    texts = lines(puzzles)
    flat = [puzzles, np.asfortranarray(puzzles), puzzles.astype(">i8"), puzzles.tolist()]
    for boards in [*flat, texts, np.array(texts), list(map(Puzzle, texts))]:
        assert np.array_equal(celldance.solve(boards).solutions, solutions)
    square = puzzles.reshape(-1, 9, 9)
    for boards in [square, square.tolist(), list(square)]:
        assert np.array_equal(celldance.solve(boards).solutions, solutions.reshape(-1, 9, 9))


def test_an_empty_batch_gives_empty_results() -> None:
    empty = celldance.generate(0).puzzles
    results = [celldance.canon([]), celldance.shuffle(empty), celldance.minimize(empty)]
    results += [celldance.solve(empty)[0], celldance.check(empty, empty)[1], Puzzle().samples(0)]
    assert {result.shape for result in results} == {(0, 81)}
    assert celldance.rate(empty).ratings.shape == (0,)


def test_read_takes_paths_and_binary_files(made: Generated, tmp_path: Path) -> None:
    rows = map(",".join, zip(lines(made.puzzles), lines(made.solutions), strict=True))
    text = "\r\n".join(["quizzes,solutions", *rows])
    path = tmp_path / "puzzles.csv"
    path.write_bytes(text.encode("utf-16"))
    zipped = gzip.open(io.BytesIO(gzip.compress(text.encode())))
    for file in (path, str(path), zipped):
        assert np.array_equal(celldance.read(file), made.puzzles)


def test_read_says_what_is_wrong(tmp_path: Path) -> None:
    path = tmp_path / "short.txt"
    path.write_text(f"{'.' * 81}\n1{'.' * 79}\n")
    with pytest.raises(ValueError, match=r"short\.txt:2: .*80"):
        celldance.read(path)
    with pytest.raises(ValueError, match="1: .*pencil marks"):
        celldance.read(io.BytesIO(b"123456789" * 81))
    with pytest.raises(FileNotFoundError):
        celldance.read(tmp_path / "missing.txt")
    with pytest.raises(gzip.BadGzipFile):
        celldance.read(gzip.open(io.BytesIO(path.read_bytes())))


def test_a_masked_cell_is_blank(made: Generated) -> None:
    puzzles, solutions = made.puzzles[:5], made.solutions[:5]
    masked = np.ma.masked_array(solutions, mask=puzzles == 0)
    squares = masked.reshape(-1, 9, 9)
    for boards in (masked, list(masked), squares, [list(square) for square in squares]):
        assert np.array_equal(celldance.canon(boards).reshape(-1, 81), celldance.canon(puzzles))
    assert Puzzle(masked[0]) == Puzzle(puzzles[0])
    assert celldance.check(puzzles, masked).verdicts.tolist() == ["open"] * 5


def test_an_unreadable_answer_spoils_no_other_row(made: Generated) -> None:
    puzzles, solutions = made.puzzles[:6], made.solutions[:6]
    right = lines(solutions)
    texts = ["I give up", right[1], None, float("nan"), right[4][1:], right[5]]
    numbers = solutions.astype(int)
    numbers[[0, 2, 3, 4], 40] = [10, -1, 257, 99]
    for answers in (texts, np.array(texts, object), numbers, numbers.tolist()):
        verdicts, faults = celldance.check(puzzles, answers)
        assert verdicts.tolist() == ["invalid", "right", "invalid", "invalid", "invalid", "right"]
        assert faults.shape == (6, 81) and not faults.any()


def test_generate_takes_a_pattern_a_technique_and_a_rating(made: Generated) -> None:
    cells = (made.puzzles[0] | made.puzzles[1]) > 0
    drawn = "".join(np.where(cells, "x", "."))
    for pattern in (drawn, cells, cells.reshape(9, 9).astype(int).tolist()):
        assert ((celldance.generate(2, pattern=pattern).puzzles > 0) == cells).all()
    wings, _ = celldance.generate(3, technique="x-wing")
    assert set(celldance.rate(wings).techniques) == {"X-wing"}
    ratings, _ = celldance.rate(celldance.generate(20, rating=(2.6, 3.4)).puzzles)
    assert ((2.6 <= ratings) & (ratings <= 3.4)).all()
    with pytest.raises(ValueError, match="only 1 of 2 distinct"):
        celldance.generate(2, draft=made.puzzles[0])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
@pytest.mark.parametrize("call", ["solve(b)", "check(b, b)", "shuffle(b)", "canon(b)", "rate(b)"])
def test_running_out_of_memory_raises(call: str) -> None:
    script = f"""
import resource, numpy, celldance
b = numpy.zeros((2_000_000, 81), numpy.uint8)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100_000_000,) * 2)
try:
    celldance.{call}
except MemoryError as error:
    print(error)
"""
    assert "no room" in subprocess.check_output([sys.executable, "-I", "-c", script], text=True)
