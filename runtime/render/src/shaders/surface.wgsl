// Instanced surfaces, lit by the sun, the sky and lamps. Each pipeline pays only for the switches
// that it sets.

override TEXTURED: bool = false;
override GLOW_TEXTURED: bool = false;
override MASKED: bool = false;
override BLENDED: bool = false;
override LAMPLIT: bool = false;

// `materials.rs` has the same layout.
struct Material {
    colour: vec4<f32>,
    glow: vec3<f32>,
    cutoff: f32,
    unlit: f32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var colour_texture: texture_2d<f32>;
@group(1) @binding(2) var colour_sampler: sampler;
@group(1) @binding(3) var glow_texture: texture_2d<f32>;
@group(1) @binding(4) var glow_sampler: sampler;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
    // The instance's transform, as columns.
    @location(4) x_axis: vec3<f32>,
    @location(5) y_axis: vec3<f32>,
    @location(6) z_axis: vec3<f32>,
    @location(7) origin: vec3<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) normal: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) from_eye: vec3<f32>,
}

@vertex
fn vertex(in: Vertex) -> Pixel {
    let axes = mat3x3(in.x_axis, in.y_axis, in.z_axis);
    let from_eye = axes * in.position + (in.origin - frame.eye.xyz);
    // Cofactors turn normals rightly under any scale; the determinant's sign keeps a mirror's
    // outward.
    let cofactors =
        mat3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let normal = cofactors * in.normal * sign(dot(in.x_axis, cofactors[0]));
    let unit = normal * inverseSqrt(max(dot(normal, normal), 1e-30));
    let clip = frame.to_clip * vec4(from_eye, 1.0);
    return Pixel(clip, unit, in.uv, in.colour * material.colour, from_eye);
}

// A lamp's light fades smoothly to nothing at its range.
fn lamplight(from_eye: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    var light = vec3(0.0);
    for (var at = 0u; at < frame.lamp_count.x; at++) {
        let lamp = frame.lamps[at];
        let to_lamp = lamp.from_eye - from_eye;
        let distance = max(length(to_lamp), 1e-6);
        let left = saturate(1.0 - distance / lamp.range);
        light += lamp.light.rgb * left * left * max(dot(normal, to_lamp) / distance, 0.0);
    }
    return light;
}

@fragment
fn fragment(in: Pixel, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    var colour = in.colour;
    var glow = material.glow;
    if TEXTURED {
        colour *= textureSample(colour_texture, colour_sampler, in.uv);
    }
    if GLOW_TEXTURED {
        glow *= textureSample(glow_texture, glow_sampler, in.uv).rgb;
    }
    if MASKED && colour.a < material.cutoff {
        discard;
    }
    let length_squared = dot(in.normal, in.normal);
    let normal = in.normal * select(-1.0, 1.0, is_front) * inverseSqrt(max(length_squared, 1e-12));
    let ambient = mix(frame.ambient_below.rgb, frame.ambient_above.rgb, normal.y * 0.5 + 0.5);
    var lit = ambient + frame.sunlight.rgb * max(dot(normal, frame.to_sun.xyz), 0.0);
    if LAMPLIT {
        lit += lamplight(in.from_eye, normal);
    }
    let light = select(lit, vec3(1.0), material.unlit > 0.0 || length_squared == 0.0);
    return vec4(colour.rgb * light + glow, select(1.0, colour.a, BLENDED));
}
