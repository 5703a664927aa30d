//! A frame's rows and its barrier, with drawing off, against a bare zenoh round of as many bytes.
//! On both sides the nodes are processes, on loopback and under TLS.

use crate::games::Games;
use crate::race::{Outcome, race, timed};
use crate::{Result, agents};
use rowcast::{Game, Problem, internal};
use rowcast_cluster::{
    Basis, Key, Link, Master, News, Node, NodeOptions, Outlet, Stage, Standing, Step,
};
use rowcast_host::{Session, pack_of};
use rowcast_sim::World;
use rowcast_tables::Content;
use std::cell::Cell;
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

const ACTORS: usize = 1000;
const FRAMES: usize = 401;
/// Between two rounds, so that each side runs at about 60 Hz.
const REST: Duration = Duration::from_millis(7);
const PATIENCE: Duration = Duration::from_secs(60);
const BARE: &str = "bare";
const LOOPBACK: &str = "127.0.0.1:0";

/// Guards that run, with Outpost's model and animations.
fn moving(games: &Games) -> Result<World> {
    let (yard, outpost) = (
        agents::yard(games, games.scaled(ACTORS))?,
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/outpost"),
    );
    std::fs::create_dir_all(yard.join("media"))?;
    std::fs::copy(outpost.join("media/models/guard.glb"), yard.join("media/guard.glb"))?;
    std::fs::copy(outpost.join("tables/db_animation.csv"), yard.join("tables/db_animation.csv"))?;
    std::fs::write(yard.join("tables/media_model.csv"), "key,file\nguard,guard.glb")?;
    std::fs::write(
        yard.join("tables/dressed.sql"),
        "UPDATE db_actor SET model = key WHERE key = 'guard';
         DELETE FROM db_animation WHERE model <> 'guard';",
    )?;
    agents::begin(&yard)
}

/// The same guards with nobody to see.
fn still(games: &Games) -> Result<World> {
    let yard = agents::yard(games, games.scaled(ACTORS))?;
    std::fs::write(yard.join("tables/calm.sql"), "UPDATE db_actor SET behaviour = NULL;")?;
    let mut session = Session::new(internal::simulation(&Game::open(&yard)?, None, None)?)?;
    std::fs::remove_file(yard.join("tables/calm.sql"))?;
    (0..120).try_for_each(|_| session.tick())?;
    Ok(session.world)
}

/// Each ends when its standard input does.
struct Nodes(Vec<Child>);

impl Nodes {
    fn start<'a>(
        names: impl Iterator<Item = &'a str>,
        master: SocketAddr,
        key: &Path,
    ) -> Result<Nodes> {
        let start = |name| {
            let mut command = Command::new(std::env::current_exe()?);
            command
                .args(["--node", name, &master.to_string()])
                .arg(key)
                .stdin(Stdio::piped())
                .spawn()
        };
        Ok(Nodes(names.map(start).collect::<std::io::Result<_>>()?))
    }
}

impl Drop for Nodes {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|it| drop(it.wait()));
    }
}

struct Blind;

impl Stage for Blind {
    fn open_pack(&mut self, path: &Path) -> std::result::Result<Arc<Content>, Problem> {
        Game::open(path).map(|it| internal::content(&it).clone()).map_err(|all| all[0].clone())
    }

    fn open_rig(&mut self, _: &[u8]) -> std::result::Result<(), Problem> {
        Ok(())
    }

    fn tell(&mut self, _: News) {}

    fn is_interrupted(&self) -> bool {
        false
    }
}

/// One node of either kind.
pub fn serve(name: &str, master: &str, key_file: &Path) -> Result<()> {
    std::thread::spawn(|| std::process::exit(std::io::stdin().lines().count() as i32));
    let key = Key::read(key_file)?;
    if name == BARE {
        let (link, (post, inbox)) = (Link::connect(master.parse()?, &key)?, channel());
        link.hear("frames", move |bytes| _ = post.send(bytes.to_vec()))?;
        let acks = link.outlet("acks")?;
        inbox.iter().filter(|it| !it.is_empty()).for_each(|_| acks.put(vec![1]));
        return Ok(());
    }
    let (master, cache) = (master.parse()?, key_file.with_extension("cache"));
    let mut node =
        Node::new(NodeOptions { master, key, name: name.into(), build: String::new(), cache });
    loop {
        if let Step::Draw(_) = node.next(&mut Blind)? {
            node.drawn(true, &Blind);
        }
    }
}

