//! `cluster --local`: a process for each node. None outlives the master, however that ends, as each
//! ends when its standard input does.

use crate::output::note;
use rowcast::{Code, Problem};
use rowcast_cluster::Key;
use rowcast_rig::Rig;
use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const LOOK: Duration = Duration::from_millis(100);
/// A node that has died is started again after so long.
const PAUSE: Duration = Duration::from_secs(2);
const GRACE: Duration = Duration::from_secs(2);

enum Member {
    Running(Child),
    Dead(Instant),
}

pub struct Brood {
    members: Vec<(String, Member)>,
    /// What each is started with.
    options: Vec<OsString>,
    logs: Option<PathBuf>,
    looked_at: Instant,
    /// Holds the key and the cache.
    scratch: TempDir,
}

impl Brood {
    /// With `logs`, each logs its frames in that folder.
    pub fn new(
        master: SocketAddr,
        key: &Key,
        is_headless: bool,
        logs: Option<PathBuf>,
    ) -> Result<Brood, Problem> {
        let scratch = rowcast_store::scratch_folder()?;
        let mut brood = Brood {
            members: Vec::new(),
            options: Vec::new(),
            logs,
            looked_at: Instant::now(),
            scratch,
        };
        key.write(&brood.key_file(), false)?;
        let named =
            ["node", "--child", "--master", &master.to_string(), "--key"].map(OsString::from);
        let paths = [brood.key_file().into(), "--cache".into(), brood.scratch.path().into()];
        brood
            .options
            .extend(named.into_iter().chain(paths).chain(is_headless.then(|| "--headless".into())));
        Ok(brood)
    }

    pub fn key_file(&self) -> PathBuf {
        self.scratch.path().join("local.key")
    }

    fn start(&self, name: &str) -> Result<Member, Problem> {
        let failed = |it| Problem::io("start", Path::new("a node's process"), it);
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command
            .args(&self.options)
            .args(["--name", name])
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        if let Some(logs) = &self.logs {
            command.arg("--frame-log").arg(logs.join(format!("{name}.csv")));
        }
        // Ctrl+C must reach only the master, which may yet want screenshots.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Member::Running).map_err(failed)
    }

    /// Keeps a process for each of the rig's nodes. False once a user has closed one's window. A
    /// node that fails before the cluster `has_started` fails it.
    pub fn tend(&mut self, rig: &Rig, has_started: bool) -> Result<bool, Problem> {
        if !self.members.is_empty() && self.looked_at.elapsed() < LOOK {
            return Ok(true);
        }
        self.looked_at = Instant::now();
        let names = &rig.nodes();
        let is_over = |it: &mut (String, Member)| {
            !names.contains(&&*it.0)
                || matches!(it.1, Member::Dead(since) if since.elapsed() > PAUSE)
        };
        end(self.members.extract_if(.., is_over).collect(), Duration::ZERO);
        for name in names {
            if self.members.iter().all(|it| it.0 != *name) {
                self.members.push((name.to_string(), self.start(name)?));
            }
        }
        for (name, member) in &mut self.members {
            let Member::Running(child) = member else { continue };
            match child.try_wait().ok().flatten() {
                Some(status) if status.code() == Some(super::node::CLOSED) => return Ok(false),
                Some(status) if !has_started => {
                    return Err(Problem::new(
                        Code::Cluster,
                        format!("node {name:?} could not start ({status})"),
                    ));
                }
                Some(status) => {
                    note(format_args!("node {name:?} has ended ({status}), and is started again"));
                    *member = Member::Dead(Instant::now());
                }
                None => {}
            }
        }
        Ok(true)
    }
}

fn end(members: Vec<(String, Member)>, grace: Duration) {
    let running = members
        .into_iter()
        .filter_map(|it| if let Member::Running(child) = it.1 { Some(child) } else { None });
    let (mut children, start) = (Vec::from_iter(running), Instant::now());
    children.iter_mut().for_each(|it| it.stdin = None);
    for mut child in children {
        while matches!(child.try_wait(), Ok(None)) && start.elapsed() < grace {
            std::thread::sleep(LOOK / 10);
        }
        child.kill().and_then(|()| child.wait()).ok();
    }
}

impl Drop for Brood {
    fn drop(&mut self) {
        end(std::mem::take(&mut self.members), GRACE);
    }
}
