//! Fills `rowcast_bake`, working out only what no earlier build has.

mod cache;
mod charts;
mod probes;
mod relief;
mod shading;
mod survey;
mod texels;
mod tracing;

use crate::Progress;
use crate::report::Report;
use rowcast_assets::Assets;
use rowcast_assets::bakes::{self, BakedLight};
use rowcast_tables::{Code, Content, Hash, Problem};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use survey::Survey;

/// Raised whenever the same inputs come to give another result.
const EDITION: u32 = 1;

/// By kind and subject: the hash of the inputs, and the result.
pub type Bakes = BTreeMap<[String; 2], (String, Arc<[u8]>)>;

pub struct Oven<'a> {
    pub content: &'a Content,
    pub assets: &'a Assets,
    pub earlier: &'a Bakes,
    /// The folder that keeps results between runs.
    pub cache: Option<&'a Path>,
    pub progress: Progress<'a>,
}

impl Oven<'_> {
    fn bake(
        &self,
        all: &mut Bakes,
        [kind, subject]: [&str; 2],
        inputs: &impl Serialize,
        work: impl FnOnce() -> Result<Vec<u8>, Problem>,
    ) -> Result<(), Problem> {
        let key = [kind, subject].map(String::from);
        let inputs = Hash::of_bytes(&bakes::to_bytes(&(EDITION, kind, inputs))?).to_string();
        let bytes = match self.earlier.get(&key).filter(|it| it.0 == inputs) {
            Some(known) => known.1.clone(),
            None => cache::get(self.cache, &inputs, work)?.into(),
        };
        all.insert(key, (inputs, bytes));
        Ok(())
    }

    /// The displaced meshes, with the light as it was. Problems name only their rows.
    pub fn reliefs(&self, report: &mut Report) -> Bakes {
        let mut all = self.earlier.clone();
        all.retain(|key, _| key[0] == bakes::LIGHT);
        relief::bake_all(self, &mut all, report);
        all
    }

    /// The levels' light, with the displaced meshes as they were.
    pub fn lights(&self, report: &mut Report) -> Bakes {
        let mut all = self.earlier.clone();
        all.retain(|key, _| key[0] != bakes::LIGHT);
        for (level, _) in self.content.levels.iter().filter(|it| it.1.baked_light && !it.1.prefab) {
            let key = self.content.levels.key(level);
            let mut work = || {
                let survey = Survey::new(self.content, self.assets, level)?;
                let (atlas, doubt) = charts::lay_out(&survey)?;
                self.bake(&mut all, [bakes::LIGHT, key], &survey, || {
                    self.light(key, &survey, &atlas)
                })?;
                doubt.map_or(Ok(()), |it| {
                    Err(Problem::new(Code::Bake, it).column("light_texel").warning())
                })
            };
            report.extend(work().err().map(|it| it.table("init_level").key(key.into())));
        }
        all
    }

    fn light(&self, key: &str, survey: &Survey, atlas: &charts::Atlas) -> Result<Vec<u8>, Problem> {
        let tell =
            |percent: usize| (self.progress)(format_args!("baking the light of {key}: {percent}%"));
        tell(0);
        let tracer = tracing::Tracer::new(survey, atlas, &|it| {
            rowcast_assets::blob_bytes(self.content, it)
        })?;
        let (lightmaps, bounced) = texels::bake(&tracer, &tell);
        let probes = probes::bake(&tracer, &bounced, &tell)?;
        bakes::to_bytes(&BakedLight {
            blocks: survey.blocks.clone(),
            scenery: survey.scenery.clone(),
            meshes: survey.merged(atlas),
            lightmaps: [lightmaps[0].to_png()?, lightmaps[1].to_png()?],
            probes,
        })
    }
}