/// Sends bytes, counts the answers, and on the last sends an empty swap.
struct Bare {
    frames: Arc<Outlet>,
    acks: Arc<AtomicUsize>,
    swaps: Receiver<()>,
    _nodes: Nodes,
    _link: Link,
}

impl Bare {
    fn start(count: usize, key_file: &Path) -> Result<Bare> {
        let (link, address) = Link::listen(LOOPBACK.parse()?, &Key::read(key_file)?)?;
        let (frames, acks, (swapped, swaps)) =
            (Arc::new(link.outlet("frames")?), Arc::new(AtomicUsize::new(0)), channel());
        let (outlet, counted) = (frames.clone(), acks.clone());
        link.hear("acks", move |_| {
            if counted.fetch_add(1, Ordering::SeqCst) + 1 == count {
                outlet.put(Vec::new());
                swapped.send(()).ok();
            }
        })?;
        let bare = Bare {
            frames,
            acks,
            swaps,
            _nodes: Nodes::start((0..count).map(|_| BARE), address, key_file)?,
            _link: link,
        };
        (0..60)
            .find_map(|_| bare.round(1, PATIENCE / 60).ok())
            .ok_or("the bare nodes did not come")?;
        Ok(bare)
    }

    fn round(&self, bytes: usize, patience: Duration) -> Result<()> {
        self.acks.store(0, Ordering::SeqCst);
        self.frames.put(vec![7; bytes]);
        Ok(self.swaps.recv_timeout(patience)?)
    }
}

/// The times of both, and the most bytes in a frame.
fn contest(
    (world, frames): (World, usize),
    count: usize,
    key_file: &Path,
) -> Result<([f64; 2], u64)> {
    let (mut session, names) =
        (Session::new(world)?, Vec::from_iter((0..count).map(|it| it.to_string())));
    let (content, nodes) =
        (session.world.content().clone(), &Vec::from_iter(names.iter().map(|it| &**it)));
    let basis =
        Basis { pack: pack_of(&content)?, content, rig: Arc::default(), nodes, deadline: PATIENCE };
    let mut master = Master::listen(LOOPBACK.parse()?, &Key::read(key_file)?, "", basis)?;
    let (_nodes, bare, start) = (
        Nodes::start(nodes.iter().copied(), master.address, key_file)?,
        Bare::start(count, key_file)?,
        Instant::now(),
    );
    let all_draw = |master: &Master| {
        master.statuses().iter().all(|it| it.standing == Standing::Drawing && it.resyncs == 0)
    };
    while !all_draw(&master) && start.elapsed() < PATIENCE {
        master.publish(&session.world.info)?;
        std::thread::sleep(REST);
    }
    let (last, mut most) = (Cell::new(0), 0);
    let ours = |_| {
        session.tick()?;
        session.show(1.0, &mut ())?;
        std::thread::sleep(REST);
        let time = timed(|| Ok(master.publish(&session.world.info).map(|()| master.settle())?));
        last.set(master.bytes[1]);
        most = most.max(last.get());
        time
    };
    let theirs = |_| {
        std::thread::sleep(REST);
        timed(|| bare.round(last.get() as usize, PATIENCE))
    };
    let times = race(frames, ours, theirs)?;
    if all_draw(&master) {
        Ok((times, most))
    } else {
        Err(format!("{:?}", master.statuses()).into())
    }
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let (folder, mut outcomes) = (tempfile::tempdir()?, Vec::new());
    let key_file = folder.path().join("key");
    Key::random()?.write(&key_file, false)?;
    for (name, world, allowed) in
        [("still", still(games)?, 256.0), ("moving", moving(games)?, 65536.0)]
    {
        let mut most = 0;
        for count in [1, 4, 8] {
            let ([ours, theirs], bytes) =
                contest((world.clone(), games.rounds(FRAMES)), count, &key_file)?;
            let (name, baseline) = (format!("cluster/{name}/{count}"), "a bare zenoh round");
            outcomes.push(Outcome {
                name,
                baseline,
                ours: ours * 1e3,
                theirs: theirs * 1e3,
                unit: "ms",
                target: 1.5,
            });
            most = most.max(bytes);
        }
        let (name, baseline) = (format!("cluster/{name}/bytes"), "the most that a frame may hold");
        outcomes.push(Outcome {
            name,
            baseline,
            ours: most as f64,
            theirs: allowed,
            unit: "B",
            target: 1.0,
        });
    }
    Ok(outcomes)
}
