//! Makes a session the master of a cluster, and attends to its nodes and its operator.

use super::local::Brood;
use super::{orders, pass_on};
use crate::arguments::{Hosting, Run};
use crate::output::{note, tell};
use rowcast::{Code, Problem, internal};
use rowcast_cluster::{Key, Master, Standing};
use rowcast_host::{Display, Publisher, Session};
use rowcast_rig::Rig;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const LOOK: Duration = Duration::from_millis(10);
/// A node that draws but is too slow for the barrier is waited for only so long.
const STRAGGLING: Duration = Duration::from_secs(5);

pub struct Hosted {
    brood: Option<Brood>,
    /// In seconds.
    wait: f32,
    has_started: bool,
}

impl Hosted {
    pub fn start(
        hosting: &Hosting,
        run: &Run,
        rig: Arc<Rig>,
        session: &mut Session,
    ) -> Result<Hosted, Problem> {
        if !run.headless && !super::node::has_display() {
            let problem =
                Problem::new(Code::Graphics, "there is no display for the control window");
            return Err(problem.help("add --headless"));
        }
        let (address, key) = match hosting.listen.as_ref().zip(run.joining.key.as_ref()) {
            Some((address, file)) => (address.resolve()?[0], Key::read(file)?),
            None => (SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), Key::random()?),
        };
        let content = session.world.content().clone();
        let publisher =
            Publisher::listen((address, &key, &internal::build()), content.clone(), rig.clone())?;
        let address = publisher.master.address;
        let brood = || Brood::new(address, &key, run.headless, hosting.frame_logs.clone());
        let brood = hosting.local.then(brood).transpose()?;
        note(format_args!("listening at {address} for {}", rig.nodes().join(", ")));
        if let Some(key) = brood.as_ref().map(Brood::key_file) {
            note(format_args!(
                "to give it orders: rowcast cluster ctl --master {address} --key {}",
                key.display()
            ));
        }
        session.display = Display::of_cluster(&content.game.only().title, rig, publisher);
        let ends_by_itself = run.headless && session.last_tick != i64::MAX;
        let usual = if hosting.local { 120.0 } else { f32::from(ends_by_itself) * 30.0 };
        Ok(Hosted { brood, wait: hosting.wait.unwrap_or(usual), has_started: false })
    }

    /// Publishes the first frame over and over, until the nodes draw it.
    pub fn gather(
        &mut self,
        session: &mut Session,
        interrupted: &AtomicBool,
    ) -> Result<(), Problem> {
        let (start, mut all_came_at) = (Instant::now(), None::<Instant>);
        let statuses =
            |session: &Session| session.display.master().map(Master::statuses).unwrap_or_default();
        while start.elapsed().as_secs_f32() < self.wait
            && !interrupted.load(Ordering::Relaxed)
            && !session.has_quit
        {
            self.attend(session)?;
            session.stand_by()?;
            session.show(1.0, &mut ())?;
            let nodes = statuses(session);
            let is_straggling = nodes.iter().all(|it| it.drawn > 0)
                && all_came_at.get_or_insert_with(Instant::now).elapsed() > STRAGGLING;
            if is_straggling || nodes.iter().all(|it| it.standing == Standing::Drawing) {
                break;
            }
            std::thread::sleep(LOOK);
        }
        self.has_started = true;
        self.attend(session)?;
        for node in statuses(session)
            .iter()
            .filter(|it| it.standing != Standing::Drawing && self.wait > 0.0)
        {
            let message =
                format!("the game starts without node {:?}, which is {}", node.name, node.standing);
            tell(&[Problem::new(Code::Cluster, message).warning()]);
        }
        Ok(())
    }

    pub fn attend(&mut self, session: &mut Session) -> Result<(), Problem> {
        let Some((master, rig)) = session.display.master().zip(session.display.rig()) else {
            return Ok(());
        };
        master.news().into_iter().for_each(pass_on);
        let given = master.orders();
        if let Some(brood) = &mut self.brood {
            session.has_quit |= !brood.tend(rig, self.has_started)?;
        }
        for given in given {
            let reply = orders::carry_out(&given, session);
            if let Some(master) = session.display.master() {
                master.answer(&given, reply);
            }
        }
        Ok(())
    }
}
