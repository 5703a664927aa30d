// Baked light: the light of all but the sun, with the part of the sun that shows as its `w`.

fn decoded(texel: vec4<f32>) -> vec4<f32> {
    return vec4(texel.rgb * texel.rgb * frame.ambient_above.w, texel.a);
}

#if LIGHTMAP
@group(0) @binding(4) var lightmap: texture_2d<f32>;
@group(0) @binding(5) var lightmap_slopes: texture_2d<f32>;
#endif

#if PROBES
@group(0) @binding(6) var probes: texture_3d<f32>;

fn probe_face(cell: vec3<f32>, face: f32) -> vec4<f32> {
    let counts = frame.probes[1].xyz;
    let place = (cell + 0.5 + vec3(0.0, face * counts.y, 0.0)) / (counts * vec3(1.0, 7.0, 1.0));
    return decoded(textureSampleLevel(probes, smooth_sampler, place, 0.0));
}

// In cells. Looking a little way out keeps the light of a wall's far side off it.
fn probe_place(from_eye: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    return (from_eye + frame.eye.xyz - frame.probes[0].xyz) / frame.probes[0].w + normal * 0.3;
}

// The part of the sky that shows.
fn openness(from_eye: vec3<f32>, normal: vec3<f32>) -> f32 {
    let place = probe_place(from_eye, normal);
    let cell = clamp(place, vec3(0.0), frame.probes[1].xyz - 1.0);
    return mix(probe_face(cell, 6.0).a, 1.0, saturate(distance(place, cell) / 2.0));
}
#endif

// For what has no lightmap. Beyond the probes it fades to that of the open sky.
fn surrounding_light(from_eye: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
    let open = vec4(ambient(normal), 1.0);
#if PROBES
    let place = probe_place(from_eye, normal);
    let cell = clamp(place, vec3(0.0), frame.probes[1].xyz - 1.0);
    let faces = vec3(0.0, 2.0, 4.0) + vec3<f32>(normal < vec3(0.0));
    let shares = normal * normal;
    let baked = probe_face(cell, faces.x) * shares.x + probe_face(cell, faces.y) * shares.y
        + probe_face(cell, faces.z) * shares.z;
    return mix(baked, open, saturate(distance(place, cell) / 2.0));
#else
    return open;
#endif
}
