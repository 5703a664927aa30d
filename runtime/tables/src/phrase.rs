//! Texts that last only while something is worked out. Their room is used again, so that a frame which
//! says what the last one did allocates nothing.

use std::cell::RefCell;
use std::fmt::{self, Write};
use std::ops::{Deref, DerefMut};

const MOST_SPARE: usize = 256;
/// In bytes.
const LARGEST_SPARE: usize = 4096;

thread_local! {
    static SPARE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// A string that starts empty, and leaves its room to the next.
#[derive(Debug)]
pub struct Scrap(String);

#[derive(Clone, Debug)]
pub enum Phrase<'a> {
    Borrowed(&'a str),
    Made(Scrap),
}

impl Default for Scrap {
    fn default() -> Scrap {
        Scrap(SPARE.with_borrow_mut(Vec::pop).unwrap_or_default())
    }
}

impl Drop for Scrap {
    fn drop(&mut self) {
        let mut room = std::mem::take(&mut self.0);
        room.clear();
        // The spares have gone if the thread is ending.
        _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < MOST_SPARE && room.capacity() <= LARGEST_SPARE {
                spare.push(room);
            }
        });
    }
}

impl Clone for Scrap {
    fn clone(&self) -> Scrap {
        Scrap::of(&self.0)
    }
}

impl Scrap {
    pub fn of(what: impl fmt::Display) -> Scrap {
        let mut scrap = Scrap::default();
        scrap.add(what);
        scrap
    }

    pub fn add(&mut self, what: impl fmt::Display) {
        _ = write!(self.0, "{what}");
    }

    /// For comparing, so that Greek's two small sigmas are one.
    pub fn in_lower_case(text: &str) -> Scrap {
        let (mut scrap, letters) = (Scrap::default(), text.chars().flat_map(char::to_lowercase));
        scrap.extend(letters.map(|it| if it == 'ς' { 'σ' } else { it }));
        scrap
    }
}

impl Deref for Scrap {
    type Target = String;

    fn deref(&self) -> &String {
        &self.0
    }
}

impl DerefMut for Scrap {
    fn deref_mut(&mut self) -> &mut String {
        &mut self.0
    }
}

impl Phrase<'_> {
    pub fn into_scrap(self) -> Scrap {
        match self {
            Phrase::Borrowed(text) => Scrap::of(text),
            Phrase::Made(scrap) => scrap,
        }
    }
}

impl Deref for Phrase<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Phrase::Borrowed(text) => text,
            Phrase::Made(scrap) => scrap,
        }
    }
}

impl PartialEq for Phrase<'_> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl<'a> From<&'a str> for Phrase<'a> {
    fn from(text: &'a str) -> Self {
        Phrase::Borrowed(text)
    }
}

impl From<Scrap> for Phrase<'_> {
    fn from(scrap: Scrap) -> Self {
        Phrase::Made(scrap)
    }
}

#[test]
fn a_word_in_capitals_compares_as_its_small_letters_do() {
    assert_eq!(*Scrap::in_lower_case("ΟΔΟΣ É"), *Scrap::in_lower_case("οδος é"));
}
