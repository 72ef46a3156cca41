// Tea that mirrors the sky, with milk along its shores. It boils before it rises, and red hot before its plate goes.
#include "lighting.glsl"

uniform vec3 tide;
uniform vec3 tea_colour;

centroid in vec3 position;
centroid in float depth;
in vec3 place;
flat in float warned;

out vec4 pixel;

const vec3 MILK = vec3(0.98, 0.9, 0.78);

void main() {
    float boiling = max(tide.y, warned);
    vec3 up = normalize(position), towards_eye = normalize(eye - position);
    vec3 swell = sin(position.yzx * 0.9 + sin(position.zxy * 0.6 + seconds * 0.7) * 1.6 + seconds * 1.1);
    vec3 normal = normalize(up + swell * (0.06 + 0.05 * boiling));

    float foam = 1.0 - smoothstep(0.05, 0.08, depth + 0.035 * swell.x);
    vec3 cell = floor(position * 0.9);
    float age = fract(seconds * 0.9 + fract(dot(cell, vec3(0.37, 0.61, 0.83)) + cell.x * cell.y * 0.13));
    float bubble = 1.0 - smoothstep(0.03, 0.06, abs(length(position * 0.9 - cell - 0.5) - 0.45 * age));
    // Milk that has not been stirred in lies along the contours of a slow swirl.
    vec3 swirl = sin(position.yzx * 0.33 + sin(position.zxy * 0.27 + seconds * 0.21) * 2.2 + swell * 0.12);
    float contour = swirl.x + swirl.y + swirl.z + 0.6, blur = fwidth(contour) + 1e-4;
    float milk = clamp((0.05 + 0.04 * swell.y - abs(contour)) / blur + 0.5, 0.0, 1.0) * min(0.15 / blur, 0.75);
    vec3 paint = tea_colour * (1.35 - 0.35 * smoothstep(0.0, 0.7, depth) + 0.16 * smoothstep(-blur, blur, -contour));
    paint = mix(paint, MILK, max(max(foam, milk), bubble * boiling));

    float lit = sunlit(place), edge = 1.0 - clamp(dot(normal, towards_eye), 0.0, 1.0);
    vec3 light = ambient_light(position, normal) + sun_light(position, normal) * lit + 0.5 * boiling * bubble;
    vec3 colour = mix(develop(to_linear(paint) * light), sky_horizon, 0.6 * edge * edge * edge * edge);
    colour = mix(colour, mix(vec3(0.55, 0.06, 0.05), vec3(1.4, 0.7, 0.15), bubble), 0.85 * warned);
    float glint = smoothstep(0.996, 0.998, dot(normal, normalize(towards_eye + sun_direction + up * 1e-4)));
    pixel = vec4(fogged(colour + sun_colour * (0.4 * glint * lit), position), 1.0);
}
