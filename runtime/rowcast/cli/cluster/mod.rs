//! `key`, `cluster`, `cluster ctl` and `node`.

mod control;
mod local;
mod master;
mod node;
mod orders;

pub use control::control;
pub use master::Hosted;
pub use node::node;
pub use orders::cluster_status;

use crate::arguments;
use crate::output::{note, say, tell};
use rowcast::Problems;
use rowcast_cluster::{Key, News};

pub fn key(arguments: &arguments::Key) -> Result<(), Problems> {
    Key::random()?.write(&arguments.output, arguments.force)?;
    Ok(say(format_args!(
        "wrote {}; copy it to each machine, and keep it secret",
        arguments.output.display()
    ))?)
}

fn pass_on(news: News) {
    match news {
        News::Note(line) => note(line),
        News::Trouble(problem) => tell(&[problem]),
    }
}
