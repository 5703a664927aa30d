//! The games that are measured, written as ordinary folders and built by the ordinary build.

use crate::Result;
use fastrand::Rng;
use glam::Vec3;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const ITEM_SCHEMA: &str = include_str!("items.sql");
const CUBE: &str = include_str!("cube.obj");
const KINDS: usize = 100;

#[derive(Clone, Copy)]
pub enum Sample {
    /// Rows of the engine's `init_scenery`: 15 columns, a text key, and references to small tables.
    Scenery,
    /// Rows of a game's own table: 10 columns and a sparse integer key. Each refers to a small
    /// table, and to a random row of its own.
    Items,
    /// Blocks that each refer to a random one of as many materials.
    Blocks,
}

impl Sample {
    pub const ALL: [Sample; 3] = [Sample::Scenery, Sample::Items, Sample::Blocks];

    pub fn name(self) -> &'static str {
        match self {
            Sample::Scenery => "scenery",
            Sample::Items => "items",
            Sample::Blocks => "blocks",
        }
    }

    fn files(self, rows: usize) -> Files {
        match self {
            Sample::Scenery => scenery(rows),
            Sample::Items => items(rows),
            Sample::Blocks => blocks(rows),
        }
    }
}

/// The key of the `row`th row of `db_ware`.
fn item_key(row: usize) -> i64 {
    row as i64 * 7 + 3
}

pub struct Games {
    folder: TempDir,
    /// In a run for `--growth`: how many times its usual size each benchmark has.
    pub scale: Option<usize>,
}

type Files = Vec<(&'static str, String)>;

impl Games {
    pub fn new(scale: Option<usize>) -> Result<Games> {
        Ok(Games { folder: tempfile::tempdir()?, scale })
    }

    pub fn scaled(&self, usual: usize) -> usize {
        usual * self.scale.unwrap_or(1)
    }

    /// A run for growth takes only the first.
    pub fn sizes(&self, usual: &[usize]) -> Vec<usize> {
        self.scale.map_or_else(|| usual.into(), |it| vec![usual[0] * it])
    }

    /// A run for growth has fewer.
    pub fn rounds(&self, usual: usize) -> usize {
        if self.scale.is_some() { ((usual / 8) | 1).max(3) } else { usual }
    }

    pub fn sample(&self, sample: Sample, rows: usize) -> Result<PathBuf> {
        self.pack(&format!("{}-{rows}", sample.name()), || sample.files(rows))
    }

    pub fn folder(&self, sample: Sample, rows: usize) -> Result<PathBuf> {
        self.write(&format!("{}-{rows}", sample.name()), sample.files(rows))
    }

    /// A cube at each place, under one sun and before a plain background. The eye floats at the
    /// origin.
    pub fn cubes(&self, places: &[Vec3]) -> Result<PathBuf> {
        let cube = |row: usize| {
            let Vec3 { x, y, z } = places[row];
            format!("cube_{row},level,cube,{x},{y},{z},plain")
        };
        let sky =
            "key,zenith,horizon,ground,sun_size,sun_yaw,sun_pitch\nday,#000,#000,#000,0,180,45";
        self.pack("cubes", || {
            vec![
                (
                    "tables/init_scenery.csv",
                    sheet("key,level,model,x,y,z,material", places.len(), cube),
                ),
                ("tables/media_model.csv", "key,file\ncube,cube.obj".into()),
                ("tables/db_setting.csv", "field_of_view,frame_cap\n45,0".into()),
                ("tables/db_sky.csv", sky.into()),
                ("tables/db_quality.csv", "key,shadow_size,antialiasing\nmedium,0,none".into()),
            ]
        })
    }

    /// Builds the pack the first time that it is asked for.
    fn pack(&self, name: &str, files: impl FnOnce() -> Files) -> Result<PathBuf> {
        let pack = self.folder.path().join(format!("{name}.pack"));
        if !pack.exists() {
            let folder = self.write(name, files())?;
            build(&folder, &pack)?;
            fs::remove_dir_all(folder)?;
        }
        Ok(pack)
    }

    /// A folder with these files, and a level to play.
    pub fn write(
        &self,
        name: &str,
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
    ) -> Result<PathBuf> {
        eprintln!("making {name}");
        let folder = self.folder.path().join(name);
        let write =
            |path: &Path, bytes: &[u8]| rowcast_store::write_file(&folder.join(path), bytes);
        for (path, text) in [
            ("game.toml", &*format!("id = \"{name}\"\ntitle = \"{name}\"\nversion = \"1\"")),
            ("tables/init_level.csv", "key,gravity\nlevel,0"),
            ("tables/init_start.csv", "key,level\nstart,level"),
            ("media/cube.obj", CUBE),
        ] {
            write(path.as_ref(), text.as_bytes())?;
        }
        files.into_iter().try_for_each(|(path, bytes)| write(path.as_ref(), bytes.as_ref()))?;
        Ok(folder)
    }
}

/// All that `rowcast build` does.
pub fn build(folder: &Path, pack: &Path) -> Result<()> {
    rowcast::internal::open(folder, &|_| {})?.into_pack()?.save(pack)?;
    Ok(())
}

pub fn sheet(header: &str, rows: usize, row: impl FnMut(usize) -> String) -> String {
    std::iter::once(header.into()).chain((0..rows).map(row)).collect::<Vec<_>>().join("\n")
}

fn place(random: &mut Rng) -> String {
    [(); 3].map(|()| format!("{:.2}", random.f32() * 2000.0 - 1000.0)).join(",")
}

fn scenery(rows: usize) -> Files {
    let mut random = Rng::with_seed(1);
    let prop = |row| {
        let (model, yaw) = (random.usize(..KINDS), random.u32(..360));
        format!("prop_{row},level,model_{model},{},{yaw}", place(&mut random))
    };
    vec![
        ("tables/init_scenery.csv", sheet("key,level,model,x,y,z,yaw", rows, prop)),
        ("tables/media_model.csv", sheet("key,file", KINDS, |row| format!("model_{row},cube.obj"))),
    ]
}

fn items(rows: usize) -> Files {
    let mut random = Rng::with_seed(2);
    let item = |row| {
        let (id, part) = (item_key(row), item_key(random.usize(..rows)));
        let (kind, price, rare) = (random.usize(..KINDS), random.u32(..10_000), random.u8(..2));
        let size = place(&mut random);
        format!("{id},Item number {row},kind_{kind},{part},{price},{},{rare},{size}", random.f32())
    };
    let header = "id,name,kind,made_from,price,weight,rare,width,height,depth";
    vec![
        ("schema/items.sql", ITEM_SCHEMA.into()),
        ("tables/db_ware.csv", sheet(header, rows, item)),
        ("tables/db_ware_kind.csv", sheet("key", KINDS, |row| format!("kind_{row}"))),
    ]
}

fn blocks(rows: usize) -> Files {
    let mut random = Rng::with_seed(3);
    let block =
        |row| format!("block_{row},level,{},paint_{}", place(&mut random), random.usize(..rows));
    let paint = |row| format!("paint_{row},{}", 1 + row % 1000);
    vec![
        ("tables/init_block.csv", sheet("key,level,x,y,z,material", rows, block)),
        ("tables/db_material.csv", sheet("key,tile_size", rows, paint)),
    ]
}
