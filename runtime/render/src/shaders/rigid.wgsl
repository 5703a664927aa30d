// Places a mesh by its instance's transform.

struct Instance {
    @location(4) x_axis: vec3<f32>,
    @location(5) y_axis: vec3<f32>,
    @location(6) z_axis: vec3<f32>,
    // With its fade.
    @location(7) origin: vec4<f32>,
}

@vertex
fn vertex(in: Vertex, it: Instance) -> Pixel {
    let axes = mat3x3(it.x_axis, it.y_axis, it.z_axis);
    let origin = it.origin.xyz - frame.eye.xyz;
#if IMPOSTOR
    return placed(facing_the_eye(in, to_eye_from(origin) * axes), axes, origin, it.origin.w);
#else
    return placed(in, axes, origin, it.origin.w);
#endif
}
