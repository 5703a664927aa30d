//! The order in which fonts are asked for a letter.

use cosmic_text::FontSystem;
use cosmic_text::fontdb::{Database, FaceInfo, Language as Naming, Source};
use cosmic_text::skrifa::{FontRef, MetadataProvider, charmap::Charmap};
use rowcast_tables::rows::{Font, Language};
use rowcast_tables::{Content, Id};
use std::sync::Arc;

pub const FIRST_FAMILY: &str = "rowcast 0";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typeface {
    pub font: Option<Id<Font>>,
    pub bold: bool,
    pub language: Option<Id<Language>>,
}

pub struct Fonts {
    /// With none, there is only the engine's font.
    content: Option<Arc<Content>>,
    /// Each with whether the machine's own fonts are in it.
    sets: Vec<((Typeface, bool), FontSystem)>,
    /// Read only when a letter is in no other font, as that takes time.
    machines: Option<Database>,
}

fn bytes_of(content: &Content, font: Id<Font>) -> Option<&Arc<[u8]>> {
    let file = content.files.find(&content.fonts[font].file)?;
    Some(&content.blobs[content.files[file].blob].bytes)
}

/// Of a collection, the first.
fn face_in(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Option<FaceInfo> {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(bytes)));
    fonts.faces().next().cloned()
}

impl Fonts {
    pub fn new(content: Option<Arc<Content>>) -> Fonts {
        Fonts { content, sets: Vec::new(), machines: None }
    }

    pub fn is_from_right(&self, face: Typeface) -> bool {
        face.language
            .zip(self.content.as_ref())
            .is_some_and(|(it, all)| all.languages[it].right_to_left)
    }

    pub fn set(&mut self, position: usize) -> &mut FontSystem {
        &mut self.sets[position].1
    }

    pub fn set_for(&mut self, face: Typeface, with_machines: bool) -> (usize, &mut FontSystem) {
        let known = self.sets.iter().position(|it| it.0 == (face, with_machines));
        let position = known.unwrap_or_else(|| {
            let mut fonts = self.in_order(face);
            if with_machines {
                let machines = self.machines.get_or_insert_with(|| {
                    let mut machines = Database::new();
                    machines.load_system_fonts();
                    machines
                });
                for face in machines.faces() {
                    fonts.push_face_info(face.clone());
                }
            }
            let language = face.language.zip(self.content.as_ref());
            let tag = language.map_or("en", |(it, all)| all.languages.key(it)).into();
            self.sets.push(((face, with_machines), FontSystem::new_with_locale_and_db(tag, fonts)));
            self.sets.len() - 1
        });
        (position, self.set(position))
    }

    /// The shaper falls back on faces by their likeness, and then in the order in which it was
    /// given them. So all are declared alike.
    fn in_order(&self, face: Typeface) -> Database {
        let content = self.content.as_deref();
        let own = |font| face_in(bytes_of(content?, font)?.clone());
        let named = [face.font, face.language.and_then(|it| content?.languages[it].font)];
        let engines = if face.bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        let all = content.into_iter().flat_map(|it| it.fonts.iter());
        let others = all.map(|it| it.0).filter(|&it| !named.contains(&Some(it)));
        let faces = named.into_iter().flatten().filter_map(own).chain(face_in(engines));
        let mut fonts = Database::new();
        for (position, face) in faces.chain(others.filter_map(own)).enumerate() {
            let name = format!("rowcast {position}");
            let families = vec![(name.clone(), Naming::English_UnitedStates)];
            let (weight, style, stretch) = Default::default();
            let alike =
                FaceInfo { families, post_script_name: name, weight, style, stretch, ..face };
            fonts.push_face_info(alike);
        }
        fonts
    }
}

/// The letters that a game's fonts and the engine's have between them.
pub struct Coverage<'a> {
    maps: Vec<Charmap<'a>>,
    /// The rows whose files are no fonts.
    pub unread: Vec<Id<Font>>,
}

impl<'a> Coverage<'a> {
    pub fn of(content: &'a Content) -> Coverage<'a> {
        let map = |bytes: &'a [u8]| {
            Some(FontRef::from_index(bytes, 0).ok()?.charmap()).filter(Charmap::has_map)
        };
        let (mut maps, mut unread) = (Vec::from_iter(map(dejavu::sans::regular())), Vec::new());
        for (font, _) in content.fonts.iter() {
            let bytes = bytes_of(content, font).filter(|&it| face_in(it.clone()).is_some());
            match bytes.and_then(|it| map(it)) {
                Some(map) => maps.push(map),
                None => unread.push(font),
            }
        }
        Coverage { maps, unread }
    }

    pub fn has(&self, letter: char) -> bool {
        let needs_no_ink = letter.is_whitespace() || letter.is_control();
        letter.is_ascii() || needs_no_ink || self.maps.iter().any(|it| it.map(letter).is_some())
    }
}
