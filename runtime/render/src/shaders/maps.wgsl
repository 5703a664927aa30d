// Reads a material's textures.

#if COLOUR_MAP
@group(1) @binding(1) var colour_map: texture_2d<f32>;
@group(1) @binding(2) var colour_sampler: sampler;
#endif
#if GLOW_MAP
@group(1) @binding(3) var glow_map: texture_2d<f32>;
@group(1) @binding(4) var glow_sampler: sampler;
#endif
#if NORMAL_MAP
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
#endif
#if METAL_MAP
@group(1) @binding(7) var metal_map: texture_2d<f32>;
@group(1) @binding(8) var metal_sampler: sampler;
#endif
#if OCCLUSION_MAP
@group(1) @binding(9) var occlusion_map: texture_2d<f32>;
@group(1) @binding(10) var occlusion_sampler: sampler;
#endif
#if PARALLAX
@group(1) @binding(11) var height_map: texture_2d<f32>;
@group(1) @binding(12) var height_sampler: sampler;
#endif
#if ATLAS
@group(1) @binding(13) var atlas: texture_2d_array<f32>;
#endif

// What a pixel is made of.
struct Stuff {
    colour: vec4<f32>,
    glow: vec3<f32>,
    // Of its front, with its bumps.
    normal: vec3<f32>,
    roughness: f32,
    metalness: f32,
    openness: f32,
}

#if NORMAL_MAP || PARALLAX
// The ways right and up in the textures, and out. With no tangents they follow from how the
// coordinates change across the picture.
fn tangent_space(in: Pixel, normal: vec3<f32>, uv: vec2<f32>) -> mat3x3<f32> {
#if TANGENTS
    let right = unit(in.tangent.xyz - normal * dot(normal, in.tangent.xyz));
    return mat3x3(right, cross(normal, right) * sign(in.tangent.w), normal);
#else
    let across = cross(dpdy(in.from_eye), normal);
    let down = cross(normal, dpdx(in.from_eye));
    let turn = sign(dot(dpdx(in.from_eye), across));
    let u = across * dpdx(uv.x) + down * dpdy(uv.x);
    let v = across * dpdx(uv.y) + down * dpdy(uv.y);
    return mat3x3(unit(u) * turn, unit(v) * -turn, normal);
#endif
}
#endif

#if PARALLAX
// Where the eye's ray meets the height map, whose white lies in the surface.
fn sunken(uv: vec2<f32>, to_eye: vec3<f32>) -> vec2<f32> {
    let steps = 12.0;
    let size = vec2<f32>(textureDimensions(height_map));
    let mipmap = log2(max(max(length(dpdx(uv) * size), length(dpdy(uv) * size)), 1.0));
    let slant = to_eye.xy / max(abs(to_eye.z), 0.2) * vec2(-1.0, size.x / size.y);
    let stride = slant * material.depths.w / steps;
    var taken = 0.0;
    var above = 0.0;
    var gap = 0.0;
    loop {
        above = gap;
        let height = textureSampleLevel(height_map, height_sampler, uv + stride * taken, mipmap).r;
        gap = 1.0 - taken / steps - height;
        continuing {
            taken += 1.0;
            break if gap <= 0.0 || taken > steps;
        }
    }
    return uv + stride * max(taken - 1.0 + gap / max(above - gap, 1e-6), 0.0);
}
#endif

// `side` is 1 for its front, and -1 for its back.
fn stuff_of(in: Pixel, side: f32) -> Stuff {
    var it = Stuff(
        material.colour, material.glow.rgb, vec3(0.0), material.shine.w, material.metalness.x, 1.0,
    );
#if TINTED
    it.colour = in.colour;
#endif
#if TURNED && !FACETED
    it.normal = unit(in.normal);
#endif
#if TURNED && FACETED
    let flat = unit(cross(dpdx(in.from_eye), dpdy(in.from_eye)));
    it.normal = select(flat, -flat, dot(flat, to_eye_from(in.from_eye)) < 0.0) * side;
#endif
#if MAPPED
    var first = in.uv;
    var second = in.uv;
#endif
#if SECOND_UV
    second = in.second_uv;
#endif
#if NORMAL_MAP || PARALLAX
    let axes = tangent_space(in, it.normal, mix(first, second, material.seconds.y));
#endif
#if PARALLAX
    first = sunken(first, to_eye_from(in.from_eye) * axes);
#endif
#if ATLAS
    let image = i32(round(in.colour.a * 255.0));
    it.colour = vec4(in.colour.rgb * textureSample(atlas, colour_sampler, first, image).rgb, 1.0);
#endif
#if COLOUR_MAP && !ATLAS
    it.colour *= textureSample(colour_map, colour_sampler, first);
#endif
#if GLOW_MAP
    it.glow *= textureSample(glow_map, glow_sampler, mix(first, second, material.seconds.x)).rgb;
#endif
#if NORMAL_MAP
    // Compression keeps only two of its parts.
    let texel = textureSample(normal_map, normal_sampler, mix(first, second, material.seconds.y)).xy;
    let lean = (texel * 255.0 - 128.0) / 127.0;
    it.normal = unit(axes * vec3(lean * material.depths.xy, sqrt(max(1.0 - dot(lean, lean), 1e-4))));
#endif
#if METAL_MAP
    let metal = textureSample(metal_map, metal_sampler, mix(first, second, material.seconds.z));
    it.roughness *= metal.g;
    it.metalness *= metal.b;
#endif
#if OCCLUSION_MAP
    let uv = mix(first, second, material.seconds.w);
    it.openness = mix(1.0, textureSample(occlusion_map, occlusion_sampler, uv).r, material.depths.z);
#endif
    return it;
}
