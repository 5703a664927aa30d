//! VESA's MPCDI, in its 2d and 3d profiles: a zip archive, or its XML with the other files beside.

use super::Reading;
use super::draft::{Draft, MOST_CHANNELS, part_of};
use super::files::{MOST_BYTES, beside, extension, text_of, too_large};
use super::meshes::mask;
use super::pfm::Pfm;
use super::projections::{USUAL_DISTANCE, of_sides};
use crate::{Channel, Mask, Plane, Projection, turn};
use glam::{Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use rowcast_tables::{Code, Problem};
use roxmltree::{Document, Node};
use std::cell::RefCell;
use std::io::{Cursor, Read};

/// The tangents of half the most that a 2d profile's wall fills, across and up.
const WIDEST_WALL: Vec2 = Vec2::new(2.0, 0.577);

/// Gives what messages call a file that the XML names, and its bytes.
type Fetch<'a> = &'a dyn Fn(&str) -> Result<(String, Vec<u8>), Problem>;

pub fn read_archive(reading: &Reading, file: &str, bytes: &[u8]) -> Result<Draft, Problem> {
    let damaged = |why: &dyn std::fmt::Display| {
        Problem::new(Code::Rig, format!("the archive is damaged: {why}"))
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|it| damaged(&it))?;
    let count = archive.len();
    let name = |at| Some(archive.by_index_raw(at).ok()?.name().ok()?.replace('\\', "/"));
    let names: Vec<_> = (0..count).map(name).map(Option::unwrap_or_default).collect();
    let is_xml = |it: &&String| extension(it) == "xml" && !it.starts_with("__MACOSX");
    let xml =
        names.iter().filter(is_xml).min_by_key(|it| !it.to_lowercase().ends_with("mpcdi.xml"));
    let xml = xml.ok_or_else(|| Problem::new(Code::Rig, "the archive holds no XML file"))?;
    let archive = RefCell::new((archive, MOST_BYTES));
    let fetch = |path: &str| {
        let inner =
            if path == xml { xml.clone() } else { beside(xml, path.trim_start_matches("./")) };
        let at = names.iter().position(|it| it.eq_ignore_ascii_case(&inner));
        let at = at.ok_or_else(|| Problem::new(Code::Io, format!("the archive lacks {inner}")))?;
        let ((archive, room), mut bytes) = (&mut *archive.borrow_mut(), Vec::new());
        let entry = archive.by_index(at).map_err(|it| damaged(&it))?;
        entry.take(*room + 1).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
        *room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(file))?;
        Ok((format!("{file}/{inner}"), bytes))
    };
    let (name, text) = fetch(xml)?;
    Reader { reading, file: &name, fetch: &fetch }.read(&text_of(&text))
}

pub fn read_bare(reading: &Reading, file: &str, text: &str) -> Result<Draft, Problem> {
    let fetch = |path: &str| {
        let name = beside(file, path);
        let lacks = |it: Problem| Problem::new(it.code, format!("it names {name}: {}", it.message));
        Ok((name.clone(), reading.bytes(&name).map_err(lacks)?))
    };
    Reader { reading, file, fetch: &fetch }.read(text)
}

fn children<'a, 'b>(node: Node<'a, 'b>, name: &'a str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |it| it.tag_name().name().eq_ignore_ascii_case(name))
}

/// That of an attribute or of a child, in any letter case.
fn text<'a>(node: Node<'a, '_>, name: &'a str) -> Option<&'a str> {
    let attribute = node.attributes().find(|it| it.name().eq_ignore_ascii_case(name));
    let found = attribute.map(|it| it.value()).or_else(|| children(node, name).next()?.text());
    found.map(str::trim).filter(|it| !it.is_empty())
}

struct Reader<'a> {
    reading: &'a Reading,
    file: &'a str,
    fetch: Fetch<'a>,
}

