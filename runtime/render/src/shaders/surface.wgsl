// Instanced surfaces, lit by the sun, the sky and lamps. Each pipeline pays only for the switches
// that it sets. `rigid.wgsl` and `posed.wgsl` each add a vertex stage.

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
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) normal: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) from_eye: vec3<f32>,
}

// `origin` is measured from the eye.
fn placed(in: Vertex, axes: mat3x3<f32>, origin: vec3<f32>) -> Pixel {
    let from_eye = axes * in.position + origin;
    // Cofactors turn normals rightly under any scale; the determinant's sign keeps a mirror's
    // outward.
    let cofactors =
        mat3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let normal = cofactors * in.normal * sign(dot(axes[0], cofactors[0]));
    let unit = normal * inverseSqrt(max(dot(normal, normal), 1e-30));
    let clip = frame.to_clip * vec4(from_eye, 1.0);
    return Pixel(clip, unit, in.uv, in.colour * material.colour, from_eye);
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
    var lit = daylight(normal);
    if LAMPLIT {
        lit += lamplight(in.from_eye, normal);
    }
    let light = select(lit, vec3(1.0), material.unlit > 0.0 || length_squared == 0.0);
    return vec4(colour.rgb * light + glow, select(1.0, colour.a, BLENDED));
}
