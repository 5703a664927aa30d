// Lights each pixel once, from what `surface.wgsl` has left in the buffers.

@group(1) @binding(0) var colours: texture_2d<f32>;
@group(1) @binding(1) var normals: texture_2d<f32>;
@group(1) @binding(2) var glosses: texture_2d<f32>;
@group(1) @binding(3) var own_lights: texture_2d<f32>;
@group(1) @binding(4) var depths: texture_2d<f32>;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    return Pixel(vec4(covering_corner(corner), 0.0, 1.0), covering_corner(corner));
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(in.clip.xy);
    let depth = textureLoad(depths, texel, 0).x;
    if depth == 0.0 {
        discard;
    }
    let place = frame.from_clip * vec4(in.at, depth, 1.0);
    let from_eye = place.xyz / place.w;
    let colour = textureLoad(colours, texel, 0);
    let normal = textureLoad(normals, texel, 0);
    let gloss = textureLoad(glosses, texel, 0);
    let own = textureLoad(own_lights, texel, 0);
    let unit = normal.xyz * inverseSqrt(max(dot(normal.xyz, normal.xyz), 1e-12));
    let finish = Finish(unit, to_eye_from(from_eye), gloss.rgb, normal.w, gloss.a > 0.5);
    var light = own.rgb + direct_light(finish, colour.rgb, from_eye, own.a);
#if FOG
    light = mix(light, frame.fog.rgb, (1.0 - clearness(from_eye)) * colour.a);
#endif
    return vec4(toned(light), 1.0);
}
