// The interface's quads: rounded, outlined, and filled with a colour, a picture or a letter.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var smoothing: sampler;

const PLAIN = 0.0;
const LETTER = 1.0;

// Rectangles are their least and their greatest corner, in pixels.
struct Quad {
    @location(0) rect: vec4<f32>,
    // What shows of it, as parts of the picture.
    @location(1) shown: vec4<f32>,
    @location(2) part: vec4<f32>,
    @location(3) colour: vec4<f32>,
    @location(4) border_colour: vec4<f32>,
    // The corners' radius, the outline's width, and the kind of source.
    @location(5) shape: vec3<f32>,
    @location(6) picture: vec2<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) from_centre: vec2<f32>,
    @location(1) in_source: vec2<f32>,
    @location(2) @interpolate(flat, either) half: vec2<f32>,
    @location(3) @interpolate(flat, either) colour: vec4<f32>,
    @location(4) @interpolate(flat, either) border_colour: vec4<f32>,
    @location(5) @interpolate(flat, either) shape: vec3<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, quad: Quad) -> Pixel {
    let across = mix(quad.shown.xy, quad.shown.zw, vec2(f32(corner & 1u), f32(corner >> 1u)));
    let half = (quad.rect.zw - quad.rect.xy) / 2.0;
    let from_centre = across * quad.picture - quad.rect.xy - half;
    let in_source = mix(quad.part.xy, quad.part.zw, from_centre / half / 2.0 + 0.5);
    let clip = vec4(across.x * 2.0 - 1.0, 1.0 - across.y * 2.0, 0.0, 1.0);
    return Pixel(clip, from_centre, in_source, half, quad.colour, quad.border_colour, quad.shape);
}

fn premultiplied(colour: vec4<f32>) -> vec4<f32> {
    return vec4(colour.rgb * colour.a, colour.a);
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    var texel = textureSample(image, smoothing, in.in_source);
    if in.shape.z == PLAIN {
        texel = vec4(1.0);
    } else if in.shape.z == LETTER {
        // Blended in linear light, pale letters would look heavy and dark ones faint.
        let paleness = sqrt(dot(in.colour.rgb, vec3(0.21, 0.72, 0.07)));
        let cover = clamp(texel.a, 1e-6, 1.0 - 1e-6);
        texel.a = mix(1.0 - pow(1.0 - cover, 1.8), pow(cover, 1.5), paleness);
    }
    let radius = min(in.shape.x, min(in.half.x, in.half.y));
    let beyond = abs(in.from_centre) - in.half + radius;
    let outside = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    let outline = premultiplied(in.border_colour) * saturate(min(outside + 0.5, 0.0) + in.shape.y);
    let colour = outline + premultiplied(in.colour * texel) * (1.0 - outline.a);
    return colour * select(1.0, saturate(0.5 - outside), radius > 0.0);
}