impl Reader<'_> {
    fn problem(&self, code: Code, node: Node<'_, '_>, words: impl std::fmt::Display) -> Problem {
        let line = node.document().text_pos_at(node.range().start).row;
        Problem::new(code, format!("<{}> {words}", node.tag_name().name()))
            .file(self.file)
            .line(line)
    }

    fn number(&self, node: Node<'_, '_>, name: &str, usual: Option<f32>) -> Result<f32, Problem> {
        let given = text(node, name).map(|it| it.replace(',', ".").parse::<f32>().ok());
        let number = given.unwrap_or(usual).filter(|it| it.abs() <= 1e6);
        number.ok_or_else(|| {
            self.problem(Code::Rig, node, format_args!("needs a number for `{name}`"))
        })
    }

    fn read(&self, xml: &str) -> Result<Draft, Problem> {
        let mut draft = Draft::default();
        let document = Document::parse(xml.trim_start())
            .map_err(|it| Problem::new(Code::Rig, format!("{} is not XML: {it}", self.file)))?;
        let root = document.root_element();
        let profile = text(root, "profile").unwrap_or_default().to_lowercase();
        if !root.tag_name().name().eq_ignore_ascii_case("mpcdi") {
            let problem = self.problem(
                Code::Unsupported,
                root,
                "starts no MPCDI file, and other XML is not supported",
            );
            self.reading.tell(problem.help("SGCT's configurations are read as JSON"));
        } else if !["2d", "3d"].contains(&&*profile) {
            let words =
                format!("has the profile {profile:?}; only \"2d\" and \"3d\" are supported");
            self.reading.tell(self.problem(Code::Unsupported, root, words));
        } else {
            let buffers = children(root, "display").flat_map(|it| children(it, "buffer"));
            for region in buffers.flat_map(|it| children(it, "region")).take(MOST_CHANNELS + 1) {
                match self.channel(region, profile == "2d", &draft) {
                    Ok(channel) => draft.channels.push(channel),
                    Err(problem) => self.reading.tell(problem),
                }
            }
        }
        Ok(draft)
    }

    fn channel(
        &self,
        region: Node<'_, '_>,
        is_flat: bool,
        draft: &Draft,
    ) -> Result<Channel, Problem> {
        let id = text(region, "id").unwrap_or_default();
        let mut channel = Channel::new(draft.free_name(id, "region"));
        let numbers = |node, names: [&str; 2], usual| -> Result<Vec2, Problem> {
            Ok(Vec2::new(self.number(node, names[0], usual)?, self.number(node, names[1], usual)?))
        };
        let pixels = numbers(region, ["xResolution", "yResolution"], None)?;
        let part = Vec4::from((
            numbers(region, ["x", "y"], Some(0.0))?,
            numbers(region, ["xSize", "ySize"], Some(1.0))?,
        ));
        if pixels.min_element() < 1.0
            || pixels.max_element() > 16384.0
            || part.zw().min_element() < 1e-4
        {
            return Err(self.problem(
                Code::Rig,
                region,
                "must have a size above 0, and 1 to 16384 pixels a side",
            ));
        }
        channel.size = part_of([1; 2], pixels);
        if is_flat {
            let buffer = region.parent().unwrap_or(region);
            let stated = numbers(buffer, ["xResolution", "yResolution"], None).ok();
            let whole = stated.filter(|it| it.min_element() >= 1.0).unwrap_or(pixels / part.zw());
            let half = whole * (WIDEST_WALL / whole).min_element();
            let [left, right] = [part.x, part.x + part.z].map(|it| (it * 2.0 - 1.0) * half.x);
            let [top, bottom] = [part.y, part.y + part.w].map(|it| (1.0 - it * 2.0) * half.y);
            let plane = Plane::before(
                Vec3::ZERO,
                Quat::IDENTITY,
                [left, right, bottom, top],
                USUAL_DISTANCE,
            );
            channel.project("corners", Projection::Flat(plane));
        } else {
            channel.project("angles", Projection::Flat(self.frustum(region)?));
        }
        let sets = children(region.document().root_element(), "files")
            .flat_map(|it| children(it, "fileset"));
        for entry in sets.filter(|&it| text(it, "region") == Some(id)).flat_map(|it| it.children())
        {
            self.add_file(entry, is_flat.then_some(part), &mut channel)?;
        }
        Ok(channel)
    }

    fn frustum(&self, region: Node<'_, '_>) -> Result<Plane, Problem> {
        let frustum = children(region, "frustum").next();
        let frustum =
            frustum.ok_or_else(|| self.problem(Code::Rig, region, "needs a <frustum>"))?;
        let [yaw, pitch, roll] =
            ["yaw", "pitch", "roll"].map(|it| self.number(frustum, it, Some(0.0)));
        let [left, right, down, up] = ["leftAngle", "rightAngle", "downAngle", "upAngle"]
            .map(|it| self.number(frustum, it, None));
        let sides = of_sides([-left?, right?, -down?, up?]).ok_or_else(|| {
            self.problem(
                Code::Rig,
                frustum,
                "must leave a picture between its angles, each under 90 degrees out",
            )
            .help("`leftAngle` and `downAngle` are below 0 when they lie to the left and down")
        })?;
        Ok(Plane::before(Vec3::ZERO, turn(yaw?, pitch?, roll?), sides, USUAL_DISTANCE))
    }

    fn add_file(
        &self,
        entry: Node<'_, '_>,
        part: Option<Vec4>,
        channel: &mut Channel,
    ) -> Result<(), Problem> {
        let Some(path) = text(entry, "path") else {
            return Ok(());
        };
        let fetch = || {
            (self.fetch)(path).map_err(|it| {
                self.problem(it.code, entry, format_args!("cannot be read: {}", it.message))
            })
        };
        let lack =
            |words| self.reading.tell(self.problem(Code::Unsupported, entry, words).warning());
        let map = || -> Result<Option<Mask>, Problem> {
            let ((name, bytes), gamma) =
                (fetch()?, self.number(entry, "gammaEmbedded", Some(1.0))?);
            mask(self.reading, &bytes, Some(gamma.clamp(0.1, 10.0)))
                .map(Some)
                .map_err(|it| it.file(name))
        };
        match &*entry.tag_name().name().to_lowercase() {
            "geometrywarpfile" => {
                if text(entry, "interpolation").is_some_and(|it| !it.eq_ignore_ascii_case("linear"))
                {
                    lack("has an interpolation that is not supported: it is linear");
                }
                let (name, bytes) = fetch()?;
                let mut grid = Pfm::read(&name, &bytes).map_err(|it| it.file(&name))?;

                grid.region = part.unwrap_or(grid.region);
                channel.warp(grid.warp(self.reading, Default::default()));
            }
            "alphamap" => channel.correction.blend = map()?,
            "betamap" => channel.correction.black = map()?,
            _ => lack("is not supported: it is left out"),
        }
        Ok(())
    }
}
