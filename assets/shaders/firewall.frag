#include "world.glsl"

uniform float wall_height;

in vec3 foot;
in float height;
flat in float density;

out vec4 pixel;

// From 0 to 1 and back, in straight lines: the flames are as angular as the rest.
vec3 zigzag(vec3 x) {
    return abs(fract(x) * 2.0 - 1.0);
}

void main() {
    vec3 sway = zigzag(vec3(height * 0.09 - seconds * 0.5) + foot.yzx * 0.05) * 0.3;
    float broad = dot(zigzag(foot * 0.083 + sway.zxy + seconds * vec3(0.21, -0.17, 0.13)), vec3(0.333));
    float fine = dot(zigzag(foot * 0.31 + sway * 2.0 - seconds * vec3(0.5, -0.7, 0.6)), vec3(0.333));
    float rise = max(height + 3.0, 0.0) / wall_height;
    float heat = broad * 0.55 + fine * 0.4 + 0.08 - rise;

    vec4 colour = vec4(0.55, 0.03, 0.12, 0.62 * clamp(1.0 - height / wall_height, 0.0, 1.0));
    colour = mix(colour, vec4(1.05, 0.16, 0.06, 0.62), smoothstep(0.0, 0.015, heat));
    colour = mix(colour, vec4(1.25, 0.5, 0.08, 0.62), smoothstep(0.17, 0.185, heat));
    colour = mix(colour, vec4(1.4, 0.95, 0.3, 0.62), smoothstep(0.32, 0.335, heat));
    float away = distance(eye, foot * (1.0 + height / planet_radius));
    pixel = vec4(colour.rgb, colour.a * density * (0.2 + 0.8 * smoothstep(1.0, 14.0, away)));
}
