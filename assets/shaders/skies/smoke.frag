// Banks of ash that drift along the horizon, lit from below by the lava. Its aspect is 12.
#include "sky_feature.glsl"

vec4 bank(float middle, float phase) {
    float along = place.x + seconds * (0.012 + 0.004 * phase) + phase * 7.0;
    float billows = abs(sin(along * 2.3)) * 0.14 + abs(sin(along * 5.9 + phase)) * 0.06;
    float thickness = 0.2 * sin(along * 0.7) + 0.1 * sin(along * 0.31 + phase) + 0.08;
    thickness -= 0.6 * smoothstep(9.0, 12.0, abs(place.x));
    float height = place.y - middle - 0.06 * sin(along * 0.9);
    float inside = within(max(height - thickness - billows, -height - thickness * 0.35 - 0.03));
    vec3 colour = mix(sky_horizon * 0.8, sky_zenith + sky_middle * 0.35, smoothstep(-0.14, 0.08, height));
    return vec4(colour, inside * 0.9);
}

void main() {
    vec4 ash = over(bank(0.35, 1.0), over(bank(-0.15, 2.0), bank(-0.6, 3.0)));
    paint_sky(vec4(ash.rgb, ash.a * air));
}
