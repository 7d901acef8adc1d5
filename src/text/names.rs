//! What keys, headings and labels say about the value that they stand for.

/// What a name says that its board is. The stronger a claim to be the puzzle, the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Role {
    Solution,
    /// A solution, or a player's try at one.
    Answer,
    /// What a player has added to the puzzle, perhaps without the givens.
    Entries,
    /// A game in progress.
    State,
    #[default]
    Unknown,
    /// The puzzle, unless another name says so more plainly.
    Board,
    Puzzle,
}

const BOARD: [&str; 3] = ["board", "grid", "sudoku"];
const PUZZLE: [&str; 12] = [
    "puzzle", "quiz", "quizze", "question", "problem", "given", "mission", "unsolved", "initial",
    "original", "start", "input",
];

impl Role {
    pub fn of(name: &str) -> Role {
        let name = bare(name);

        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if let Some(role) = Role::of_puzzle(&name) {
            role
        } else if has(&["unsolved"]) {
            Role::Unknown
        } else if has(&["solution", "solved"]) {
            Role::Solution
        } else if has(&["answer", "attempt", "guess"]) {
            Role::Answer
        } else if has(&["user", "player", "entries", "notes", "candidates", "marks"]) {
            Role::Entries
        } else if has(&["state", "current", "progress", "saved", "history"]) {
            Role::State
        } else {
            Role::Unknown
        }
    }

    /// The role of a [bare] name, if that is one for the puzzle.
    pub fn of_puzzle(name: &str) -> Option<Role> {
        let stem = name.strip_suffix("string").or(name.strip_suffix('s')).unwrap_or(name);
        let names = || PUZZLE.iter().chain(&BOARD);
        // Two names make a name, as in `initial_board`.
        let mut rests = names().filter_map(|first| stem.strip_prefix(first));
        let is_name = rests.any(|rest| rest.is_empty() || names().any(|second| *second == rest));
        is_name.then(|| if BOARD.contains(&stem) { Role::Board } else { Role::Puzzle })
    }
}

/// The start of `name` in lower case, without spaces and punctuation.
pub fn bare(name: &str) -> String {
    let mut bare = String::with_capacity(name.len().min(64));
    bare.extend(name.chars().filter(|c| c.is_alphanumeric()).take(64));
    bare.make_ascii_lowercase();
    bare
}

/// Rules that we do not implement, as f-puzzles and its kin name them, in the singular.
const RULES: &str = "antiknight antiking antidiagonal arrow betweenline cage consecutive diagonal \
    disjointgroup entropicline extraregion germanwhisper hyper irregular jigsaw killer killercage \
    knight knightsmove kingsmove kropki littlekiller littlekillersum lockout modularline \
    nonconsecutive palindrome quadruple regionsumline renban sandwich sandwichsum skyscraper \
    sudokux thermo thermometer whisper windoku xsudoku xsum xv zipperline";

/// Everyday words, which are rules only where they hold a list.
const LISTED_RULES: &str = "clone difference even maximum minimum negative odd ratio region";

fn is_among(words: &str, name: &str) -> bool {
    let singular = name.strip_suffix('s').unwrap_or(name);
    words.split(' ').any(|word| word == singular)
}

/// Whether a list or an object under this [bare] key is a variant's rule.
pub fn lists_a_rule(key: &str) -> bool {
    is_among(RULES, key) || is_among(LISTED_RULES, key)
}

/// The variant's rule that `key: value` switches on, as in `antiknight: true` or `type: killer`.
pub fn rule<'a>(key: &'a str, value: &'a str) -> Option<&'a str> {
    let is_any = |text: &str, words: &[&str]| words.iter().any(|w| text.eq_ignore_ascii_case(w));
    if is_any(key, &["variant", "variants", "type", "rules", "constraints"]) {
        let value_names_one = is_among(RULES, bare(value).trim_end_matches("sudoku"));
        return value_names_one.then_some(value);
    }
    let is_on = is_any(value, &["true", "yes", "on", "1"]);
    (is_on && is_among(RULES, bare(key).trim_start_matches("is"))).then_some(key)
}
