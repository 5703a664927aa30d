//! CUBIC, with a floor. By itself it takes every loss for congestion, and on a poor radio link would
//! not leave room for the snapshots. Above the floor, as when a world is fetched, it gives way.

use quinn_proto::RttEstimator;
use quinn_proto::congestion::{Controller, ControllerFactory, CubicConfig};
use std::sync::Arc;
use std::time::Instant;

/// In bytes on their way.
const LEAST_WINDOW: u64 = 64 << 10;

pub struct Floored<T>(pub T);

impl ControllerFactory for Floored<Arc<CubicConfig>> {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        Box::new(Floored(self.0.clone().build(now, mtu)))
    }
}

impl Controller for Floored<Box<dyn Controller>> {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, idle: bool, rtt: &RttEstimator) {
        self.0.on_ack(now, sent, bytes, idle, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, lasts: bool, lost: u64) {
        self.0.on_congestion_event(now, sent, lasts, lost);
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.0.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        self.0.window().max(LEAST_WINDOW)
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Floored(self.0.clone_box()))
    }

    fn initial_window(&self) -> u64 {
        self.0.initial_window()
    }

    fn into_any(self: Box<Self>) -> Box<dyn std::any::Any> {
        self
    }
}
