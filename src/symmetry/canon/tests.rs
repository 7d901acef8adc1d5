//! The quick search, on every instruction set, against the exhaustive one.

use super::lines::Lines;
use super::{FindForm, exhaustive};
use crate::oracle;
use crate::vector::Cpu;

#[test]
fn every_path_finds_the_same_form() {
    for (seed, clues) in (0..).zip((0..30).chain((30..=81).step_by(3)).chain([81; 10])) {
        let puzzle = oracle::random_givens(seed, clues);
        let (draft, automorphisms) = exhaustive::least(&Lines::new(&puzzle).0);
        let form = draft.symmetry().apply(&puzzle);
        for cpu in Cpu::available() {
            let found = cpu.run(FindForm(&puzzle));
            assert_eq!((found.form, found.automorphisms), (form, automorphisms), "{puzzle}");
        }
    }
}
