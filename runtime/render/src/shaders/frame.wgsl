// What every shader knows of the frame. `uniforms.rs` has the same layout.

struct Lamp {
    from_eye: vec3<f32>,
    range: f32,
    light: vec4<f32>,
}

struct Frame {
    // From the world, as seen from the eye, to clip space.
    to_clip: mat4x4<f32>,
    eye: vec4<f32>,
    ray_centre: vec4<f32>,
    ray_right: vec4<f32>,
    ray_up: vec4<f32>,
    zenith: vec4<f32>,
    horizon: vec4<f32>,
    ground: vec4<f32>,
    to_sun: vec4<f32>,
    sunlight: vec4<f32>,
    ambient_above: vec4<f32>,
    ambient_below: vec4<f32>,
    lamp_count: vec4<u32>,
    lamps: array<Lamp, 32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
