// A polished ball with its stripe and its number, which is written on the breast and on either haunch.
#include "lighting.glsl"

in vec3 surface_position;
in vec3 surface_normal;
in vec4 surface_colour;
in vec3 on_ball;
flat in int number;
flat in vec3 paint;
flat in float flash;
flat in float alarm;

out vec4 pixel;

const vec3 IVORY = vec3(1.0, 0.97, 0.9);
const vec3 INK = vec3(0.08, 0.06, 0.12);
const vec3 HURT = vec3(1.6, 1.4, 1.3);
const vec3 ANGRY = vec3(1.4, 0.08, 0.06);
const float THIRD = 2.0943951;
const float SPOT = 0.5;

// Each digit is one stroke, 4 wide and 8 high.
const int FIRST_POINTS[11] = int[](0, 9, 12, 19, 28, 32, 40, 49, 52, 63, 72);
const vec2 POINTS[72] = vec2[](
    vec2(1, 8), vec2(0, 6), vec2(0, 2), vec2(1, 0), vec2(3, 0), vec2(4, 2),
    vec2(4, 6), vec2(3, 8), vec2(1, 8),
    vec2(0.6, 6.6), vec2(2, 8), vec2(2, 0),
    vec2(0, 6.6), vec2(1, 8), vec2(3, 8), vec2(4, 6.6), vec2(3.8, 5), vec2(0, 0),
    vec2(4, 0),
    vec2(0, 7.4), vec2(1.4, 8), vec2(3.2, 8), vec2(3.8, 6), vec2(1.8, 4.4), vec2(4, 3),
    vec2(3.8, 1), vec2(2.2, 0), vec2(0, 0.6),
    vec2(3, 0), vec2(3, 8), vec2(0, 2.4), vec2(4.2, 2.4),
    vec2(3.8, 8), vec2(0.6, 8), vec2(0.2, 4.6), vec2(2.6, 5), vec2(4, 3.6), vec2(4, 1.4),
    vec2(2.4, 0), vec2(0, 0.6),
    vec2(3.2, 8), vec2(1, 6.4), vec2(0, 3), vec2(0.6, 0.4), vec2(3, 0), vec2(4, 1.8),
    vec2(3.6, 4.2), vec2(2, 4.8), vec2(0.3, 3.8),
    vec2(0, 8), vec2(4, 8), vec2(1.4, 0),
    vec2(2, 8), vec2(0.3, 7.2), vec2(0.4, 5.4), vec2(3.9, 2.8), vec2(3.7, 0.6), vec2(2, 0),
    vec2(0.3, 0.6), vec2(0.1, 2.8), vec2(3.6, 5.4), vec2(3.7, 7.2), vec2(2, 8),
    vec2(0.8, 0), vec2(3, 1.6), vec2(4, 5), vec2(3.4, 7.6), vec2(1, 8), vec2(0, 6.2),
    vec2(0.4, 3.8), vec2(2, 3.2), vec2(3.7, 4.2)
);

float stroke_distance(vec2 point, int figure) {
    float least = 9.0;
    for (int index = FIRST_POINTS[figure] + 1; index < FIRST_POINTS[figure + 1]; index++) {
        vec2 from = POINTS[index - 1], along = POINTS[index] - from;
        least = min(least, distance(point, from + along * clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0)));
    }
    return least;
}

vec3 ball_colour(vec3 at, float blur) {
    float striped = number > 8 ? smoothstep(-blur, blur, abs(at.z + 0.08) - 0.62) : 0.0;
    vec3 colour = mix(paint, IVORY, striped);
    float bearing = round(atan(at.x, at.y + 1e-6) / THIRD) * THIRD;
    vec3 axis = normalize(vec3(sin(bearing), cos(bearing), abs(bearing) < 0.1 ? -0.7 : -0.25));
    vec3 right = normalize(cross(vec3(0.0, 0.0, 1.0), axis));
    vec2 point = vec2(dot(at, right), dot(at, cross(axis, right)));
    if (number == 0 || dot(at, axis) < 0.0 || length(point) > SPOT + blur) return colour;

    colour = mix(IVORY, colour, smoothstep(-blur, blur, length(point) - SPOT));
    float scale = number > 9 ? 17.0 : 14.0;
    vec2 grid = point * scale + vec2(2.0, 4.0);
    int figure = number % 10;
    if (number > 9 && point.x < -0.1) {
        figure = 1;
        grid.x += 3.2;
    } else if (number > 9) {
        grid.x -= 2.0;
    }
    float ink = stroke_distance(grid, figure);
    return mix(INK, colour, smoothstep(-blur, blur, (ink - 0.75) / scale));
}

void main() {
    vec3 normal = normalize(surface_normal), to_eye = normalize(eye - surface_position), at = normalize(on_ball);
    float blur = max(0.5 * length(fwidth(at)), 1e-6);  // smoothstep needs two different edges
    vec4 surface = number < 0 ? surface_colour : vec4(ball_colour(at, blur), 0.09);
    vec3 colour = shade(surface, surface_position, normal);
    float edge = 1.0 - abs(dot(normal, to_eye));
    if (number >= 0) colour += sun_colour * 0.7 * smoothstep(0.975, 0.99, dot(normal, normalize(to_eye + sun_direction)));
    colour = mix(colour, ANGRY, alarm * (0.25 + 0.75 * edge));
    pixel = vec4(mix(colour, HURT, 0.9 * flash), 1.0);
}
