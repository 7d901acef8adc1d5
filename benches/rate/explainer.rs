//! `rate --scale se -j 1` against skfr, and both against Sudoku Explainer's own ratings.

use std::path::Path;

use celldance::{Puzzle, SeRating};

use crate::support::{celldance, data, extra, peer, puzzles_in, race};
use crate::{column, output};

/// Each class of puzzles, by the Explainer's rating in tenths.
const CLASSES: [(&str, u8, u8); 3] =
    [("Up to 4.4", 0, 44), ("4.5 to 7.4", 45, 74), ("7.5+", 75, 75)];

/// Berthier's rated puzzles if they are at hand, and otherwise our own.
fn rated() -> Vec<(Puzzle, SeRating)> {
    let own = data("explainer.tsv");
    let (puzzles, ratings, index) =
        match extra("puzzles/typical.txt").zip(extra("known/explainer.txt")) {
            Some((puzzles, ratings)) => (puzzles, ratings, 0),
            None => (own.clone(), own, 1),
        };
    let ratings = column(&std::fs::read_to_string(ratings).unwrap(), index);
    puzzles_in(&puzzles).into_iter().zip(ratings.iter().map(|text| text.parse().unwrap())).collect()
}

/// Prints how often we agree with the Explainer, and then times `size` puzzles rated up to 7.4.
pub fn compare(skfr: Option<&str>, size: usize, rounds: usize) {
    let rated = rated();
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("puzzles.txt");
    write(&input, rated.iter().map(|(puzzle, _)| puzzle));
    let ours = column(&output(celldance("rate --scale se").arg(&input)), 1);
    println!("| Explainer's rating | Puzzles | The same | Within 0.1 |\n|---|--:|--:|--:|");
    for (name, least, most) in CLASSES {
        let pairs = rated.iter().zip(&ours).map(|((_, theirs), ours)| {
            (theirs.tenths(), ours.parse::<SeRating>().unwrap().tenths())
        });
        let in_class = pairs.filter(|(theirs, _)| (least..=most).contains(theirs));
        let gaps = Vec::from_iter(in_class.map(|(theirs, ours)| theirs.abs_diff(ours)));
        let [same, near] = [0, 1].map(|most| gaps.iter().filter(|&&gap| gap <= most).count());
        println!("| {name} | {} | {same} | {near} |", gaps.len());
    }

    let named = rated.iter().filter(|(_, rating)| *rating < SeRating::BEYOND);
    let sample = Vec::from_iter(named.map(|(puzzle, _)| puzzle).take(size));
    write(&input, sample.iter().copied());
    let costs = race(rounds, || {
        let mut rivals = vec![celldance("rate --scale se -j 1 puzzles.txt")];
        // skfr adds the extension itself, and writes its results beside its input.
        rivals.extend(skfr.map(|skfr| peer(&format!("{skfr} --input=puzzles"))));
        for rival in &mut rivals {
            rival.current_dir(&folder);
        }
        rivals
    });
    println!("\nCPU time a puzzle on one thread, on {} rated up to 7.4:", sample.len());
    for (name, cost) in ["celldance", "skfr"].into_iter().zip(&costs) {
        let each = cost.cpu * 1e6 / sample.len() as f64;
        println!("{name}: {each:.0} µs, {:.1} times ours", cost.cpu / costs[0].cpu);
    }
}

fn write<'a>(path: &Path, puzzles: impl Iterator<Item = &'a Puzzle>) {
    std::fs::write(path, String::from_iter(puzzles.map(|puzzle| format!("{puzzle}\n")))).unwrap();
}
