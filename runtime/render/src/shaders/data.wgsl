// An array that lies in a texture, as GLES 3.0 has no storage buffers. `data.rs` has the same
// width.

fn fetch(data: texture_2d<f32>, at: u32) -> vec4<f32> {
    return textureLoad(data, vec2(at & 2047u, at >> 11u), 0);
}
