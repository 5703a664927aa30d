// The light of the sun, the sky and lamps.

// A lamp's light fades smoothly to nothing at its range.
fn lamplight(from_eye: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    var light = vec3(0.0);
    for (var at = 0u; at < frame.lamp_count.x; at++) {
        let lamp = frame.lamps[at];
        let to_lamp = lamp.from_eye - from_eye;
        let distance = max(length(to_lamp), 1e-6);
        let left = saturate(1.0 - distance / lamp.range);
        light += lamp.light.rgb * left * left * max(dot(normal, to_lamp) / distance, 0.0);
    }
    return light;
}

fn daylight(normal: vec3<f32>) -> vec3<f32> {
    let ambient = mix(frame.ambient_below.rgb, frame.ambient_above.rgb, normal.y * 0.5 + 0.5);
    return ambient + frame.sunlight.rgb * max(dot(normal, frame.to_sun.xyz), 0.0);
}
