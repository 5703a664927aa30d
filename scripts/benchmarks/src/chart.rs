//! Draws outcomes as an SVG: a bar for each, over a thin one for its baseline.

use crate::race::Outcome;

/// In pixels.
const ROW: usize = 34;
const LEFT: f64 = 190.0;
const LONGEST: f64 = 400.0;

/// Bars of one unit share a scale. A mark shows each target that lies within it.
pub fn svg(outcomes: &[Outcome]) -> String {
    let rows = outcomes.iter().enumerate().map(|(at, it)| {
        let Outcome { name, ours, theirs, unit, target, .. } = it;
        let alike = outcomes.iter().filter(|it| it.unit == *unit);
        let scale = LONGEST / alike.map(|it| it.ours.max(it.theirs)).fold(0.0, f64::max);
        let [own, other, aim] = [*ours, *theirs, theirs * target].map(|it| it * scale);
        let colour = if own <= aim { "#2b7bba" } else { "#d1662e" };
        let mark = format!("<path d='M{:.0} -2v26' stroke='#000'/>", LEFT + aim);
        format!(
            "<g transform='translate(0 {})'><text x='8' y='14'>{name}</text>\
             <rect x='{LEFT}' width='{own:.0}' height='15' fill='{colour}'/>\
             <rect x='{LEFT}' y='16' width='{other:.0}' height='6' fill='#aaa'/>{}\
             <text x='{}' y='14'>{ours:.1} {unit}, {:.2}×</text></g>\n",
            ROW * (at + 1),
            if aim <= LONGEST { &mark } else { "" },
            LEFT + LONGEST + 12.0,
            ours / theirs,
        )
    });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{}' font-family='sans-serif' \
         font-size='13'>\n<rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='{LEFT}' y='20'>Shorter is better. Grey is the baseline, and a line marks the target.</text>\n{}</svg>\n",
        ROW * (outcomes.len() + 1),
        String::from_iter(rows),
    )
}
