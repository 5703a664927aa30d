//! Bakes a model file, unless it and the files that it names are as they were at the last build.

use super::Importer;
use rowcast_assets::Model;
use rowcast_tables::Problem;
use std::sync::Arc;

pub struct Baked {
    pub model: Model,
    /// Of the bake's bytes.
    pub hash: String,
    pub warnings: Vec<Problem>,
    /// Each file that was asked for, with its hash if it could be read.
    asked: Vec<(String, Option<String>)>,
    /// The bake and its images, by hash.
    blobs: Vec<(String, Arc<[u8]>)>,
}

/// What an importer has asked for and kept since a bake began.
#[derive(Default)]
pub struct Trail {
    pub asked: Vec<(String, Option<String>)>,
    pub blobs: Vec<(String, Arc<[u8]>)>,
}

impl Importer<'_> {
    pub(crate) fn baked(&mut self, path: &str) -> Result<Arc<Baked>, Problem> {
        let earlier = self.cache.models.get(path).cloned();
        let is_current = |baked: &Arc<Baked>| {
            baked
                .asked
                .iter()
                .all(|(path, hash)| self.fetch(path).ok().map(|(now, _)| now) == *hash)
        };
        if let Some(baked) = earlier.filter(is_current) {
            let files =
                baked.asked.iter().filter_map(|(path, hash)| Some((path.clone(), hash.clone()?)));
            self.files.extend(files);
            self.blobs.extend(baked.blobs.iter().cloned());
            return Ok(baked);
        }
        (self.progress)(format_args!("baking {path}"));
        (self.trail, self.warnings) = Default::default();
        let model = self.model(path)?;
        let hash = self.keep_blob(model.to_bytes()?.into());
        let (Trail { asked, blobs }, warnings) =
            (std::mem::take(&mut self.trail), std::mem::take(&mut self.warnings));
        let baked = Arc::new(Baked { model, hash, warnings, asked, blobs });
        self.cache.models.insert(path.into(), baked.clone());
        Ok(baked)
    }
}
