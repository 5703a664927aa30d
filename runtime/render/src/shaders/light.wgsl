// How a surface answers the sun and lamps. All three lighting paths use just this.

#define GLOSSY SPECULAR || METALLIC

struct Finish {
    normal: vec3<f32>,
    to_eye: vec3<f32>,
    // The highlight's colour; of a metallic surface, that which it reflects head on.
    gloss: vec3<f32>,
    roughness: f32,
    is_metallic: bool,
}

// The first is yet to be multiplied by the surface's colour.
struct Lit {
    diffuse: vec3<f32>,
    shine: vec3<f32>,
    // What falls on its back.
    behind: vec3<f32>,
}

fn fifth_power(it: f32) -> f32 {
    let square = it * it;
    return square * square * it;
}

// `facing` is the cosine between the normal and the light.
fn highlight(it: Finish, to_light: vec3<f32>, facing: f32) -> vec3<f32> {
    var shine = vec3(0.0);
#if GLOSSY
    let sum = to_light + it.to_eye;
    let half = sum * inverseSqrt(max(dot(sum, sum), 1e-12));
    let aligned = saturate(dot(it.normal, half));
    let width = max(it.roughness * it.roughness, 0.004);
    let spread = width * width;
#endif
#if SPECULAR
    shine = it.gloss * pow(max(aligned, 1e-6), 2.0 / spread - 1.0) * saturate(4.0 * facing);
#endif
#if METALLIC
    // GGX, with Smith's shadowing and Schlick's Fresnel. A light of 1 has pi in it already.
    let seen = max(dot(it.normal, it.to_eye), 1e-3);
    let below = aligned * aligned * (spread - 1.0) + 1.0;
    let hidden = mix(2.0 * facing * seen, facing + seen, width);
    let fresnel = mix(it.gloss, vec3(1.0), fifth_power(1.0 - saturate(dot(half, it.to_eye))));
    let metallic = fresnel * (0.5 * spread * facing / max(below * below * hidden, 1e-12));
    shine = select(shine, metallic, it.is_metallic);
#endif
    return shine;
}

#if LAMPS
// `lamps.rs` says what it holds.
@group(0) @binding(2) var lamps: texture_2d<f32>;

// The first entry of the cell that holds a point, and how many it has.
fn cluster(corner: vec4<f32>, size: vec4<f32>, kept: vec3<f32>, point: vec3<f32>) -> vec2<u32> {
    let own = clamp(floor((point - corner.xyz) * size.w), vec3(0.0), size.xyz);
    let cell = own - floor((own + 0.5) / kept) * kept;
    let at = corner.w + cell.x + kept.x * (cell.y + kept.y * cell.z);
    return vec2<u32>(fetch(lamps, u32(at)).xy);
}
#endif

// A lamp's light fades smoothly to nothing at its range.
fn lamplight(it: Finish, from_eye: vec3<f32>) -> Lit {
    var lit = Lit();
#if LAMPS
    let point = from_eye + frame.eye.xyz;
    var still = vec2(0u);
    var moving = vec2(0u);
#if STILL_LAMPS
    still = cluster(frame.still_lamps[0], frame.still_lamps[1], frame.still_lamps[2].xyz, point);
#endif
#if MOVING_LAMPS
    moving = cluster(frame.moving_lamps[0], frame.moving_lamps[1], frame.moving_lamps[2].xyz, point);
#endif
    let count = still.y + moving.y;
    var at = 0u;
    if count > 0u {
        loop {
            let entry = fetch(lamps, select(moving.x - still.y, still.x, at < still.y) + at);
            let lamp = fetch(lamps, u32(entry.w));
            let offset = entry.xyz - point;
            let squared = max(dot(offset, offset), 1e-12);
            let nearness = inverseSqrt(squared);
            let way = offset * nearness;
            var left = saturate(1.0 - squared * nearness * lamp.w);
#if SPOTS
            let cone = fetch(lamps, u32(entry.w) + 1u);
            left *= saturate(dot(way, cone.xyz) + cone.w);
#endif
            var light = lamp.rgb * left * left;
#if SPOT_SHADOWS
            light *= lamp_shown(entry.w, from_eye, it.normal, way, squared * nearness);
#endif
            let facing = max(dot(it.normal, way), 0.0);
            lit.diffuse += light * facing;
#if BACKS && PER_VERTEX
            lit.behind += light * max(-dot(it.normal, way), 0.0);
#endif
#if GLOSSY
            lit.shine += light * highlight(it, way, facing);
#endif
            continuing {
                at++;
                break if at >= count;
            }
        }
    }
#endif
    return lit;
}

// `baked_sun` is the part of the sun that the bake saw from here.
fn direct_light(it: Finish, colour: vec3<f32>, from_eye: vec3<f32>, baked_sun: f32) -> vec3<f32> {
    let facing = max(dot(it.normal, frame.to_sun.xyz), 0.0);
    let sun = frame.sunlight.rgb * sun_shown(from_eye, it.normal, baked_sun);
    let lit = lamplight(it, from_eye);
    return colour * (sun * facing + lit.diffuse)
        + sun * highlight(it, frame.to_sun.xyz, facing) + lit.shine;
}
