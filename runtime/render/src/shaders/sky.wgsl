// The sky, behind all else.

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let at = covering_corner(corner);
    let ray = frame.ray_centre.xyz + frame.ray_right.xyz * at.x + frame.ray_up.xyz * at.y;
    return Pixel(vec4(at, 0.0, 1.0), ray);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let ray = normalize(in.ray);
    let from_sun = max(1.0 - dot(ray, frame.to_sun.xyz), 0.0);
    let rim = frame.to_sun.w;
    let halo = rim / max(rim + 0.06 * from_sun, 1e-12);
    let sun = 3.0 * saturate(3.2 * (rim - from_sun) / max(rim, 1e-12)) + 0.6 * halo * halo;
    var colour = sky_colour(ray, 0.0) + frame.sunlight.rgb * sun * saturate(1.0 + ray.y * 12.0);
#if FOG
    // Far ground must melt into it. Thicker fog reaches higher.
    let low = saturate(1.0 - ray.y / clamp(frame.fog.w * 15.0, 0.08, 2.0));
    colour = mix(colour, frame.fog.rgb, low * low);
#endif
    return vec4(toned(colour), 1.0);
}
