//! A long recording, decoded as it plays. Its file is in memory, so the mixer decodes each piece as
//! it needs it: the stream never lags, and a file gets the very samples that a device would.

use kira::info::Info;
use kira::sound::Sound;
use kira::{Frame, interpolate_frame};
use rowcast_assets::Decoder;
use std::sync::Arc;

pub struct Stream {
    /// The file, if it is to start again at its end.
    again: Option<Arc<[u8]>>,
    /// None once it has ended.
    decoder: Option<Decoder>,
    /// Its samples in a second of the mix.
    rate: f64,
    piece: std::vec::IntoIter<[f32; 2]>,
    /// The four samples about this moment, and how far that lies from the second to the third.
    window: [Frame; 4],
    part: f64,
}

impl Stream {
    /// It leaves out its first `skipped` seconds.
    pub fn new(bytes: &Arc<[u8]>, speed: f64, loops: bool, skipped: f32) -> Option<Stream> {
        let decoder = Decoder::open(bytes).ok()?;
        let skipped = (skipped * decoder.rate as f32) as usize;
        let mut stream = Stream {
            again: loops.then(|| bytes.clone()),
            rate: f64::from(decoder.rate) * speed,
            decoder: Some(decoder),
            piece: Vec::new().into_iter(),
            window: [Frame::ZERO; 4],
            part: 3.0,
        };
        (0..skipped).for_each(|_| _ = stream.next_sample());
        Some(stream)
    }

    /// A file that gives nothing from its start to its end is over, though it loops.
    fn next_piece(&mut self) -> Vec<[f32; 2]> {
        let (mut piece, mut has_restarted) = (Vec::new(), false);
        while let Some(decoder) = self.decoder.as_mut().filter(|_| piece.is_empty()) {
            if !decoder.read(&mut piece) {
                let again = self.again.as_ref().filter(|_| !has_restarted);
                (self.decoder, has_restarted) = (again.and_then(|it| Decoder::open(it).ok()), true);
            }
        }
        piece
    }

    fn next_sample(&mut self) -> Frame {
        if self.piece.len() == 0 {
            self.piece = self.next_piece().into_iter();
        }
        self.piece.next().map_or(Frame::ZERO, |[left, right]| Frame::new(left, right))
    }
}

impl Sound for Stream {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        for frame in out {
            while self.part >= 1.0 {
                self.window = [self.window[1], self.window[2], self.window[3], self.next_sample()];
                self.part -= 1.0;
            }
            let [before, last, next, after] = self.window;
            *frame = interpolate_frame(before, last, next, after, self.part as f32);
            self.part += self.rate * dt;
        }
    }

    fn finished(&self) -> bool {
        self.decoder.is_none() && self.window == [Frame::ZERO; 4]
    }
}
