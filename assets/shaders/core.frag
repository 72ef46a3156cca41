// Rafts of slag on lava. It gives its own light, so neither haze nor darkness hides it.
#include "cells.glsl"
#include "lava.glsl"

in vec3 grain;
in float heat;
in float limb;

out vec4 pixel;

void main() {
    vec2 cell = cell_at(grain);
    float blur = 0.35 * length(fwidth(grain)) + 0.001;
    float warmth = clamp(heat + 0.5 * (cell.y - 0.5) + 0.06 * sin(seconds * 1.3 + cell.y * 40.0), 0.0, 1.3);
    vec3 raft = mix(CRUST * 2.0, LAVA, smoothstep(0.15, 0.75, warmth));
    raft = mix(raft, WHITE_HEAT, 0.7 * smoothstep(0.7, 1.3, warmth));
    float shore = 1.0 - smoothstep(0.0, 0.2, cell.x), seam = 0.012 + 0.05 * clamp(heat, 0.0, 2.0);
    vec3 colour = mix(raft, LAVA, 0.55 * shore * shore);
    colour = mix(colour, mix(LAVA, WHITE_HEAT, clamp(0.25 + heat, 0.0, 1.0)), band(cell.x, seam, blur));
    float rim = clamp(limb, 0.0, 1.0);
    pixel = vec4(mix(colour, mix(LAVA, WHITE_HEAT, 0.6), rim * rim * rim), 1.0);
}
