// Places a mesh by its instance's transform.

struct Instance {
    @location(4) x_axis: vec3<f32>,
    @location(5) y_axis: vec3<f32>,
    @location(6) z_axis: vec3<f32>,
    @location(7) origin: vec3<f32>,
}

@vertex
fn vertex(in: Vertex, it: Instance) -> Pixel {
    return placed(in, mat3x3(it.x_axis, it.y_axis, it.z_axis), it.origin - frame.eye.xyz);
}
