// The sky: a function of direction alone, so that it agrees across any two views.

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

// One triangle that covers the picture, at infinite depth.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let at = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    let ray = frame.ray_centre.xyz + frame.ray_right.xyz * at.x + frame.ray_up.xyz * at.y;
    return Pixel(vec4(at, 0.0, 1.0), ray);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let ray = normalize(in.ray);
    let low = 1.0 - max(ray.y, 0.0);
    let above = mix(frame.zenith.rgb, frame.horizon.rgb, low * low * low * low);
    let from_sun = max(1.0 - dot(ray, frame.to_sun.xyz), 0.0);
    let rim = frame.to_sun.w;
    let halo = rim / max(rim + 0.06 * from_sun, 1e-12);
    let sun = 3.0 * saturate(3.2 * (rim - from_sun) / max(rim, 1e-12)) + 0.6 * halo * halo;
    let below = saturate(-ray.y * 12.0);
    return vec4(mix(above + frame.sunlight.rgb * sun, frame.ground.rgb, below), 1.0);
}
