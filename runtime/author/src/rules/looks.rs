//! Warns of cells that would change nothing in the picture.

use super::at::{At, Fault, Rule, warn_of};
use crate::report::Report;
use crate::tables::Drafts;

const RULES: [(&str, Rule); 8] = [
    ("db_material", glowless),
    ("db_quality", unsampled),
    ("init_light", coneless),
    ("db_material", heightless),
    ("db_material", otherwise_shaded),
    ("db_sky", fogless),
    ("media_model", endlessly_coarser),
    ("media_model", nothing_coarser),
];

pub fn check(drafts: Drafts<'_>, report: &mut Report) {
    warn_of(&RULES, drafts, report);
}

/// The first of these that is not at its default.
fn first_set(row: At<'_>, columns: &[&'static str]) -> Option<&'static str> {
    let schema = &row.draft.schema;
    let is_set = |name: &&str| {
        schema.column(name).is_some_and(|at| {
            let (own, usual) = (row.draft.cell(row.row, at), schema.columns[at].default.cell());
            own != usual && (own.as_number().is_none() || own.as_number() != usual.as_number())
        })
    };
    columns.iter().copied().find(is_set)
}

fn heightless(material: At<'_>) -> Fault {
    let column = first_set(material, &["parallax", "displacement"])?;
    let message = match material.cell("height_map").is_null() {
        true => "this does nothing without a height_map",
        false if column == "parallax" && material.number("displacement")? != 0.0 => {
            "a material that has a displacement has no parallax"
        }
        false => return None,
    };
    Some((column, message.into()))
}

fn otherwise_shaded(material: At<'_>) -> Fault {
    let shading = material.word("shading");
    let column = first_set(
        material,
        match shading {
            "metallic" => &[],
            "diffuse" => &["metalness", "metal_map", "roughness", "shine"],
            "unlit" => &["metalness", "metal_map", "normal_map", "occlusion_map", "parallax"],
            _ => &["metalness", "metal_map"],
        },
    )?;
    Some((column, format!("this does nothing with the shading {shading:?}")))
}

fn glowless(material: At<'_>) -> Fault {
    let column = first_set(material, &["glow_strength"])?;
    first_set(material, &["glow", "glow_map"])
        .is_none()
        .then(|| (column, "this does nothing without a glow or a glow_map".into()))
}

fn unsampled(quality: At<'_>) -> Fault {
    ((quality.word("lighting"), quality.word("antialiasing")) == ("deferred", "msaa")).then(|| {
        ("antialiasing", "deferred lighting has no \"msaa\", so this gives \"fxaa\"".into())
    })
}

fn coneless(light: At<'_>) -> Fault {
    let column = first_set(light, &["cone"]).filter(|_| light.word("kind") != "spot")?;
    Some((column, "only a light of the kind \"spot\" has a cone".into()))
}

fn fogless(sky: At<'_>) -> Fault {
    let column = first_set(sky, &["fog_colour", "fog_start"])?;
    sky.cell("fog_distance")
        .is_null()
        .then(|| (column, "there is no fog without a fog_distance".into()))
}

fn endlessly_coarser(model: At<'_>) -> Fault {
    model.leads_back("coarser").then(|| ("coarser", "this leads back to the same model".into()))
}

fn nothing_coarser(model: At<'_>) -> Fault {
    let column = first_set(model, &["coarser_error"])?;
    model
        .cell("coarser")
        .is_null()
        .then(|| (column, "this does nothing without a coarser model".into()))
}
