//! What keys, headings, titles and links say. Names match in any letter case and in the plural.

/// What a name says that its value is. The stronger a claim to be the puzzle, the later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Role {
    Notes,
    Solution,
    /// A solution, or a player's try at one.
    Answer,
    /// The board that was chosen to be checked. No name says so by itself.
    Attempt,
    /// A player's or a model's work on the puzzle.
    Progress,
    /// A fact about the puzzle, such as its author.
    Detail,
    Unknown,
    /// The puzzle, unless another name says so more plainly.
    Board,
    Puzzle,
}

const BOARD: &str = "board grid sudoku string";
const PUZZLE: &str = "puzzle quiz quizze question problem mission input";
/// These name the puzzle even beside `state`.
const GIVENS: &str = "given clue initial original start starting unsolved fixed locked editable";
const PROGRESS: &str = "attempt guess response prediction predicted pred completion submission \
    user player student my state current progress saved history entrie move";
/// A name that ends in one of these is a detail: `puzzle_id`, `Solution Count`.
const DETAILS: &str = "id index no number name title author source file line date time second \
    token count rating difficulty level size score seed tag comment category type variant rule \
    symmetry verdict result cell who user player student model split guesse technique";

/// Other rules, wherever they are named.
const RULES: &str = "antiknight antiking arrow betweenline cage diagonal disjointgroup hyper str8 \
    entropicline extraregion irregular jigsaw killer knightsmove kingsmove kropki windoku xsum \
    nonconsecutive quadruple regionsum renban samurai sandwich thermo thermometer whisper greater";
/// Everyday words and techniques, which name a rule only as a key or beside the word `sudoku`.
const EVERYDAY_RULES: &str = "clone colour consecutive constraint difference even king knight x xv \
    lockout maximum minimum miracle negative odd palindrome ratio region skyscraper variant";

/// A key, heading or label, and what it says. A parser works that out once for all its records.
#[derive(Clone)]
pub struct Name {
    pub bytes: std::sync::Arc<[u8]>,
    pub text: String,
    pub role: Role,
    /// It is the name of other rules; or its value may be one, or may mention one.
    pub is_rule: bool,
    pub is_kind: bool,
    pub is_title: bool,
}

impl Name {
    pub fn new(bytes: &[u8]) -> Name {
        let is_sign = |c: char| !c.is_alphanumeric();
        let text = String::from_utf8_lossy(bytes).trim_matches(is_sign).to_owned();
        let is_kind = !text.is_empty() && is_in("variant type kind mode constraint", &text);
        let is_title = !text.is_empty() && is_in("title name ruleset url link", &text);
        let is_rule = text.len() > 1 && is_a_rule(&text);
        Name { bytes: bytes.into(), role: Role::of(&text), text, is_rule, is_kind, is_title }
    }
}

impl Role {
    pub fn of(name: &str) -> Role {
        let words = Vec::from_iter(words(name).filter(|w| w.starts_with(char::is_alphabetic)));
        let has = |list| words.iter().any(|word| is_in(list, word));
        let only = |lists: &[&str]| words.iter().all(|w| lists.iter().any(|list| is_in(list, w)));
        match words.last() {
            None => Role::Unknown,
            _ if only(&[BOARD]) => Role::Board,
            _ if only(&[BOARD, PUZZLE]) => Role::Puzzle,
            _ if has(GIVENS) && only(&[BOARD, PUZZLE, GIVENS, "state cell"]) => Role::Puzzle,
            Some(last) if is_in(DETAILS, last) => Role::Detail,
            _ if has("note mark pencilmark candidate") => Role::Notes,
            _ if has(PROGRESS) => Role::Progress,
            _ if has("solution solved") => Role::Solution,
            _ if has("answer output target label") => Role::Answer,
            _ => Role::Unknown,
        }
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Role::Solution | Role::Answer)
    }

    pub fn is_played(self) -> bool {
        matches!(self, Role::Progress | Role::Notes)
    }
}

/// Whether a title, a link or the words beside a puzzle name other rules.
pub fn names_a_rule(text: &str) -> bool {
    if text.bytes().filter(u8::is_ascii_alphabetic).count() < 5 {
        return false;
    }
    let text = Vec::from_iter(words(text)).join(" ").replace("sudoku", " sudoku ");
    let words = Vec::from_iter([""].into_iter().chain(text.split_whitespace()).chain([""]));
    words.windows(3).any(|three| match *three {
        [_, _, "wing" | "chain" | "cycle"] => false,
        [_, "diagonal", _] if text.contains("symmetr") => false,
        [_, word, next] if is_in(RULES, word) || is_in(RULES, &[word, next].concat()) => true,
        _ => three.contains(&"sudoku") && is_in(EVERYDAY_RULES, three[1]),
    })
}

/// Whether a key, or a value such as that of `type`, is the name of other rules.
pub fn is_a_rule(name: &str) -> bool {
    names_a_rule(&format!("{name} sudoku"))
}

/// Whether `word` is one of the words of `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let is_same = |name: &[u8], word: &str| name.eq_ignore_ascii_case(word.as_bytes());
    list.as_bytes().split(|&b| b == b' ').any(|name| is_same(name, word) || is_same(name, singular))
}

/// The words and numbers of `text` in lower case: `SudokuX.aspx` has three.
fn words(text: &str) -> impl Iterator<Item = String> {
    let is_one_word = |a: &u8, b: &u8| match (a, b) {
        (b'a'..=b'z', b'A'..=b'Z') => false,
        _ => a.is_ascii_digit() == b.is_ascii_digit(),
    };
    let runs = text.split(|c: char| !c.is_alphanumeric());
    let words = runs.flat_map(move |run| run.as_bytes().chunk_by(is_one_word));
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase())
}
