//! Reads `game.toml` and `mod.toml`, and writes a game's.

use crate::text::{decode, encoding_named, line_at, with_plain_newlines};
use crate::{Folder, ImportSettings};
use rowcast_store::FORMAT;
use rowcast_tables::{Code, Problem};
use serde::Deserialize;
use std::path::Path;
use toml::Spanned;

const FILE: &str = "game.toml";
const BAD_ID: &str = "id may hold only letters, digits, `_`, `-` and `.`";
const MOD_FILE: &str = "mod.toml";

#[derive(Clone, Default)]
pub struct Manifest {
    pub id: String,
    pub title: String,
    pub version: String,
    pub format: u32,
    pub import: ImportSettings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Spanned<String>,
    title: Spanned<String>,
    version: Spanned<String>,
    format: Option<Spanned<u32>>,
    #[serde(default)]
    import: WrittenImport,
}

/// A mod's `mod.toml`, which it need not have.
#[derive(Default)]
pub struct ModManifest {
    /// What saves know it by, in place of its folder's name.
    pub id: Option<String>,
    /// The id of the game that it is for.
    pub game: Option<String>,
    /// The last of the game's migrations when it was written; empty if there were none.
    pub after: Option<String>,
    pub import: ImportSettings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMod {
    id: Option<Spanned<String>>,
    game: Option<String>,
    after: Option<String>,
    #[serde(default)]
    import: WrittenImport,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenImport {
    encoding: Option<Spanned<String>>,
    #[serde(alias = "decimal_mark")]
    decimal: Option<Spanned<String>>,
}

impl Manifest {
    pub fn read(folder: &Folder) -> Result<Manifest, Problem> {
        if !folder.has(FILE) {
            return Err(Problem::new(
                Code::Manifest,
                "the folder has no game.toml, so it is not a game",
            )
            .file(folder.name())
            .help("`rowcast new DIR` makes a game"));
        }
        read(folder, FILE, parse)
    }

    /// As a `game.toml`, less the settings for import.
    pub fn text(&self) -> String {
        let [id, title, version] =
            [&self.id, &self.title, &self.version].map(|it| serde_json::Value::from(&**it));
        let text =
            format!("id = {id}\ntitle = {title}\nversion = {version}\nformat = {}\n", self.format);
        text.replace('\x7f', "\\u007f")
    }
}

impl ModManifest {
    /// A mod that began as a copy of its game has that one's `game.toml`.
    pub fn read(folder: &Folder) -> Result<ModManifest, Problem> {
        if !folder.has(MOD_FILE) {
            let import = Manifest::read(folder).map(|it| it.import).unwrap_or_default();
            return Ok(ModManifest { import, ..ModManifest::default() });
        }
        read(folder, MOD_FILE, |text| {
            let WrittenMod { id, game, after, import } = toml::from_str(text).map_err(|error| {
                fault_at(text, error.span().map_or(0, |span| span.start), error.message())
            })?;
            if let Some(id) = id.as_ref().filter(|it| !rowcast_store::is_game_id(it.get_ref())) {
                return Err(fault_at(text, id.span().start, BAD_ID));
            }
            Ok(ModManifest {
                id: id.map(Spanned::into_inner),
                game,
                after,
                import: import.settings(text)?,
            })
        })
    }
}

impl WrittenImport {
    fn settings(self, text: &str) -> Result<ImportSettings, Problem> {
        let encoding = self.encoding.map(|label| {
            encoding_named(label.get_ref()).ok_or_else(|| {
                let message = format!("there is no encoding {:?}", label.get_ref());
                fault_at(text, label.span().start, &message)
                    .help("try windows-1252, gbk or shift_jis")
            })
        });
        let decimal = self.decimal.map(|mark| match mark.get_ref().as_str() {
            "." | "point" => Ok('.'),
            "," | "comma" => Ok(','),
            _ => Err(fault_at(text, mark.span().start, "decimal must be \".\" or \",\"")),
        });
        Ok(ImportSettings { encoding: encoding.transpose()?, decimal: decimal.transpose()? })
    }
}

fn read<T>(
    folder: &Folder,
    file: &str,
    parse: impl FnOnce(&str) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let file = folder.labelled(file);
    let text =
        decode(folder.read(&file)?, None).map_err(|problem| problem.help("save it as UTF-8"));
    text.and_then(|text| parse(&with_plain_newlines(&text))).map_err(|problem| problem.file(file))
}

fn fault_at(text: &str, offset: usize, message: &str) -> Problem {
    Problem::new(Code::Manifest, message).row(line_at(text, offset))
}

fn parse(text: &str) -> Result<Manifest, Problem> {
    let at = |offset, message: &str| fault_at(text, offset, message);
    let written: Written = toml::from_str(text).map_err(|error| {
        let help = match error.message().contains("u32") {
            true => "format is a whole number with no quotes, such as format = 1",
            false => "it needs id, title and version, each in quotes, such as version = \"1.0\"",
        };
        at(error.span().map_or(0, |span| span.start), error.message()).help(help)
    })?;
    for (name, value) in
        [("id", &written.id), ("title", &written.title), ("version", &written.version)]
    {
        if value.get_ref().trim().is_empty() {
            return Err(at(value.span().start, &format!("{name} is empty")));
        }
    }
    let id = written.id.get_ref().trim();
    if !rowcast_store::is_game_id(id) {
        return Err(at(written.id.span().start, BAD_ID));
    }
    match written.format.as_ref().map(|format| (*format.get_ref(), format.span().start)) {
        None | Some((1..=FORMAT, _)) => {}
        Some((0, offset)) => return Err(at(offset, "formats start at 1")),
        Some((newer, offset)) => {
            let message = format!(
                "the game is written for format {newer}, and this Rowcast reads up to {FORMAT}"
            );
            return Err(Problem::new(Code::NewerFormat, message)
                .row(line_at(text, offset))
                .help("update Rowcast"));
        }
    }
    Ok(Manifest {
        id: id.into(),
        title: written.title.get_ref().trim().into(),
        version: written.version.get_ref().trim().into(),
        format: written.format.map_or(1, Spanned::into_inner),
        import: written.import.settings(text)?,
    })
}

/// The `game.toml` for a folder that has just been filled; `None` if its own will do. A game that was
/// there keeps the id and version that its saves and patches know it by.
pub fn manifest_for(folder: &Path, import: ImportSettings) -> Result<Option<String>, Problem> {
    let manifest = match Manifest::read(&Folder::open(folder)?) {
        Ok(own) if own.import == import || import == ImportSettings::default() => return Ok(None),
        Ok(own) => own,
        Err(_) => {
            let real = folder.canonicalize().map_err(|error| Problem::io("open", folder, error))?;
            named_after(&real.file_name().unwrap_or_default().to_string_lossy())
        }
    };
    let encoding = import.encoding.map(|it| format!("encoding = \"{}\"\n", it.name()));
    let decimal = import.decimal.map(|mark| format!("decimal = \"{mark}\"\n"));
    let import: String = encoding.into_iter().chain(decimal).collect();
    let heading = if import.is_empty() { "" } else { "\n[import]\n" };
    Ok(Some(manifest.text() + heading + &import))
}

fn named_after(folder: &str) -> Manifest {
    let words: Vec<_> =
        folder.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = if words.is_empty() { vec!["game"] } else { words };
    let capital = |word: &&str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let title = words.iter().map(capital).collect::<Vec<String>>().join(" ");
    let mut id = words.join("_").to_lowercase();
    id.retain(|c| c.is_alphanumeric() || c == '_');
    Manifest { id, title, version: "0.1.0".into(), format: FORMAT, ..Manifest::default() }
}
