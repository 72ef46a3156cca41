// The atmosphere, by angle above the planet's edge, and the sun. From orbit it thins to a halo.

in vec3 sight;
in vec3 limb;
flat in vec3 up;
flat in vec3 to_sun;
flat in vec3 low_colour;
flat in vec3 middle_colour;
flat in vec3 high_colour;
flat in vec4 sunlight;

out vec4 pixel;

const vec3 CORONA = vec3(0.0, 0.2, 0.0), CORONA_EDGE = vec3(0.42, 0.04, 0.0);  // round the bare core

void main() {
    vec3 ray = normalize(sight);
    float sunward = dot(ray, to_sun) * 0.5 + 0.5, air = sunlight.a;
    float depth = max(dot(ray, up) - limb.x, 0.0) * limb.y;
    float low = 1.0 / (1.0 + depth * (3.0 + depth * 26.0));
    vec3 colour = mix(mix(middle_colour, high_colour, smoothstep(0.05, 0.85, depth)), low_colour, low);
    float corona = 1.0 / (1.0 + depth * depth * mix(30.0, 5.0, air));
    colour += (CORONA * corona + CORONA_EDGE) * (limb.z * corona);
    float halo = 0.0022 / (1.004 - sunward) * (0.3 + 0.7 * air);
    pixel = vec4(colour + sunlight.rgb * (halo + clamp((sunward - 0.99972) * 16000.0, 0.0, 1.3)), 1.0);
}
