// Reads the shadow map, which `shadows.rs` lays out.

#if SUN_SHADOWS || SPOT_SHADOWS
@group(0) @binding(3) var shadow_map: texture_depth_2d;
@group(0) @binding(8) var shadow_sampler: sampler_comparison;

fn unshadowed(place: vec3<f32>) -> f32 {
#if SOFT_SHADOWS
    let a = vec2(0.9, 0.35) * frame.shadow_texel.xy;
    let b = vec2(-0.35, 0.9) * frame.shadow_texel.xy;
    return (textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + a, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy - a, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + b, place.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy - b, place.z)) / 4.0;
#else
    return textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, place.z);
#endif
}

// How far a point is moved off its surface, in texels, so that it does not shade itself.
fn lift(normal: vec3<f32>, to_light: vec3<f32>) -> vec3<f32> {
#if SOFT_SHADOWS
    return normal * 1.8 + to_light * 0.7;
#else
    return normal * 1.1 + to_light * 0.7;
#endif
}
#endif

// The part of the sun that shows. `baked` holds beyond the maps' reach.
fn sun_shown(from_eye: vec3<f32>, normal: vec3<f32>, baked: f32) -> f32 {
#if SUN_SHADOWS
    let reach = distance(from_eye, frame.focus.xyz);
    let within = step(vec4(reach), frame.cascades[0]);
    let chosen = within - vec4(0.0, within.xyz);
    let lifted = from_eye + lift(normal, frame.to_sun.xyz) * dot(frame.cascades[4], chosen);
    let first = (frame.to_sun_map * vec4(lifted, 1.0)).xyz;
    let shift = vec2(dot(frame.cascades[2], chosen), dot(frame.cascades[3], chosen));
    let mapped = unshadowed(vec3(first.xy * dot(frame.cascades[1], chosen) + shift, first.z));
    return mix(baked, mapped, saturate(6.0 * (1.0 - reach / frame.focus.w)));
#else
    return baked;
#endif
}

#if SPOT_SHADOWS
// The same for the lamp that has this texel.
fn lamp_shown(lamp: f32, from_eye: vec3<f32>, normal: vec3<f32>, way: vec3<f32>, far: f32) -> f32 {
    let chosen = vec4<f32>(frame.spots[0] == vec4(lamp));
    let darkness = dot(frame.spots[1], chosen);
    if darkness == 0.0 {
        return 1.0;
    }
    let lifted = from_eye + lift(normal, way) * far * dot(frame.spots[2], chosen);
    let place = frame.to_spot_maps[u32(dot(chosen, vec4(0.0, 1.0, 2.0, 3.0)))] * vec4(lifted, 1.0);
    return mix(1.0, unshadowed(place.xyz / max(place.w, 1e-6)), darkness);
}
#endif
