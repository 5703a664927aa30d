// A surface's pixels: as colour, as the deferred path's buffers, or as a shadow.

// A fade above 0 keeps that part of the pixels, and one below keeps just the others.
fn is_cut(in: Pixel, alpha: f32) -> bool {
    var cut = false;
#if MASKED
    cut = alpha < material.glow.w;
#endif
#if FADING
    let at = vec2<u32>(in.clip.xy);
    let mixed = vec2(at.x ^ at.y, at.y);
    let rank = (mixed.x & 1u) * 8u + (mixed.y & 1u) * 4u + (mixed.x & 2u) + (mixed.y & 2u) / 2u;
    cut = cut || ((f32(rank) + 0.5) / 16.0 < abs(in.fade)) != (in.fade > 0.0);
#endif
    return cut;
}

#if CASTER
@fragment
fn fragment(in: Pixel) {
#if MASKED
    if is_cut(in, stuff_of(in, 1.0).colour.a) {
        discard;
    }
#endif
}
#else

// A pixel before the sun and the lamps have lit it.
struct Surface {
    finish: Finish,
    // That which scatters light.
    colour: vec3<f32>,
    // What it gives off, and what it shows of the sky's and the baked light.
    own: vec3<f32>,
    baked_sun: f32,
}

#if LIT
fn surface_of(in: Pixel, stuff: Stuff, side: f32) -> Surface {
    var it = Surface(Finish(), stuff.colour.rgb, stuff.glow, 1.0);
    let normal = stuff.normal * side;
    var light = vec4(0.0);
#if LIGHTMAP
    light = decoded(textureSampleLevel(lightmap, smooth_sampler, in.lightmap, 0.0));
#if NORMAL_MAP
    let slope = textureSampleLevel(lightmap_slopes, smooth_sampler, in.lightmap, 0.0).xyz * 4.0 - 2.0;
    let lean = stuff.normal - unit(in.normal);
    light = vec4(light.rgb * max(1.0 + dot(slope + unit(in.normal), lean), 0.0), light.a);
#endif
#endif
#if PROBED || PER_VERTEX
    light += in.light;
#endif
#if PER_PIXEL && !LIGHTMAP && !PROBES
    light = vec4(ambient(normal), 1.0);
#endif
#if BACKS
    // All that was for its front.
    if side < 0.0 {
        light = surrounding_light(in.from_eye, normal);
#if PER_VERTEX
        light += vec4(in.behind, 0.0);
#endif
    }
#endif
    it.baked_sun = light.a;
    it.finish.normal = normal;
#if PER_PIXEL
    it.finish = Finish(normal, to_eye_from(in.from_eye), vec3(0.0), stuff.roughness, false);
#if SPECULAR
    it.finish.gloss = material.shine.rgb;
#endif
#if RIM
    it.own += rim_light(normal, it.finish.to_eye);
#endif
#if METALLIC
    it.finish.is_metallic = true;
    it.finish.gloss = mix(vec3(0.04), stuff.colour.rgb, stuff.metalness);
    it.colour *= 0.96 * (1.0 - stuff.metalness);
    let way = reflect(-it.finish.to_eye, normal);
    let blur = stuff.roughness;
    var mirrored = mix(sky_colour(way, blur * blur), ambient(mix(way, normal, blur)), blur * blur);
#if PROBES
    // Under a roof it mirrors the light that falls on it, and in a dark corner little at all.
    let fallen = dot(light.rgb, vec3(1.0)) / max(dot(ambient(normal), vec3(1.0)), 1e-4);
    let open = saturate(3.0 * openness(in.from_eye, normal) - 0.3);
    var indoors = light.rgb;
#if BARE
    indoors = mix(surrounding_light(in.from_eye, way).rgb, indoors, blur) * min(4.0 * fallen, 1.0);
#endif
    mirrored = mix(indoors, mirrored, min(fallen * fallen, open));
#endif
    let grazing = fifth_power(1.0 - saturate(dot(normal, it.finish.to_eye)));
    let reflected = mix(it.finish.gloss, max(vec3(1.0 - blur), it.finish.gloss), grazing);
    it.own += mirrored * reflected * stuff.openness;
#endif
#endif
    it.own += it.colour * light.rgb * stuff.openness;
    return it;
}
#else
fn surface_of(in: Pixel, stuff: Stuff, side: f32) -> Surface {
    return Surface(Finish(), vec3(0.0), stuff.colour.rgb + stuff.glow, 1.0);
}
#endif

#if DEFERRED
// `deferred.wgsl` reads these.
struct Output {
    @location(0) colour_and_fog: vec4<f32>,
    @location(1) normal_and_roughness: vec4<f32>,
    @location(2) gloss_and_kind: vec4<f32>,
    @location(3) own_and_sun: vec4<f32>,
}

fn output(in: Pixel, it: Surface, alpha: f32, side: f32) -> Output {
    var fogged = 0.0;
#if FOG
    fogged = 1.0;
#endif
    return Output(
        vec4(it.colour, fogged),
        vec4(it.finish.normal, it.finish.roughness),
        vec4(it.finish.gloss, f32(it.finish.is_metallic)),
        vec4(min(it.own, vec3(60000.0)), it.baked_sun),
    );
}
#else
struct Output {
    // Multiplied by its alpha.
    @location(0) colour: vec4<f32>,
}

fn output(in: Pixel, it: Surface, alpha: f32, side: f32) -> Output {
    var light = it.own;
#if PER_PIXEL
    light += direct_light(it.finish, it.colour, in.from_eye, it.baked_sun);
#endif
#if PER_VERTEX
    var shown = it.baked_sun;
#if SUN_SHADOWS
    shown = sun_shown(in.from_eye, it.finish.normal, shown);
#endif
    light += frame.sunlight.rgb * shown * it.colour * max(in.sun.w * side, 0.0);
#if SPECULAR
    light += frame.sunlight.rgb * shown * in.sun.rgb;
#endif
#if SPECULAR || RIM
    light += in.shine;
#endif
#endif
#if FOG && ADDITIVE
    light *= clearness(in.from_eye);
#endif
#if FOG && !ADDITIVE
    light = mix(frame.fog.rgb, light, clearness(in.from_eye));
#endif
    var out = vec4(toned(light), 1.0);
#if BLENDED || ADDITIVE
    out *= saturate(alpha);
#endif
#if ADDITIVE
    out.a = 0.0;
#endif
    return Output(out);
}
#endif

@fragment
fn fragment(in: Pixel, @builtin(front_facing) is_front: bool) -> Output {
    let side = select(-1.0, 1.0, is_front);
    let stuff = stuff_of(in, side);
#if MASKED || FADING
    if is_cut(in, stuff.colour.a) {
        discard;
    }
#endif
    return output(in, surface_of(in, stuff, side), stuff.colour.a, side);
}
#endif
