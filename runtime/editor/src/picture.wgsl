// Copies a texture to a viewport of the same size, from linear light to sRGB or back.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0), place);
}

fn colour_at(corner: Corner) -> vec3f {
    return textureLoad(picture, vec2u(corner.place * vec2f(textureDimensions(picture))), 0).rgb;
}

@fragment
fn encode(corner: Corner) -> @location(0) vec4f {
    let light = colour_at(corner);
    return vec4f(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308)), 1.0);
}

@fragment
fn decode(corner: Corner) -> @location(0) vec4f {
    let code = colour_at(corner);
    return vec4f(select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045)), 1.0);
}
