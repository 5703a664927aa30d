// An image laid over the viewport, pixel for pixel.

@group(0) @binding(0) var image: texture_2d<f32>;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) across: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let across = vec2(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Pixel(vec4(across.x * 2.0 - 1.0, 1.0 - across.y * 2.0, 0.0, 1.0), across);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    return textureLoad(image, vec2<i32>(in.across * vec2<f32>(textureDimensions(image))), 0);
}
