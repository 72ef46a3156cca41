// Like lit.frag, but with less light in the shade and on the rim, so that figures stand out from it.
#include "lighting.glsl"

in vec3 surface_position;
in vec3 surface_normal;
in vec4 surface_colour;

out vec4 pixel;

void main() {
    vec3 position = surface_position, normal = surface_normal;
    vec3 light = ambient_light(position, normal) + sun_light(position, normal) * sunlit(position, normal);
    light += surface_colour.a * GLOW_POWER + rim_light(position, normal) * 0.12;
    pixel = vec4(fogged(develop(to_linear(surface_colour.rgb) * light), position), 1.0);
}
