// The whole planet in one disc, with equal areas: the viewer is in the middle, and the far pole is the rim.

uniform vec3 haven;
uniform vec3 land_colour;

in vec2 place;
flat in mat3 axes;
flat in float safe_angle;

out vec4 pixel;

const vec3 NIGHT = vec3(0.08, 0.05, 0.19);
const vec3 BURNT = vec3(0.62, 0.07, 0.12);
const vec3 FIRE = vec3(1.0, 0.7, 0.2);

float line(float from_line, float pixels) {
    return clamp(pixels - abs(from_line) / max(fwidth(from_line), 1e-5), 0.0, 1.0);
}

void main() {
    float radius = length(place), squared = min(radius * radius, 1.0);
    vec3 up = axes * vec3(2.0 * place * sqrt(1.0 - squared), 1.0 - 2.0 * squared);
    float lit = clamp(1.0 - 0.62 * length(place - vec2(-0.3, 0.35)), 0.0, 1.0);
    vec3 colour = mix(NIGHT, land_colour, 0.12 + 0.55 * lit);

    // Rings round the ship's site, where the collapse will end.
    float from_haven = acos(clamp(dot(up, haven), -1.0, 1.0));
    colour += 0.1 * line(sin(from_haven * 6.0), 1.0) * (1.0 - squared * squared);
    float burnt = from_haven - safe_angle;
    colour = mix(colour, BURNT * (0.55 + 0.6 * lit), step(0.0, burnt) * 0.92);
    colour = mix(colour, FIRE, line(burnt, 1.6));
    pixel = vec4(colour, 1.0) * clamp((1.0 - radius) / max(fwidth(radius), 1e-6), 0.0, 1.0);
}
