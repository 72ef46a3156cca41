// One instance is a character or a weapon. Each vertex rides on one body; figure_packing.py lays out the buffers.
#include "surface.glsl"

uniform samplerBuffer bodies;  // a position and a rotation for each part
uniform samplerBuffer looks;
uniform float first_look;
uniform int parts;  // the last is the weapon
uniform float hilt;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in float part;
in float dye;

flat out vec3 team_colour;
flat out float opacity;
flat out float flash;
flat out float shimmer;
flat out float ghostly;

const float TEAM_DYE = 1.0;
const float HAIR_DYE = 2.0;

vec3 rotate(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    int look = 3 * (int(first_look) + gl_InstanceID);
    vec4 team = texelFetch(looks, look), hair = texelFetch(looks, look + 1), effects = texelFetch(looks, look + 2);
    team_colour = team.rgb;
    opacity = team.a;
    flash = effects.x;
    shimmer = effects.y;
    ghostly = effects.w;

    vec4 colour = p3d_Color;
    if (dye == TEAM_DYE) colour = vec4(team.rgb * colour.r, colour.a + 0.02);  // teams must be told apart in shade
    if (dye == HAIR_DYE) colour.rgb = hair.rgb * colour.g;

    vec3 vertex = p3d_Vertex.xyz;
    if (int(part) == parts - 1 && vertex.y > hilt) vertex.y = mix(hilt, vertex.y, effects.z);

    int body = 2 * (int(hair.a) * parts + int(part));
    vec4 rotation = texelFetch(bodies, body + 1);
    pass_surface(texelFetch(bodies, body).xyz + rotate(rotation, vertex), rotate(rotation, p3d_Normal), colour);
}
