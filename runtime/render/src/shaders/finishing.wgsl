// Stretches the world's picture over its target, and may smooth its edges on the way.

@group(1) @binding(0) var picture: texture_2d<f32>;

// `workspace.rs` has the same number.
const MARGIN = 4.0;

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let at = covering_corner(corner);
    let half = 0.5 - MARGIN / vec2<f32>(textureDimensions(picture));
    return Pixel(vec4(at, 0.0, 1.0), at * vec2(half.x, -half.y) + 0.5);
}

fn colour_at(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(picture, smooth_sampler, uv, 0.0).rgb;
}

fn brightness(colour: vec3<f32>) -> f32 {
    return sqrt(dot(colour, vec3(0.3, 0.6, 0.1)));
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let own = colour_at(in.uv);
#if FXAA
    // The brightness at the pixel's corners gives the way of any edge, along which it is blurred.
    // The blur reaches two pixels at most, which lie within the margin.
    let texel = 1.0 / vec2<f32>(textureDimensions(picture));
    let corners = vec4(
        brightness(colour_at(in.uv + texel * vec2(-0.5, -0.5))),
        brightness(colour_at(in.uv + texel * vec2(0.5, -0.5))),
        brightness(colour_at(in.uv + texel * vec2(-0.5, 0.5))),
        brightness(colour_at(in.uv + texel * vec2(0.5, 0.5))),
    );
    let slope = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    let strength = saturate(length(slope) * 16.0 - 1.0);
    if strength > 0.0 {
        let along = normalize(vec2(-slope.y, slope.x)) * texel;
        let near = colour_at(in.uv + along * 0.6) + colour_at(in.uv - along * 0.6);
        let far = colour_at(in.uv + along * 1.8) + colour_at(in.uv - along * 1.8);
        // Where the edge ends, the far samples are of something else.
        let astray = saturate(abs(brightness(far / 2.0) - brightness(near / 2.0)) / length(slope) * 2.0 - 0.5);
        return vec4(mix(own, mix((near + far) / 4.0, near / 2.0, astray), strength), 1.0);
    }
#endif
    return vec4(own, 1.0);
}
