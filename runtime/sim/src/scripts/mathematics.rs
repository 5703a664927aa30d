//! The functions of `math` whose last bits would differ between systems, from the `libm` crate.

use mlua::{Lua, Table};

type Function = fn(f64) -> f64;

const OF_ONE: [(&str, Function); 11] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("exp", libm::exp),
    ("log10", libm::log10),
];

/// The compiler must not put Luau's own in their place.
pub fn replaced() -> impl Iterator<Item = String> {
    let names = OF_ONE.iter().map(|it| it.0).chain(["atan2", "pow", "log"]);
    names.map(|it| format!("math.{it}"))
}

pub fn install(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let math: Table = globals.raw_get("math")?;
    for (name, function) in OF_ONE {
        math.raw_set(name, lua.create_function(move |_, x| Ok(function(x)))?)?;
    }
    math.raw_set("atan2", lua.create_function(|_, (y, x)| Ok(libm::atan2(y, x)))?)?;
    math.raw_set("pow", lua.create_function(|_, (x, y)| Ok(libm::pow(x, y)))?)?;
    let log = |_: &Lua, (x, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    };
    math.raw_set("log", lua.create_function(log)?)
}
