// The sky, the fog and the tone curve. All go by the way and the distance from the eye alone, so
// that any two views from one eye agree.

#if SKYBOX
@group(0) @binding(7) var skybox: texture_cube<f32>;
#endif

// With no sun. `blur` is from 0 to 1.
fn sky_colour(way: vec3<f32>, blur: f32) -> vec3<f32> {
#if SKYBOX
    let turned = way.x * vec2(frame.air.z, -frame.air.w) - way.z * frame.air.wz;
    let inside = vec3(turned.x, way.y, turned.y);
    return textureSampleLevel(skybox, smooth_sampler, inside, blur * frame.probes[1].w).rgb;
#else
    let low = 1.0 - max(way.y, 0.0);
    let above = mix(frame.zenith.rgb, frame.horizon.rgb, low * low * low * low);
    return mix(above, frame.ground.rgb, saturate((blur - way.y) / (2.0 * blur + 1.0 / 12.0)));
#endif
}

// What the open sky sheds on a surface.
fn ambient(normal: vec3<f32>) -> vec3<f32> {
    return mix(frame.ambient_below.rgb, frame.ambient_above.rgb, normal.y * 0.5 + 0.5);
}

// The part of a thing that fog leaves to be seen.
fn clearness(from_eye: vec3<f32>) -> f32 {
    return exp2(-max(length(from_eye) - frame.air.x, 0.0) * frame.fog.w);
}

fn toned(light: vec3<f32>) -> vec3<f32> {
    let exposed = light * frame.air.y;
#if NEUTRAL
    // Above the knee the brightest part nears 1, and what it loses pales the colour.
    let knee = 0.7;
    let peak = max(max(exposed.r, exposed.g), max(exposed.b, knee));
    let kept = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(kept), exposed * kept / peak, 1.0 / (1.0 + 0.15 * (peak - kept)));
#endif
#if FILMIC
    // An S through middle grey, with white at 6.
    let steep = pow(max(exposed, vec3(0.0)), vec3(1.5));
    return steep / (steep * 0.976 + 0.35);
#endif
#if !NEUTRAL && !FILMIC
    return exposed;
#endif
}
