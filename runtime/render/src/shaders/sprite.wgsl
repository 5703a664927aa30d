// Billboards and particles. An instance is a whole cloud, and each six vertices are one particle of
// it, worked out from the cloud's row, its seed and its age. The oldest comes first.

@group(1) @binding(0) var atlas: texture_2d<f32>;
@group(1) @binding(1) var atlas_sampler: sampler;
// `sprites/kinds.rs` says what each of a kind's texels holds.
@group(2) @binding(0) var kinds: texture_2d<f32>;

const TAU = 6.2831853;
const UP = vec3(0.0, 1.0, 0.0);
// `sprites/kinds.rs` has the same numbers.
const UPRIGHT = 1.0;
const FIXED = 2.0;
const FLAT = 3.0;
const FLIGHT = 4.0;
// `sprites/atlas.rs` has the same number.
const LAST_MIPMAP = 4.0;

// `sprites/mod.rs` has the same layout.
struct Cloud {
    @location(0) origin: vec4<f32>,
    @location(1) rotation: vec4<f32>,
    @location(2) velocity: vec3<f32>,
    // The newest's age, the time between births, and the least and the most age that shows.
    @location(3) times: vec4<f32>,
    // Its kind's first texel, how many particles it has, the newest's number, and its seed.
    @location(4) numbers: vec4<u32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    // In the atlas's texels, as is the frame's box.
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat, either) frame_box: vec4<f32>,
    @location(2) @interpolate(flat, either) colour: vec4<f32>,
    // Whether it is additive, whether its texels stay square, and what fog leaves of it.
    @location(3) @interpolate(flat, either) style: vec3<f32>,
}

fn scrambled(bits: u32) -> u32 {
    let once = (bits ^ (bits >> 16u)) * 0x21f0aaadu;
    let twice = (once ^ (once >> 15u)) * 0x735a2d97u;
    return twice ^ (twice >> 15u);
}

// Four numbers from 0 to 1.
fn chances(seed: u32, draw: u32) -> vec4<f32> {
    let bits = vec2(scrambled(seed + 2u * draw), scrambled(seed + 2u * draw + 1u));
    return vec4<f32>(vec4(bits & vec2(0xffffu), bits >> vec2(16u))) / 65536.0;
}

fn turned(by: vec4<f32>, it: vec3<f32>) -> vec3<f32> {
    return it + 2.0 * cross(by.xyz, cross(by.xyz, it) + by.w * it);
}

fn unit_or(it: vec3<f32>, otherwise: vec3<f32>) -> vec3<f32> {
    let squared = dot(it, it);
    return select(otherwise, it * inverseSqrt(max(squared, 1e-20)), squared > 1e-12);
}

// Under drag: the part of a throw's speed that is left, how far a unit of it has gone, and how far
// a unit of gravity has pulled.
fn dragged(drag: f32, age: f32) -> vec3<f32> {
    let lost = drag * age;
    if lost < 0.05 {
        return vec3(1.0 - lost, age * (1.0 - lost / 2.0), age * age * (0.5 - lost / 6.0));
    }
    let gone = (1.0 - exp(-lost)) / drag;
    return vec3(exp(-lost), gone, (age - gone) / drag);
}

// Its right and its top. Only the eye's place counts, so that all views from one eye agree.
fn axes_of(facing: f32, rotation: vec4<f32>, to_eye: vec3<f32>, flight: vec3<f32>) -> mat2x3<f32> {
    let own_right = turned(rotation, vec3(1.0, 0.0, 0.0));
    if facing == FIXED {
        return mat2x3(own_right, turned(rotation, UP));
    }
    if facing == FLAT {
        return mat2x3(own_right, turned(rotation, vec3(0.0, 0.0, -1.0)));
    }
    let axis = select(UP, unit_or(flight, turned(rotation, UP)), facing == FLIGHT);
    let right = unit_or(cross(axis, to_eye), own_right);
    return mat2x3(right, select(cross(to_eye, right), axis, facing == UPRIGHT || facing == FLIGHT));
}

