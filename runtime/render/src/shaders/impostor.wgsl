// Turns a square to whichever view of a model's impostor lies nearest to the eye.

// `impostor.rs` in the assets has the same number, and lays the views out.
const VIEWS = 8.0;

// The lower half of an octahedron lies folded out round the upper.
fn folded(at: vec2<f32>, is_below: bool) -> vec2<f32> {
    return select(at, (1.0 - abs(at.yx)) * select(vec2(-1.0), vec2(1.0), at >= vec2(0.0)), is_below);
}

// `to_eye` is in the model's space, and of any length.
fn facing_the_eye(corner: Vertex, to_eye: vec3<f32>) -> Vertex {
    let unfolded = folded(to_eye.xz / max(dot(abs(to_eye), vec3(1.0)), 1e-20), to_eye.y < 0.0);
    let cell = min(floor((unfolded * 0.5 + 0.5) * VIEWS), vec2(VIEWS - 1.0));
    let middle = (cell + 0.5) / VIEWS * 2.0 - 1.0;
    let height = 1.0 - abs(middle.x) - abs(middle.y);
    let level = folded(middle, height < 0.0);
    var out = corner;
    out.normal = normalize(vec3(level.x, height, level.y));
    let right = normalize(cross(vec3(0.0, 1.0, 0.0), out.normal));
    out.position = right * corner.position.x + cross(out.normal, right) * corner.position.y;
    out.uv = (cell + corner.uv) / VIEWS;
    out.tangent = vec4(right, 1.0);
    return out;
}
