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
use rowcast_assets::bakes::{self, BakedLight, Traced};
use rowcast_tables::rows::Level;
use rowcast_tables::{Code, Content, Hash, Id, Problem};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use survey::Survey;

/// Raised whenever the same inputs come to give another result.
const EDITION: u32 = 1;

/// The hash of the inputs, and the result.
type Bake = (String, Arc<[u8]>);
/// By kind and subject.
pub type Bakes = BTreeMap<[String; 2], Bake>;

pub struct Oven<'a> {
    pub content: &'a Content,
    pub assets: &'a Assets,
    pub earlier: &'a Bakes,
    /// The folder that keeps results between runs.
    pub cache: Option<&'a Path>,
    pub progress: Progress<'a>,
}

fn named(kind: &str, inputs: &impl Serialize) -> Result<String, Problem> {
    Ok(Hash::of_bytes(&bakes::to_bytes(&(EDITION, kind, inputs))?).to_string())
}

impl Oven<'_> {
    /// The last build's result, if it had these inputs.
    fn known(&self, key: [&str; 2], inputs: &str) -> Option<&Arc<[u8]>> {
        self.earlier.get(&key.map(String::from)).filter(|it| it.0 == inputs).map(|it| &it.1)
    }

    /// The displaced meshes, with the light as it was. Problems name only their rows.
    pub fn reliefs(&self, report: &mut Report) -> Bakes {
        let mut all = self.earlier.clone();
        all.retain(|key, _| key[0] == bakes::LIGHT);
        relief::bake_all(self, &mut all, report);
        all
    }

    /// The levels' light, with the displaced meshes as they were. If it `skips`, it traces none.
    pub fn lights(&self, skips: bool, report: &mut Report) -> Bakes {
        let mut all = self.earlier.clone();
        all.retain(|key, _| key[0] != bakes::LIGHT);
        for (level, _) in self.content.levels.iter().filter(|it| it.1.baked_light && !it.1.prefab) {
            let key = self.content.levels.key(level);
            let baked = self
                .light(level, skips, report)
                .map_err(|it| it.table("init_level").key(key.into()));
            all.extend(
                report.keep(baked).flatten().map(|it| ([bakes::LIGHT, key].map(String::from), it)),
            );
        }
        all
    }

    /// Its inputs are only those of the tracing. The rest is quick, and is made anew.
    fn light(
        &self,
        level: Id<Level>,
        skips: bool,
        report: &mut Report,
    ) -> Result<Option<Bake>, Problem> {
        let (key, survey) =
            (self.content.levels.key(level), Survey::new(self.content, self.assets, level)?);
        let (atlas, growth) = charts::lay_out(&survey)?;
        report.extend(doubts(key, &survey, growth));
        let inputs = named(bakes::LIGHT, &survey.optics())?;
        let traced = match self.known([bakes::LIGHT, key], &inputs) {
            Some(known) => bakes::from_bytes::<BakedLight>(known)?.traced,
            None if skips => match cache::kept(self.cache, &inputs) {
                Some(bytes) => bakes::from_bytes(&bytes)?,
                None => return Ok(None),
            },
            None => bakes::from_bytes(&cache::get(self.cache, &inputs, || {
                self.trace(key, &survey, &atlas)
            })?)?,
        };
        let (meshes, Survey { blocks, scenery, .. }) = (survey.merged(&atlas), survey);
        Ok(Some((inputs, bakes::to_bytes(&BakedLight { blocks, scenery, meshes, traced })?.into())))
    }

    fn trace(&self, key: &str, survey: &Survey, atlas: &charts::Atlas) -> Result<Vec<u8>, Problem> {
        let tell =
            |percent: usize| (self.progress)(format_args!("baking the light of {key}: {percent}%"));
        tell(0);
        let tracer = tracing::Tracer::new(survey, atlas, &|it| {
            rowcast_assets::blob_bytes(self.content, it)
        })?;
        let (lightmaps, bounced) = texels::bake(&tracer, &tell);
        bakes::to_bytes(&Traced {
            brightest: survey.brightest,
            lightmaps: [lightmaps[0].to_png()?, lightmaps[1].to_png()?],
            probes: probes::bake(&tracer, &bounced, &tell)?,
        })
    }
}

/// Warns of all that is baked far more coarsely than asked. All texels have grown by `growth`.
fn doubts(level: &str, survey: &Survey, growth: f32) -> Vec<Problem> {
    let doubt = |[table, key, column, help]: [&str; 4], message: String| {
        Problem::new(Code::Bake, message)
            .table(table)
            .key(key.into())
            .column(column)
            .help(help)
            .warning()
    };
    let mut all = Vec::from_iter(survey.coarse.iter().map(|(table, key, texel)| {
        let help =
            "give the part that is played on a row of its own, and this a light_detail of 0.4";
        doubt(
            [table, key, "light_detail", help],
            format!("this is so large that its lightmap's texels are {texel:.1} m wide"),
        )
    }));
    let help = "give distant ground a light_detail of 0.4 or less";
    if growth > 1.0 {
        let message = format!("the lightmap is full, so its texels are {growth:.1} times as wide");
        all.push(doubt(["init_level", level, "light_texel", help], message));
    }
    let (_, spacing, _) = probes::grid(survey);
    if spacing > survey.probe_spacing * survey::COARSE {
        let message = format!("the level is so large that its probes lie {spacing:.1} m apart");
        all.push(doubt(["init_level", level, "probe_spacing", help], message));
    }
    all
}
