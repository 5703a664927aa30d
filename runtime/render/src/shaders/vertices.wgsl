// What a surface's vertices give its pixels. `rigid.wgsl` and `posed.wgsl` each add a vertex stage.

#define MAPPED COLOUR_MAP || GLOW_MAP || NORMAL_MAP || METAL_MAP || OCCLUSION_MAP || PARALLAX
#define PER_PIXEL LIT && !PER_VERTEX
#define TINTED !CASTER && !UNTINTED || CASTER && MASKED
#define PLACED PER_PIXEL || SUN_SHADOWS || BACKS || FOG
#define TURNED PER_PIXEL || SUN_SHADOWS || BACKS
#define PROBED PROBES && !LIGHTMAP

// `materials.rs` has the same layout.
struct Material {
    colour: vec4<f32>,
    // With the cutoff.
    glow: vec4<f32>,
    // With the roughness.
    shine: vec4<f32>,
    // The normal map's strength across and down, the occlusion map's, and the relief.
    depths: vec4<f32>,
    // For the maps of glow, normals, metal and occlusion: 1 if it lies by the second coordinates.
    seconds: vec4<f32>,
    metalness: vec4<f32>,
}

@group(1) @binding(0) var<uniform> material: Material;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) uv: vec2<f32>,
    @location(3) colour: vec4<f32>,
#if TANGENTS
    @location(12) tangent: vec4<f32>,
#endif
#if LIGHTMAP
    @location(13) lightmap: vec2<f32>,
#endif
#if SECOND_UV
    @location(14) second_uv: vec2<f32>,
#endif
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
#if TINTED
    // With an atlas, the alpha is the number of its image.
    @location(0) colour: vec4<f32>,
#endif
#if MAPPED
    @location(1) uv: vec2<f32>,
#endif
#if TURNED && !FACETED
    @location(2) normal: vec3<f32>,
#endif
#if PLACED
    @location(3) from_eye: vec3<f32>,
#endif
#if TANGENTS
    @location(4) tangent: vec4<f32>,
#endif
#if SECOND_UV
    @location(5) second_uv: vec2<f32>,
#endif
#if LIGHTMAP
    // A pixel whose middle lies outside the triangle must not read another's light.
    @location(6) @interpolate(perspective, centroid) lightmap: vec2<f32>,
#endif
#if PROBED || PER_VERTEX
    // As `surrounding_light` gives it. Per vertex, it has the lamps' too.
    @location(7) @interpolate(perspective, centroid) light: vec4<f32>,
#endif
#if PER_VERTEX
    // The sun's highlight, and the cosine between it and the normal.
    @location(8) sun: vec4<f32>,
#endif
#if PER_VERTEX && SPECULAR || PER_VERTEX && RIM
    @location(9) shine: vec3<f32>,
#endif
#if PER_VERTEX && BACKS
    @location(11) behind: vec3<f32>,
#endif
#if FADING
    @location(10) @interpolate(flat, either) fade: f32,
#endif
}

fn unit(way: vec3<f32>) -> vec3<f32> {
    return way * inverseSqrt(max(dot(way, way), 1e-30));
}

fn rim_light(normal: vec3<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let edge = max(1.0 - abs(dot(normal, to_eye)), 1e-6);
    return material.shine.rgb * pow(edge, 1.5 / max(material.shine.w, 0.02));
}

// `origin` is measured from the eye.
fn placed(in: Vertex, axes: mat3x3<f32>, origin: vec3<f32>, fade: f32) -> Pixel {
    var out: Pixel;
    let from_eye = axes * in.position + origin;
    out.clip = frame.to_clip * vec4(from_eye, 1.0);
#if LIT
    // Cofactors turn normals rightly under any scale; the determinant's sign keeps a mirror's
    // outward.
    let cofactors =
        mat3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let handedness = sign(dot(axes[0], cofactors[0]));
    let normal = unit(cofactors * in.normal * handedness);
#endif
#if TINTED
    out.colour = in.colour * material.colour;
#endif
#if MAPPED
    out.uv = in.uv;
#endif
#if TURNED && !FACETED
    out.normal = normal;
#endif
#if PLACED
    out.from_eye = from_eye;
#endif
#if TANGENTS
    out.tangent = vec4(unit(axes * in.tangent.xyz), in.tangent.w * handedness);
#endif
#if SECOND_UV
    out.second_uv = in.second_uv;
#endif
#if LIGHTMAP
    out.lightmap = in.lightmap;
#endif
#if PROBED || PER_VERTEX && !LIGHTMAP
    out.light = surrounding_light(from_eye, normal);
#endif
#if PER_VERTEX
    let finish = Finish(normal, to_eye_from(from_eye), material.shine.rgb, material.shine.w, false);
    let lit = lamplight(finish, from_eye);
    let facing = dot(normal, frame.to_sun.xyz);
    out.light += vec4(lit.diffuse, 0.0);
    out.sun = vec4(highlight(finish, frame.to_sun.xyz, max(facing, 0.0)), facing);
#if BACKS
    out.behind = lit.behind;
#endif
#if SPECULAR
    out.shine = lit.shine;
#endif
#if RIM
    out.shine = rim_light(normal, finish.to_eye);
#endif
#endif
#if FADING
    out.fade = fade;
#endif
    return out;
}
