// A black world in front of a red star, whose corona streams out round it. Its aspect is 1.
#include "sky_feature.glsl"

const float RIM = 0.46;

void main() {
    float span = max(length(place), 0.001), turn = atan(place.y, place.x + 1e-6);
    float streamers = 0.6 + 0.17 * sin(turn * 7.0 + seconds * 0.12) + 0.13 * sin(turn * 17.0 - seconds * 0.2 + span * 5.0)
                    + 0.1 * sin(turn * 41.0 + seconds * 0.3);
    float heat = clamp(1.0 - (span - RIM) / ((1.0 - RIM) * streamers), 0.0, 1.0);
    vec3 fire = mix(vec3(1.0, 0.2, 0.08), vec3(1.3, 1.0, 0.55), heat * heat * heat);
    float bead = max(1.0 - length(place - RIM * vec2(0.77, 0.64)) * 7.0, 0.0);
    vec4 corona = vec4(fire + bead * bead * 1.5, min(heat * heat + bead * bead, 1.0));
    vec3 night = mix(sky_zenith * 0.5, vec3(0.3, 0.05, 0.06), smoothstep(RIM * 0.8, RIM * 1.1, span));
    paint_sky(over(vec4(night, within(span - RIM)), corona));
}
