//! Takes an agent one tick along its way. On its mesh it needs no walker: that is for when it
//! falls, jumps, rides or has been put off the mesh.

use super::crowd::Crowd;
use super::{Drive, Ground, Mind};
use crate::modifiers::Stats;
use crate::walking::Intent;
use crate::{Done, gravity, movers, physics};
use glam::Vec3;
use rowcast_assets::navigation::Spot;
use rowcast_assets::{bearing, within_half_turn};
use rowcast_tables::InfoTables;
use rowcast_tables::rows::{AgentBeyondBy, AgentWayBy, EffectStat, EventKind, StateDoes};

/// In metres: how near to the end of a link counts as there, and how high a jump's arc goes over
/// the higher end.
const LANDED: f32 = 0.4;
const ARC: f32 = 0.8;
/// In metres.
const LONGEST_JUMP: f32 = 1000.0;
/// In metres. A smaller shove is not felt, so that a crowd comes to rest.
const LEAST_SHOVE: f32 = 2e-3;

impl Mind<'_> {
    pub(super) fn go(&mut self, crowd: &Crowd, info: &mut InfoTables) -> Done<Drive> {
        let carries = |ground: &Ground<'_>, spot: &Spot| {
            ground.mesh.polygons[spot.polygon as usize]
                .gate
                .is_some_and(|it| ground.mesh.gates[it as usize].carries)
        };
        let is_afoot = self.body.grounded && self.body.riding.is_none();
        let placed = self.ground.filter(|_| is_afoot).and_then(|it| Some((it, self.spot()?)));
        let drive = match (self.agent.way_by, placed.filter(|it| !carries(it.0, &it.1))) {
            (Some(AgentWayBy::Jump), _) => self.jump(info)?,
            (Some(AgentWayBy::Ride), _) => self.ride(info)?,
            (_, Some((ground, spot))) => self.glide(ground, spot, crowd, info)?,
            (_, None) => self.walk(),
        };
        self.turn(info);
        Ok(drive)
    }

    fn ahead(&self) -> Vec3 {
        (self.agent.way - self.body.position).with_y(0.0)
    }

    fn glide(
        &mut self,
        ground: &Ground<'_>,
        spot: Spot,
        crowd: &Crowd,
        info: &mut InfoTables,
    ) -> Done<Drive> {
        let (actor, step) = (self.actor, self.rules.step);
        let pace = if self.state().runs { actor.run_speed } else { actor.walk_speed };
        let speed = Stats::of(self.rules, info, &self.body).get(EffectStat::Speed, pace).min(400.0);
        let (distance, agent) = (self.ahead().length(), &self.agent);
        // In a crowd it may never stand on the very corner.
        let has_rounded = || match agent.beyond_by {
            Some(AgentBeyondBy::Walk) => {
                distance < 3.0 * actor.radius && ground.for_planning().sees(spot, agent.beyond)
            }
            _ => agent.beyond_by.is_some() && distance < LANDED / 2.0,
        };
        if agent.way_by.is_some() && (distance < 0.02 || has_rounded()) {
            self.pass_turn();
        }
        let goes = self.agent.way_by == Some(AgentWayBy::Walk);
        let wanted = if goes { self.ahead().clamp_length_max(speed * step) } else { Vec3::ZERO };
        let own = (self.body.id.get(), self.body.position);
        let [wanted, shove] = crowd.steer(own, [actor.radius, actor.height], wanted);
        let velocity = self
            .body
            .velocity
            .with_y(0.0)
            .clamp_length_max(400.0)
            .move_towards(wanted / step, actor.acceleration * step);
        let shove = if shove.length() < LEAST_SHOVE {
            Vec3::ZERO
        } else {
            shove.clamp_length_max(actor.radius / 4.0)
        };
        self.body.asleep = velocity == Vec3::ZERO && shove == Vec3::ZERO;
        self.body.velocity = velocity;
        if self.body.asleep {
            return Ok(Drive::Done);
        }
        let (end, gate) = ground.for_walking().slide(spot, spot.point + velocity * step + shove);
        self.body.position = end.point;
        if let Some(gate) = gate.filter(|&it| goes && ground.open[it as usize]) {
            ground.movers[gate as usize].map_or(Ok(()), |it| movers::call(self.rules, info, it))?;
        }
        Ok(Drive::Done)
    }

    fn walk(&mut self) -> Drive {
        if self.agent.way_by.is_some() && self.ahead().length() < LANDED / 2.0 {
            self.pass_turn();
        }
        let goes = self.agent.way_by == Some(AgentWayBy::Walk);
        self.body.asleep &= !goes;
        Drive::Walk(Intent {
            way: if goes { self.ahead().normalize_or_zero() } else { Vec3::ZERO },
            ..Intent::default()
        })
    }

    fn ride(&mut self, info: &mut InfoTables) -> Done<Drive> {
        let has_arrived = self.agent.way.distance(self.body.position) < 2.0 * LANDED;
        let is_moving = |mover| info.movers.get(&mover).is_some_and(|it| it.place != it.last_place);
        match self.body.riding {
            Some(mover) if !has_arrived => movers::call(self.rules, info, mover)?,
            Some(mover)
                if is_moving(mover)
                    && self.agent.beyond_by != Some(AgentBeyondBy::Ride)
                    && self.agent.way.distance(self.body.position) > 0.3 => {}
            Some(_) => self.pass_turn(),
            None if self.body.grounded => (self.agent.way_by, self.agent.beyond_by) = (None, None),
            None => {}
        }
        Ok(Drive::Walk(Intent::default()))
    }

    /// It leaves the ground on an arc that ends at the landing, and thinks again once it is down.
    fn jump(&mut self, info: &mut InfoTables) -> Done<Drive> {
        if self.body.grounded {
            let off = physics::capped(self.agent.way - self.body.position, LONGEST_JUMP);
            let weight = Stats::of(self.rules, info, &self.body).get(EffectStat::Gravity, 1.0);
            let pull =
                -gravity::at(self.rules, &info.fields, self.body.level, self.body.position).y;
            let (pull, rise) = (pull * weight.min(100.0), off.y);
            let (top, pull) = (rise.max(0.0) + ARC, pull.max(0.1));
            let seconds = (2.0 * top / pull).sqrt() + (2.0 * (top - rise) / pull).sqrt();
            self.body.velocity = (off / seconds).with_y((2.0 * pull * top).sqrt());
            (self.body.grounded, self.body.asleep) = (false, false);
            crate::things::Thing::Body(self.body.id).tell(info, EventKind::Jumped)?;
        }
        (self.agent.way_by, self.agent.beyond_by, self.agent.repath_at) = (None, None, self.now);
        Ok(Drive::Walk(Intent::default()))
    }

    /// To its foe if it may fire, or else the way that it goes. At its post it faces as its spawn
    /// does.
    fn turn(&mut self, info: &InfoTables) {
        let (state, body) = (self.state(), &self.body);
        let is_going = self.agent.way_by == Some(AgentWayBy::Walk);
        let watches = state.fires || state.does == StateDoes::Attack || !is_going;
        let foe =
            self.agent.foe.filter(|_| self.agent.sees && watches && state.does != StateDoes::Dead);
        let foe = foe.and_then(|it| info.bodies.get(&rowcast_tables::RowId::new(it)));
        let spawn = body.spawn.map(|it| &self.rules.spawns[it]);
        let post =
            spawn.filter(|it| state.does == StateDoes::Patrol && it.route.iter().next().is_none());
        let [yaw, pitch] = match foe {
            Some(foe) => bearing(foe.position - body.position),
            None if is_going => [bearing(self.ahead())[0], 0.0],
            None => [post.map_or(body.yaw, |it| it.yaw), 0.0],
        };
        let most = self.behaviour.1.turn_speed * self.rules.step;
        let turn = within_half_turn(yaw - body.yaw).clamp(-most, most);
        if turn.abs() > 1e-3 || pitch != body.pitch {
            (self.body.yaw, self.body.pitch) = (within_half_turn(self.body.yaw + turn), pitch);
        }
    }
}
