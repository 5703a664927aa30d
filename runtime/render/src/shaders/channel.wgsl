// A channel's last pass. Each pixel knows its point of the rig's space, and finds there the world
// and the HUD, or a pattern. Blending, black level and colour follow, in linear light.

// Takes a point to a place in a picture, times the result's Z. The last column is the eye.
alias Sighting = mat4x4<f32>;

// `projector/uniforms.rs` has the same layout, and says what the spare numbers hold.
struct Channel {
    viewport: vec4<f32>,
    facet: Sighting,
    hud: Sighting,
    surround: vec4<f32>,
    eye: vec4<f32>,
    tint: vec4<f32>,
    ramps: vec4<f32>,
    gain: vec4<f32>,
    gamma: vec4<f32>,
    lift: vec4<f32>,
    masks: vec4<f32>,
    neighbours: array<Sighting, 16>,
}

@group(0) @binding(0) var<uniform> channel: Channel;
@group(0) @binding(1) var world: texture_2d<f32>;
@group(0) @binding(2) var smoothing: sampler;
// Under a pattern, the channel's name.
@group(1) @binding(0) var hud: texture_2d<f32>;
@group(2) @binding(0) var blend_mask: texture_2d<f32>;
@group(2) @binding(1) var black_mask: texture_2d<f32>;

const GRID = 1.0;
const NAMES = 2.0;
const RAMPS = 3.0;
const GREY = 4.0;
const WHITE = 5.0;
// Half of white, as near as a byte of sRGB comes.
const HALF = 0.5029;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) point: vec3<f32>,
    // How far inside the picture it is, and the warp's intensity.
    @location(3) amounts: vec2<f32>,
}

@vertex
fn vertex(
    @location(0) at: vec2<f32>,
    @location(1) place: vec2<f32>,
    @location(2) point: vec3<f32>,
    @location(3) amounts: vec2<f32>,
) -> Pixel {
    let clip = (channel.viewport.xy + at * channel.viewport.zw) * 2.0 - 1.0;
    return Pixel(vec4(clip, 0.0, 1.0), at, place, point, amounts);
}

// Below 0 if the point is behind the eye.
fn sighted(by: Sighting, point: vec3<f32>) -> vec2<f32> {
    let seen = (by * vec4(point - by[3].xyz, 0.0)).xyz;
    return select(vec2(-1.0), seen.xy / max(seen.z, 1e-20), seen.z > 0.0);
}

fn is_within(place: vec2<f32>) -> bool {
    return all(place >= vec2(0.0)) && all(place <= vec2(1.0));
}

fn look_up(picture: texture_2d<f32>, place: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(picture, smoothing, vec2(place.x, 1.0 - place.y), 0.0);
}

fn encoded(light: vec3<f32>) -> vec3<f32> {
    let curved = 1.055 * pow(max(light, vec3(1e-9)), vec3(1.0 / 2.4)) - 0.055;
    return select(curved, light * 12.92, light <= vec3(0.0031308));
}

fn decoded(signal: vec3<f32>) -> vec3<f32> {
    let curved = pow((max(signal, vec3(0.0)) + 0.055) / 1.055, vec3(2.4));
    return select(curved, signal / 12.92, signal <= vec3(0.04045));
}

fn raised(base: vec3<f32>, power: vec3<f32>) -> vec3<f32> {
    return select(vec3(0.0), pow(max(base, vec3(1e-20)), power), base > vec3(0.0));
}

fn game(point: vec3<f32>) -> vec3<f32> {
    let scene = look_up(world, sighted(channel.facet, point)).rgb * channel.tint.w;
    let place = sighted(channel.hud, point);
    var over = channel.surround;
    if is_within(place) {
        over = look_up(hud, place);
    }
    return over.rgb + scene * (1.0 - over.a);
}

// Lines at every 10 degrees round and up. The horizon and the way ahead are yellow.
fn grid(way: vec3<f32>, angles: vec2<f32>, pixel: f32, ground: vec3<f32>) -> vec3<f32> {
    let narrowing = vec2(length(way.xz), 1.0);
    let off = abs(angles - 10.0 * round(angles / 10.0)) * narrowing;
    let cover = saturate(1.5 - off / max(pixel, 0.08)) * vec2(f32(abs(angles.y) < 80.0), 1.0);
    let is_main = any(cover * vec2<f32>(abs(angles) < vec2(5.0)) > vec2(0.0));
    return mix(ground, select(vec3(0.8), vec3(0.9, 0.7, 0.0), is_main), max(cover.x, cover.y));
}

