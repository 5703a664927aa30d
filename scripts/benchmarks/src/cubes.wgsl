// Cubes round an eye at the origin, under the sun and the sky.

struct Frame {
    to_clip: mat4x4<f32>,
    to_sun: vec4<f32>,
    sun: vec4<f32>,
    above: vec4<f32>,
    below: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) normal: vec3<f32>,
}

@vertex
fn vertex(
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) origin: vec3<f32>,
) -> Pixel {
    return Pixel(frame.to_clip * vec4(position + origin, 1.0), normal);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let normal = normalize(in.normal);
    let ambient = mix(frame.below.rgb, frame.above.rgb, normal.y * 0.5 + 0.5);
    return vec4(ambient + frame.sun.rgb * max(dot(normal, frame.to_sun.xyz), 0.0), 1.0);
}
