//! The fonts that the machine has, for tools that show any text.

use cosmic_text::fontdb::Database;
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use std::sync::OnceLock;

/// They are read only when first asked for, as that takes time.
#[derive(Default)]
pub struct MachineFonts(OnceLock<Database>);

impl MachineFonts {
    /// The name, the file and the place in it of one that has this letter.
    pub fn with(&self, letter: char) -> Option<(String, Vec<u8>, u32)> {
        let fonts = self.0.get_or_init(|| {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            fonts
        });
        fonts.faces().find_map(|face| {
            fonts.with_face_data(face.id, |bytes, index| {
                FontRef::from_index(bytes, index).ok()?.charmap().map(letter)?;
                Some((face.post_script_name.clone(), bytes.into(), index))
            })?
        })
    }
}
