//! Reads a game's scripts.

use crate::folder::extension;
use crate::memo::{Memo, Print};
use crate::report::Report;
use crate::text::{decode, with_plain_newlines};
use crate::{Engine, Folder};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;

/// What was wrong with each script of the last build.
pub type Verdicts = Memo<Option<Problem>>;

/// Each script's text, by its path. Type definitions are for editors alone.
pub fn gather(
    folder: &Folder,
    engine: &Engine,
    verdicts: &mut Verdicts,
    report: &mut Report,
) -> BTreeMap<String, String> {
    let mut scripts = BTreeMap::new();
    for path in report.keep(folder.list("scripts")).unwrap_or_default() {
        if !path.ends_with(".luau") && ["lua", "luau"].contains(&&*extension(&path)) {
            let problem = Problem::new(Code::Ignored, "this is not read").file(&path);
            report.push(problem.help("a script's name ends in .luau, in lower case").warning());
        }
        if !path.ends_with(".luau") || path.ends_with(".d.luau") {
            continue;
        }
        let decoded =
            |bytes| decode(bytes, None).map_err(|it| it.file(&path).help("save it as UTF-8"));
        if let Some(text) = report.keep(folder.read(&path).and_then(decoded)) {
            let source = with_plain_newlines(&text);
            let verdict =
                verdicts.get(Print::of((&path, &source)), || (engine.check_script)(&path, &source));
            report.extend(verdict.clone());
            scripts.insert(folder.bare(&path).into(), source);
        }
    }
    verdicts.sweep();
    scripts
}
