#include "cells.glsl"
#include "lava.glsl"

centroid in vec3 in_shade;
centroid in vec3 in_sun;
in vec3 place;
in vec3 grain;
in vec3 drawn_at;
flat in vec3 damage;

out vec4 pixel;

void main() {
    vec2 cell = cell_at(grain);
    float blur = 0.35 * length(fwidth(grain)) + 0.001;
    vec3 colour = mix(in_shade, in_sun, sunlit(place));
    float shore = max(1.0 - cell.x * 5.0, 0.0), pulse = 0.75 + 0.25 * sin(seconds * 9.0 + cell.y * 6.0);
    vec3 scorched = colour * vec3(0.5, 0.2, 0.3) + (vec3(0.28, 0.0, 0.04) + LAVA * (0.45 * shore * shore)) * pulse;
    colour = mix(colour, scorched, damage.y);
    colour = mix(colour, CRUST, band(cell.x, damage.x, blur));
    colour = mix(colour, mix(LAVA, WHITE_HEAT, 0.35), band(cell.x, damage.x * 0.5, blur));
    pixel = vec4(melted(colour, drawn_at), 1.0);
    if (cell.y < damage.z) discard;
}
