//! SQLite's mathematical functions, which its usual build takes from the system. These give the
//! same bits on every machine, as a repeatable build needs.

use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

const OF_ONE: [(&str, OfOne); 20] = [
    ("acos", libm::acos),
    ("acosh", libm::acosh),
    ("asin", libm::asin),
    ("asinh", libm::asinh),
    ("atan", libm::atan),
    ("atanh", libm::atanh),
    ("cos", libm::cos),
    ("cosh", libm::cosh),
    ("degrees", f64::to_degrees),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
    ("log10", libm::log10),
    ("log2", libm::log2),
    ("radians", f64::to_radians),
    ("sin", libm::sin),
    ("sinh", libm::sinh),
    ("sqrt", libm::sqrt),
    ("tan", libm::tan),
    ("tanh", libm::tanh),
];
const OF_TWO: [(&str, OfTwo); 5] = [
    ("atan2", libm::atan2),
    ("log", |base, x| libm::log(x) / libm::log(base)),
    ("mod", libm::fmod),
    ("pow", libm::pow),
    ("power", libm::pow),
];
/// These leave an integer as it is.
const ROUNDING: [(&str, OfOne); 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];

pub fn add(db: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    db.create_scalar_function("pi", 0, flags, |_| Ok(std::f64::consts::PI))?;
    for (name, work) in OF_ONE {
        db.create_scalar_function(name, 1, flags, move |it| Ok(work(number(it, 0))))?;
    }
    for (name, work) in OF_TWO {
        db.create_scalar_function(name, 2, flags, move |it| {
            // `pow` gives 1 for some NaNs.
            let [a, b] = [0, 1].map(|position| number(it, position));
            Ok((!a.is_nan() && !b.is_nan()).then(|| work(a, b)))
        })?;
    }
    ROUNDING.into_iter().try_for_each(|(name, work)| {
        db.create_scalar_function(name, 1, flags, move |it| match it.get_raw(0) {
            ValueRef::Integer(integer) => Ok(Value::Integer(integer)),
            _ => Ok(Value::Real(work(number(it, 0)))),
        })
    })
}

/// NaN for what is no number. SQLite turns a result of NaN into NULL.
fn number(call: &Context<'_>, position: usize) -> f64 {
    match call.get_raw(position) {
        ValueRef::Integer(integer) => integer as f64,
        ValueRef::Real(real) => real,
        other => other.as_str().ok().and_then(|text| text.trim().parse().ok()).unwrap_or(f64::NAN),
    }
}
