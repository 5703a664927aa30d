// What every shader knows of the frame. `uniforms.rs` has the same layout. Lines that start with #
// are for `switches.rs`.

struct Frame {
    // From the world, as seen from the eye, to clip space; and back.
    to_clip: mat4x4<f32>,
    from_clip: mat4x4<f32>,
    eye: vec4<f32>,
    // Its `w` is 1 if the rays are parallel.
    ray_centre: vec4<f32>,
    ray_right: vec4<f32>,
    ray_up: vec4<f32>,
    zenith: vec4<f32>,
    horizon: vec4<f32>,
    ground: vec4<f32>,
    // Its `w` is one less the cosine of the disc's radius.
    to_sun: vec4<f32>,
    sunlight: vec4<f32>,
    // Its `w` is the brightest light that the bake holds.
    ambient_above: vec4<f32>,
    ambient_below: vec4<f32>,
    // Its colour, and how often a metre of it halves what is behind.
    fog: vec4<f32>,
    // Where fog starts, the exposure, and the cosine and sine of the skybox's yaw.
    air: vec4<f32>,
    // Each is its corner and its first texel; its last cell, and its cells to a metre; and how many
    // cells it keeps, which repeat.
    still_lamps: array<vec4<f32>, 3>,
    moving_lamps: array<vec4<f32>, 3>,
    // The first one's place and their spacing; and their counts, with the skybox's last mipmap.
    probes: array<vec4<f32>, 2>,
    // The middle of the sun's shadows from the eye, and how far they reach.
    focus: vec4<f32>,
    // From the world, as seen from the eye, to the first cascade's place in the shadow map.
    to_sun_map: mat4x4<f32>,
    // For each cascade: how far it reaches; its scale and its shifts from the first; and its texel.
    cascades: array<vec4<f32>, 5>,
    to_spot_maps: array<mat4x4<f32>, 4>,
    // For each of those: its lamp's texel, how dark its shadows are, and its texel at a metre.
    spots: array<vec4<f32>, 3>,
    // A texel of the shadow map, as a part of it.
    shadow_texel: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var smooth_sampler: sampler;

fn to_eye_from(from_eye: vec3<f32>) -> vec3<f32> {
    let way = select(from_eye, frame.ray_centre.xyz, frame.ray_centre.w > 0.0);
    return -way * inverseSqrt(max(dot(way, way), 1e-20));
}

// One triangle that covers the picture.
fn covering_corner(corner: u32) -> vec2<f32> {
    return vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
}
