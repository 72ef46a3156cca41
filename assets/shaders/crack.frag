#include "cells.glsl"
#include "lava.glsl"

in vec3 home;
in float across;
flat in vec2 look;

out vec4 pixel;

const float HALO = 4.0;

void main() {
    float from_crack = clamp(across, 0.0, 1.0) * HALO, blur = 0.6 * HALO * fwidth(across) + 0.002;
    float left = 1.0 - clamp(across, 0.0, 1.0);
    vec4 strip = vec4(LAVA * (0.55 * left * left), 0.0);
    strip = mix(strip, vec4(CRUST, 1.0), band(from_crack, 1.5, blur));
    strip = mix(strip, vec4(LAVA, 1.0), band(from_crack, 1.0, blur));
    strip = mix(strip, vec4(WHITE_HEAT, 1.0), band(from_crack, 0.3 + 0.3 * look.y, blur));

    float rays = dot(zigzag(home * 0.45 + seconds * vec3(0.9, -1.1, 0.7)), vec3(0.333));
    float lit = max(left - 0.75 * rays, 0.0) * smoothstep(1.5, 7.0, length(eye - home));
    vec4 curtain = vec4(mix(LAVA, WHITE_HEAT, 0.6 * lit), 0.8) * min((0.3 + 0.6 * look.y) * lit, 1.0);
    pixel = mix(strip, curtain, look.x);
}
