//! From a pack back to the files of a folder that builds it.

use crate::folder::join;
use crate::{Built, Engine, Format, migrations};
use rowcast_tables::{Code, Problem};

impl Built {
    /// Each file's path and bytes.
    pub fn unpack(&self, engine: &Engine) -> Result<Vec<(String, Vec<u8>)>, Problem> {
        let ledger = &self.ledger;
        let mut files = vec![("game.toml".to_string(), ledger.manifest.text().into_bytes())];
        // A pack may come from anyone, and its paths must not lead out of the folder.
        let mut add = |top: &str, path: String, bytes: &[u8]| {
            let inside =
                join("", &path).filter(|it| it.split_once('/').is_some_and(|it| it.0 == top));
            let inside = inside.ok_or_else(|| {
                let message = format!("the pack is damaged: {path:?} is no path inside {top}");
                Problem::new(Code::DamagedPack, message).file(&self.name)
            })?;
            files.push((inside, bytes.into()));
            Ok::<_, Problem>(())
        };
        for (name, bytes) in self.tables.export(engine, Format::Csv)?.files {
            add("tables", format!("tables/{name}"), &bytes)?;
        }
        ledger
            .schema
            .iter()
            .try_for_each(|it| add("schema", it.path.clone(), it.sql.as_bytes()))?;
        ledger.scripts.iter().try_for_each(|it| add("scripts", it.0.clone(), it.1.as_bytes()))?;
        for migration in ledger.migrations.values() {
            add("migrations", migration.path(), migrations::text_of(migration).as_bytes())?;
        }
        for (path, hash) in &ledger.files {
            add("media", format!("media/{path}"), ledger.blobs.get(hash).map_or(&[], |it| it))?;
        }
        Ok(files)
    }
}
