//! `rate -j 1` against skfr, and both against Sudoku Explainer's own ratings.

use std::ops::RangeInclusive;
use std::path::Path;

use celldance::{Puzzle, SeRating};

use crate::support::{celldance, data, extra, peer, puzzles_in, race};
use crate::{column, output};

/// Each class of puzzles by the Explainer's rating in tenths, with a sample size that takes skfr a
/// few seconds.
const CLASSES: [(&str, RangeInclusive<u8>, usize); 4] = [
    ("Up to 7.4", 0..=74, 3000),
    ("7.5 to 9.1", 75..=91, 200),
    ("9.2 to 10.4", 92..=104, 48),
    ("10.5 to 11.9", 105..=119, 12),
];

/// A file with puzzles in its first column, and a file with their ratings in the given one.
fn read(puzzles: &Path, ratings: &Path, index: usize) -> Vec<(Puzzle, u8)> {
    let ratings = column(&std::fs::read_to_string(ratings).unwrap(), index);
    puzzles_in(puzzles).into_iter().zip(ratings.iter().map(|text| tenths(text))).collect()
}

fn tenths(rating: &str) -> u8 {
    rating.parse::<SeRating>().unwrap().tenths()
}

/// Berthier's rated puzzles if they are at hand, and otherwise our own.
fn rated() -> Vec<(Puzzle, u8)> {
    let names = ["puzzles/typical.txt", "known/explainer.txt", "known/explainer-hard.tsv"];
    let [Some(puzzles), Some(ratings), Some(hard)] = names.map(extra) else {
        return read(&data("explainer.tsv"), &data("explainer.tsv"), 1);
    };
    let hardest = read(&hard, &hard, 1).into_iter().filter(|&(_, rating)| rating > 91);
    read(&puzzles, &ratings, 0).into_iter().chain(hardest).collect()
}

/// Prints, for each class, how often we agree with the Explainer, and the time on an even sample.
pub fn compare(skfr: Option<&str>, scale: f64, rounds: usize) {
    let rated = rated();
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("puzzles.txt");
    let in_folder = |mut command: std::process::Command| {
        command.current_dir(&folder).env("OMP_NUM_THREADS", "1");
        command
    };
    println!("Times are CPU time a puzzle, on one thread.\n");
    println!("| Rating | Puzzles | The same | Within 0.1 | Sample | celldance | skfr | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, ratings, size) in CLASSES {
        let class = Vec::from_iter(rated.iter().filter(|(_, rating)| ratings.contains(rating)));
        if class.is_empty() {
            println!("| {name} | 0 | | | | | | |");
            continue;
        }
        write(&input, class.iter().map(|(puzzle, _)| puzzle));
        let ours = column(&output(celldance("rate").arg(&input)), 1);
        let gaps = class.iter().zip(&ours).map(|((_, theirs), ours)| theirs.abs_diff(tenths(ours)));
        let [same, near] = [0, 1].map(|most| gaps.clone().filter(|&gap| gap <= most).count());

        let size = ((size as f64 * scale) as usize).clamp(1, class.len());
        write(&input, (0..size).map(|index| &class[(2 * index + 1) * class.len() / (2 * size)].0));
        let costs = race(rounds, || {
            // skfr adds the extension itself, and writes its results beside its input.
            let theirs = skfr.map(|skfr| peer(&format!("{skfr} --input=puzzles")));
            [celldance("rate -j 1 puzzles.txt")].into_iter().chain(theirs).map(in_folder).collect()
        });
        let each = |index: usize| format!("{:.3} ms", costs[index].cpu * 1e3 / size as f64);
        let theirs = costs
            .get(1)
            .map_or("|".into(), |cost| format!("{} | {:.1}", each(1), cost.cpu / costs[0].cpu));
        println!(
            "| {name} | {} | {same} | {near} | {size} | {} | {theirs} |",
            class.len(),
            each(0)
        );
    }
}

fn write<'a>(path: &Path, puzzles: impl Iterator<Item = &'a Puzzle>) {
    std::fs::write(path, String::from_iter(puzzles.map(|puzzle| format!("{puzzle}\n")))).unwrap();
}
