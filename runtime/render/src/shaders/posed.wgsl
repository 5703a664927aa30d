// Morphs a mesh, and moves it by its instance's bones.

// For each instance, three rows of each bone's transform and then each morph's weight.
@group(2) @binding(0) var poses: texture_2d<f32>;
// What each morph adds to each vertex's place, and to its normal.
@group(3) @binding(0) var shifts: texture_2d<f32>;

struct Binding {
    @location(8) bones: vec4<u32>,
    @location(9) shares: vec4<f32>,
    // Its first shift, its first weight, and how many it has.
    @location(10) morphs: vec3<u32>,
}

struct Instance {
    // Where its bones and its weights start in `poses`.
    @location(4) starts: vec2<u32>,
    // With its fade.
    @location(7) origin: vec4<f32>,
}

@vertex
fn vertex(at_rest: Vertex, binding: Binding, it: Instance) -> Pixel {
    var in = at_rest;
#if MORPHED
    for (var morph = 0u; morph < binding.morphs.z; morph++) {
        let weight = fetch(poses, it.starts.y + binding.morphs.y + morph).x;
        if weight != 0.0 {
            let shift = 2u * (binding.morphs.x + morph);
            in.position += fetch(shifts, shift).xyz * weight;
            in.normal += fetch(shifts, shift + 1u).xyz * weight;
        }
    }
#endif
    var rows = mat3x4<f32>();
    for (var slot = 0; slot < 4; slot++) {
        let share = binding.shares[slot];
        if share != 0.0 {
            let first = it.starts.x + 3u * binding.bones[slot];
            rows[0] += fetch(poses, first) * share;
            rows[1] += fetch(poses, first + 1u) * share;
            rows[2] += fetch(poses, first + 2u) * share;
        }
    }
    let axes = transpose(mat3x3(rows[0].xyz, rows[1].xyz, rows[2].xyz));
    let origin = vec3(rows[0].w, rows[1].w, rows[2].w) + (it.origin.xyz - frame.eye.xyz);
    return placed(in, axes, origin, it.origin.w);
}
