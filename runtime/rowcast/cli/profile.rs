//! The profiler's figures as JSON: for `--report`, and as a trace that Chrome and Perfetto read.

use rowcast_host::{Frame, Profiler, Session, Span};
use serde_json::{Map, Value, json};

fn rounded(milliseconds: impl Into<f64>) -> Value {
    ((milliseconds.into() * 1e4).round() / 1e4).into()
}

fn counts(frame: &Frame) -> Map<String, Value> {
    let all = frame.stats.named().into_iter().chain([("pipelines_built", frame.pipelines_built)]);
    all.map(|(name, count)| (name.into(), count.into())).collect()
}

pub fn systems(profiler: &Profiler) -> Value {
    let systems = profiler.figures().into_iter().map(|system| {
        json!({
            "name": system.name,
            "calls": system.calls,
            "mean_ms": rounded(system.mean),
            "median_ms": rounded(system.median),
            "p99_ms": rounded(system.percentile_99),
            "max_ms": rounded(system.longest),
        })
    });
    systems.collect()
}

/// The report's entries.
pub fn figures(session: &Session) -> Value {
    let frames = &session.profiler.frames;
    let [_, passes] = frames.summary();
    let each = Vec::from_iter(frames.ended.iter().flat_map(|it| {
        let [_, passes] = frames.sums(it);
        passes
    }));
    let passes = passes.into_iter().map(|(name, mean, most)| {
        let mut times = Vec::from_iter(each.iter().filter(|it| it.0 == name).map(|it| it.1));
        times.sort_by(f32::total_cmp);
        json!({
            "name": name,
            "mean_ms": rounded(mean),
            "median_ms": times.get(times.len() / 2).copied().map(rounded),
            "max_ms": rounded(most),
        })
    });
    let picture = session.drawn.as_ref().map(|drawn| {
        let mut picture = json!({
            "adapter": drawn.adapter,
            "quality": drawn.quality,
            "lighting": drawn.lighting.word(),
            "images": drawn.stats.images,
            "pipelines_built_in_play": drawn.pipelines_built_in_play,
        });
        drawn.stats.named().into_iter().for_each(|(name, count)| picture[name] = count.into());
        picture
    });
    let memory = session
        .drawn
        .as_ref()
        .map(|it| Map::from_iter(it.memory_by_kind().map(|it| (it.0.into(), it.1.into()))));
    let recent = frames.ended.iter().map(|frame| {
        let [systems, passes] = frames.sums(frame).map(|all| Map::from_iter(all.into_iter().map(|it| (it.0.into(), rounded(it.1)))));
        let mut own = json!({ "frame": frame.number, "ms": rounded(frame.duration), "systems": systems, "passes": passes });
        counts(frame).into_iter().for_each(|(name, count)| own[name] = count);
        own
    });
    json!({
        "systems": systems(&session.profiler),
        "passes": passes.collect::<Value>(),
        "picture": picture,
        "memory": memory,
        "recent_frames": recent.collect::<Value>(),
    })
}

/// The device's clock is its own, so each frame's passes are put where its drawing starts.
pub fn trace(session: &Session) -> Value {
    let (frames, tracks) =
        (&session.profiler.frames, ["frames", "systems", "GPU"].into_iter().zip(1..));
    let named = |(name, track)| json!({ "name": "thread_name", "ph": "M", "pid": 1, "tid": track, "args": { "name": name } });
    let mut events = Vec::from_iter(tracks.map(named));
    let event = |track: u8, Span { name, start, duration }| json!({ "name": name, "ph": "X", "pid": 1, "tid": track, "ts": rounded(start * 1e3), "dur": rounded(duration * 1e3) });
    for frame in &frames.ended {
        let [systems, passes] = frames.spans(frame).map(|it| Vec::from_iter(it.copied()));
        let drawing =
            systems.iter().find(|it| it.name == "draw").map_or(frame.start, |it| it.start);
        events.push(event(1, Span { name: "frame", start: frame.start, duration: frame.duration }));
        events.extend(systems.into_iter().map(|it| event(2, it)));
        events.extend(
            passes.into_iter().map(|it| event(3, Span { start: drawing + it.start, ..it })),
        );
        events.extend(counts(frame).into_iter().map(|(name, count)| {
            json!({ "name": name, "ph": "C", "pid": 1, "ts": rounded(frame.start * 1e3), "args": { "count": count } })
        }));
    }
    json!({ "traceEvents": events, "displayTimeUnit": "ms" })
}
