//! Warns of media that nothing uses.

use crate::draft::{Draft, Standing};
use crate::folder::extension;
use crate::references::UsedMedia;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Catalogue, Cell, Code, Group, Problem};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// Licences, previews in other forms and the sources of art may lie beside these without a word.
const PLAYABLE: [&str; 13] =
    ["glb", "gltf", "obj", "png", "jpg", "jpeg", "ogg", "wav", "mp3", "flac", "ttf", "otf", "ttc"];

/// `all` has the path of every file in the media folder, and `read` those that the build has read.
pub fn files(all: &[String], read: &BTreeMap<String, String>, report: &mut Report) {
    let unused = all
        .iter()
        .filter(|&path| !read.contains_key(path) && PLAYABLE.contains(&&*extension(path)));
    let mut by_folder: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for path in unused {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        by_folder.entry(folder).or_default().push((path, name));
    }
    for files in by_folder.into_values() {
        const NAMED: usize = 5;
        let names: Vec<_> = files[1..].iter().take(NAMED).map(|(_, name)| *name).collect();
        let others = match files.len() - 1 {
            0 => String::new(),
            1..=NAMED => format!(", nor {} beside it", names.join(", ")),
            count => format!(", nor {count} more beside it: {}, ...", names.join(", ")),
        };
        let problem = Problem::new(
            Code::UnusedMedia,
            format!("no MEDIA row names {}{others}", files[0].1),
        )
        .help("give it a row or delete it; a folder whose name starts with # is not looked into");
        report.push(problem.file(format!("media/{}", files[0].0)).warning());
    }
}

/// `used` has what each table refers to. A pattern is unused only if all of its matches are.
pub fn rows(
    catalogue: &Catalogue,
    drafts: &[Arc<Draft>],
    used: &[Arc<UsedMedia>],
    report: &mut Report,
) {
    let widgets = Drafts(drafts).of("db_widget");
    let names_images = widgets.order.iter().any(|&row| {
        let is_image = widgets.named(row, "kind") == Cell::Text("image");
        is_image && !widgets.is_default(row) && !widgets.named(row, "value").is_null()
    });
    for (table, schema) in catalogue.iter().filter(|(_, it)| it.group == Group::Media) {
        let users = || catalogue.iter().filter(|(_, it)| it.targets().any(|it| it == table));
        // Any font may be fallen back on, and a formula may name any image.
        let is_open = schema.name == "media_font" || schema.name == "media_image" && names_images;
        // Play may choose any row of a table that INFORMATION refers to, or that nothing does.
        if is_open
            || users().next().is_none()
            || users().any(|(_, it)| it.group == Group::Information)
        {
            continue;
        }
        let draft = &drafts[table.0];
        let keys: HashSet<_> = used.iter().filter_map(|it| it.get(&table)).flatten().collect();
        let mut written = BTreeMap::new();
        for &row in &draft.order {
            let origin = draft.origins[row];
            let own = (origin.standing != Standing::Matched).then_some(row);
            let (_, is_used) =
                written.entry((origin.spot.source, origin.spot.row, own)).or_insert((row, false));
            *is_used |= keys.contains(&draft.key_text(row));
        }
        for (row, _) in written.into_values().filter(|(_, is_used)| !is_used) {
            let problem = Problem::new(
                Code::UnusedMedia,
                "nothing refers to this row, but its files go into the pack",
            );
            report.push(draft.place(problem.help("use it, or delete it").warning(), row, None));
        }
    }
}
