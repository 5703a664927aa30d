//! `check`.

use crate::arguments::Check;
use crate::opening::quality;
use crate::output::{say, sum_up, to_json};
use crate::progress::with_progress;
use rowcast::{Problems, internal};
use serde_json::Value;

pub fn check(arguments: &Check) -> Result<(), Problems> {
    let opened =
        arguments.layers.over(&arguments.game).map_err(Problems::from).and_then(|layers| {
            with_progress(|progress| internal::open_layered(&arguments.game, &layers, progress))
        });
    let opened = opened.and_then(|opened| {
        let content = internal::content(&opened.game);
        let named = arguments
            .quality
            .iter()
            .map(|it| quality(content, it))
            .collect::<Result<Vec<_>, _>>()?;
        let own = named.is_empty().then_some(content.setting.only().quality);
        let over = named.into_iter().chain(own).flat_map(|it| opened.over_budget(it));
        Ok(Problems::from_iter(opened.game.warnings().iter().cloned().chain(over)))
    });
    let (Ok(problems) | Err(problems)) = &opened;
    if arguments.json {
        say(format_args!("{:#}", problems.iter().map(to_json).collect::<Value>()))?;
    } else {
        sum_up(&arguments.game, problems)?;
    }
    // The problems have been told already.
    opened.map(drop).map_err(|_| Problems::default())
}