fn pattern(in: Pixel, way: vec3<f32>, pixel: f32) -> vec3<f32> {
    let angles = degrees(vec2(atan2(way.x, 1e-9 - way.z), asin(clamp(way.y, -1.0, 1.0))));
    if channel.eye.w == GRID {
        return grid(way, angles, pixel, vec3(0.03));
    } else if channel.eye.w == NAMES {
        let edge = min(in.place, 1.0 - in.place);
        let lined = grid(way, angles, pixel, vec3(0.0)) * 0.15 + channel.tint.rgb * 0.25;
        let name = look_up(hud, in.place);
        let is_border = min(edge.x, edge.y) < 0.01;
        return select(name.rgb + lined * (1.0 - name.a), channel.tint.rgb, is_border);
    } else if channel.eye.w == RAMPS {
        // Each band is one grey all the way round, so that it crosses every seam.
        return decoded(vec3(floor(fract(angles.y / 44.0 + 0.5) * 11.0) / 10.0));
    }
    return vec3(f32(channel.eye.w == GREY) * HALF + f32(channel.eye.w == WHITE));
}

// A projector's claim on a point. It falls smoothly to nothing at the edges of its picture.
fn claim(place: vec2<f32>) -> f32 {
    let room = max(place * (1.0 - place), vec2(0.0)) * 4.0;
    return room.x * room.y * room.x * room.y;
}

// This channel's share of the light at a point, how many light it, and the sum of their blacks.
fn sharing(in: Pixel) -> vec3<f32> {
    let own = max(claim(in.place), 1e-20);
    var sums = vec3(own, 1.0, channel.gain.w);
    for (var at = 0; at < i32(channel.lift.w); at++) {
        let place = sighted(channel.neighbours[at], in.point);
        sums += vec3(claim(place), 1.0, channel.neighbours[at][0].w) * f32(is_within(place));
    }
    let edges = vec4(in.place.x, 1.0 - in.place.x, in.place.y, 1.0 - in.place.y);
    let parts = saturate(edges / max(channel.ramps, vec4(1e-9)));
    let along = select(vec4(1.0), parts, channel.ramps > vec4(0.0));
    let ramps = along * along * (3.0 - 2.0 * along);
    let layers = 1.0 + vec2<f32>(min(along.xz, along.yw) < vec2(1.0));
    let share = own / sums.x * ramps.x * ramps.y * ramps.z * ramps.w;
    return vec3(share, sums.yz * layers.x * layers.y);
}

// Applies the masks that act on light, or those that act on the signal.
fn masked(colour: vec3<f32>, at: vec2<f32>, on_light: bool) -> vec3<f32> {
    let acts = select(channel.masks.xy == vec2(0.0), channel.masks.xy > vec2(0.0), vec2(on_light));
    let powers = select(vec2(1.0), channel.masks.xy, on_light);
    var result = colour;
    if acts.x {
        result *= raised(look_up(blend_mask, at).rgb, vec3(powers.x));
    }
    if acts.y {
        result = mix(result, vec3(1.0), raised(look_up(black_mask, at).rgb, vec3(powers.y)));
    }
    return result;
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let way = normalize(in.point - channel.eye.xyz);
    let pixel = degrees(max(length(dpdx(way)), length(dpdy(way))));
    if in.amounts.x < 0.0 || !is_within(in.at * 0.9999 + 0.00005) {
        discard;
    }
    var light: vec3<f32>;
    if channel.eye.w == 0.0 {
        light = game(in.point);
    } else {
        light = pattern(in, way, pixel);
    }
    let shares = sharing(in);
    let least = channel.gamma.w;
    light *= channel.gain.rgb * shares.x * (1.0 - least);
    light += max(least - shares.z, 0.0) / shares.y;
    light = mix(masked(light, in.at, true), vec3(1.0), channel.lift.rgb);
    // The target encodes sRGB by itself.
    let keeps_signal = all(channel.masks.xy != vec2(0.0)) && abs(in.amounts.y - 1.0) < 1e-4;
    if channel.gamma.x == 0.0 && keeps_signal {
        return vec4(light, 1.0);
    }
    let curved = raised(light, 1.0 / max(channel.gamma.rgb, vec3(0.1)));
    let signal = select(curved, encoded(light), channel.gamma.x == 0.0);
    return vec4(decoded(masked(signal * in.amounts.y, in.at, false)), 1.0);
}