// The box of the frame that shows at an age, `part` of the way through its life.
fn frame_of(kind: u32, age: f32, part: f32, chance: f32) -> vec4<f32> {
    let sheet = fetch(kinds, kind);
    let book = fetch(kinds, kind + 1u);
    let by_rate = select(age * book.w, chance * book.z, book.w == 0.0);
    let page = u32(select(by_rate, min(part, 0.9999) * book.z, book.w < 0.0)) % u32(book.z);
    let size = sheet.zw / book.xy;
    let corner = sheet.xy + vec2(f32(page % u32(book.x)), f32(page / u32(book.x))) * size;
    return vec4(corner, corner + size);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, cloud: Cloud) -> Pixel {
    let kind = cloud.numbers.x;
    let elder = cloud.numbers.y - 1u - index / 6u;
    let age = cloud.times.x + f32(elder) * cloud.times.y;
    let seed = scrambled(cloud.numbers.w ^ scrambled(cloud.numbers.z - elder));
    let launch = fetch(kinds, kind + 5u);
    let kept = 1.0 - launch.w * chances(seed, 0u);
    let part = age / (launch.x * kept.x);
    if elder >= cloud.numbers.y || part >= 1.0 || age < cloud.times.z || age > cloud.times.w {
        return Pixel(vec4(2.0, 2.0, 2.0, 1.0), vec2(0.0), vec4(0.0), vec4(0.0), vec3(0.0));
    }
    let shape = fetch(kinds, kind + 2u);
    let forces = fetch(kinds, kind + 6u);
    let start = fetch(kinds, kind + 7u);
    let wind = fetch(kinds, kind + 8u);
    let fading = fetch(kinds, kind + 9u);
    let style = fetch(kinds, kind + 10u);
    let scale = cloud.origin.w;

    let aim = chances(seed, 1u);
    let rise = mix(1.0, launch.z, aim.x);
    let out = sqrt(max(1.0 - rise * rise, 0.0));
    let way = vec3(out * cos(aim.y * TAU), rise, out * sin(aim.y * TAU));
    let thrown = turned(cloud.rotation, way) * launch.y * kept.y;
    let course = dragged(forces.y, age);
    let flight = thrown * course.x - UP * forces.x * course.y + wind.xyz;
    let within = chances(seed, 2u);
    let spot = (within.xyz - 0.5) * start.xyz;
    let flown = thrown * course.y - UP * forces.x * course.z + wind.xyz * age;
    var from_eye = cloud.origin.xyz - frame.eye.xyz - cloud.velocity * age
        + (turned(cloud.rotation, spot) + flown) * scale;
    var opacity = saturate(part / max(fading.x, 1e-9) + f32(fading.x == 0.0))
        * saturate((1.0 - part) / max(fading.y, 1e-9));
    if start.w > 0.0 {
        // The box repeats through the level, and the copy round the eye shows.
        let room = max(start.xyz * scale, vec3(1e-3));
        let place = fract(from_eye / room + 0.5) - 0.5;
        from_eye = place * room;
        opacity *= saturate((0.5 - max(abs(place.x), max(abs(place.y), abs(place.z)))) * 10.0);
    }

    let is_parallel = frame.ray_centre.w > 0.0;
    let to_eye = unit_or(-select(from_eye, frame.ray_centre.xyz, is_parallel), UP);
    let axes = axes_of(shape.w, cloud.rotation, to_eye, flight);
    let corner = vec2(f32((0x16u >> (index % 6u)) & 1u), f32((0x34u >> (index % 6u)) & 1u));
    let size = shape.xy * mix(forces.z, forces.w, part) * kept.z * scale;
    let offset = (corner - vec2(0.5, shape.z)) * size;
    let angle = select(0.0, aim.z * TAU + (aim.w * 2.0 - 1.0) * wind.w * age, wind.w >= 0.0);
    let spun = mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
    // A mark lies just off its surface, by more where depths are coarser.
    let gap = 0.003 + 1e-4 * length(from_eye);
    let lift = turned(cloud.rotation, UP) * f32(shape.w == FLAT) * gap;

    var colour = mix(fetch(kinds, kind + 3u), fetch(kinds, kind + 4u), part);
    if style.z == 0.0 {
        let normal = select(unit_or(UP + to_eye, UP), turned(cloud.rotation, UP), shape.w == FLAT);
        let around = surrounding_light(from_eye, normal);
        let finish = Finish(normal, to_eye, vec3(0.0), 1.0, false);
        colour *= vec4(around.rgb + direct_light(finish, vec3(1.0), from_eye, around.a), 1.0);
    }
    var clear = 1.0;
#if FOG
    clear = clearness(from_eye);
#endif
    let box = frame_of(kind, age, part, within.w);
    // Drawn in along the eye's rays, it covers the same pixels.
    let placed = from_eye + lift + axes * spun;
    let nearer = select(placed * max(1.0 - style.w / max(length(from_eye), 1e-6), 0.5),
        placed + to_eye * style.w, is_parallel);
    return Pixel(
        frame.to_clip * vec4(nearer, 1.0),
        mix(box.xw, box.zy, corner),
        box,
        vec4(colour.rgb, colour.a * opacity),
        vec3(style.xy, clear),
    );
}

// The atlas's colours are multiplied by their alphas, and so is the result.
@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let stride = max(length(dpdx(in.texel)), length(dpdy(in.texel)));
    let mipmap = clamp(log2(max(stride, 1e-6)), 0.0, LAST_MIPMAP);
    let wanted = select(in.texel, floor(in.texel) + 0.5, in.style.y > 0.0 && mipmap == 0.0);
    // It keeps so far within its frame that no neighbour bleeds in.
    let margin = min(vec2(exp2(ceil(mipmap))), in.frame_box.zw - in.frame_box.xy) / 2.0;
    let texel = max(min(wanted, in.frame_box.zw - margin), in.frame_box.xy + margin);
    let size = vec2<f32>(textureDimensions(atlas));
    let seen = textureSampleLevel(atlas, atlas_sampler, texel / size, mipmap);
    let alpha = seen.a * in.colour.a;
    let fog = frame.fog.rgb * (1.0 - in.style.x);
    let colour = toned(mix(fog, seen.rgb / max(seen.a, 1e-6) * in.colour.rgb, in.style.z));
#if MASKED
    if alpha < 0.5 {
        discard;
    }
    return vec4(colour, 1.0);
#else
    return vec4(colour, 1.0 - in.style.x) * alpha;
#endif
}
