//! The editor's colours and fonts.

use egui::epaint::text::{FallbackRequest, FontInsert};
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, TextStyle, Theme};
use rowcast_tables::Problem;
use rowcast_ui::MachineFonts;
use std::sync::Arc;

pub const TEXT: Color32 = Color32::from_gray(222);
pub const FAINT: Color32 = Color32::from_gray(132);
pub const LINK: Color32 = Color32::from_rgb(130, 190, 255);
pub const CHOSEN: Color32 = Color32::from_rgb(255, 170, 50);
pub const OVERRIDDEN: Color32 = Color32::from_rgb(215, 160, 255);
pub const ERROR: Color32 = Color32::from_rgb(255, 110, 100);
pub const WARNING: Color32 = Color32::from_rgb(240, 200, 90);
pub const FONT: FontId = FontId::proportional(12.5);
/// Of a row in any list, in points.
pub const ROW: f32 = 20.0;

pub fn colour_of(problem: &Problem) -> Color32 {
    if problem.is_error() { ERROR } else { WARNING }
}

/// On one line.
pub fn in_words(problem: &Problem) -> String {
    let place = Some(problem.place.to_string()).filter(|_| problem.place.file.is_some());
    Vec::from_iter(
        [place, Some(problem.message.clone()), problem.help.clone()].into_iter().flatten(),
    )
    .join(": ")
}

pub fn context() -> Context {
    let (context, mut fonts, machines) =
        (Context::default(), FontDefinitions::empty(), MachineFonts::default());
    for (family, bytes) in [
        (FontFamily::Proportional, dejavu::sans::regular()),
        (FontFamily::Monospace, dejavu::sans_mono::regular()),
    ] {
        fonts.font_data.insert(family.to_string(), FontData::from_static(bytes).into());
        fonts.families.insert(family.clone(), vec![family.to_string()]);
    }
    context.set_fonts(fonts);
    context.add_font_provider(Arc::new(move |wanted: &FallbackRequest<'_>| {
        let (name, bytes, index) = machines.with(wanted.cluster.chars().next()?)?;
        Some(FontInsert::new(&name, FontData::from_blob(Arc::new(bytes), index), Vec::new()))
    }));
    context.set_theme(Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.extend([TextStyle::Body, TextStyle::Button].map(|it| (it, FONT)));
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.widgets.inactive.fg_stroke.color = TEXT;
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
    });
    context
}
