// One instance is a character or a weapon. Each vertex is bound to one bone; packing.py lays out the buffers.
#include "welded.glsl"

uniform samplerBuffer bones;  // a position (w is the scale less 1) and a rotation for each part
uniform samplerBuffer looks;
uniform float first_look;
uniform int parts;  // the last is the weapon
uniform float hilt;

flat out vec4 paint;  // flat, because the triangles of a strip share their corners
flat out vec4 team;  // its colour, and the opacity
flat out vec4 auras;  // the flash, the shimmer, whether it is a ghost, and the strength of its outline

const float TEAM_DYE = 1.0;
const float HAIR_DYE = 2.0;
const float LAMP_DYE = 3.0;
const float KEY_DYE = 4.0;
const float HATCH_DYE = 5.0;
const float WORKS_DYE = 6.0;

const vec4 ALARM = vec4(1.0, 0.16, 0.12, 1.0);
const vec4 HOT_WORKS = vec4(0.45, 1.0, 0.85, 0.7);

vec3 rotate(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

int look_start() {
    return 5 * (int(first_look) + gl_InstanceID);
}

// `vertex` is relative to `origin`, and that to the bone of `part`.
void pass_figure(vec3 vertex, vec3 origin, vec4 colour, int part, float dye) {
    int look = look_start();
    vec4 hair = texelFetch(looks, look + 1), effects = texelFetch(looks, look + 2);
    team = texelFetch(looks, look);

    if (dye == TEAM_DYE) colour = vec4(team.rgb * colour.r, colour.a + 0.02);  // teams must be told apart in shade
    if (dye == HAIR_DYE) colour.rgb = hair.rgb * colour.g;

    vec4 signals = texelFetch(looks, look + 3);
    float warning = signals.x, winding = signals.y, exposed = signals.z, alive = signals.w;
    if (dye == LAMP_DYE) colour = mix(colour, ALARM, warning) * mix(0.2, 1.0, alive * (1.0 - exposed));
    if (dye == WORKS_DYE) colour = mix(colour, HOT_WORKS, exposed);
    if (dye == HATCH_DYE) vertex *= 1.0 - exposed;
    if (dye == KEY_DYE) {
        float half_turn = mod(seconds * mix(1.2, -11.0, winding), 6.2831853) * alive * (1.0 - exposed);
        vec4 turn = vec4(0.0, 0.0, sin(half_turn), cos(half_turn));
        vertex = rotate(turn, vertex);
    }
    if (part == parts - 1 && vertex.y > hilt) vertex.y = mix(hilt, vertex.y, effects.z);

    int body = 2 * (int(hair.a) * parts + part);
    vec4 position = texelFetch(bones, body), rotation = texelFetch(bones, body + 1);
    pass_corner(position.xyz + rotate(rotation, (origin + vertex) * (1.0 + position.w)), colour);
    paint = colour;
    // The outline grows with distance, as the character shrinks.
    auras = vec4(0.85 * effects.x * effects.x, effects.yw, 0.7 * smoothstep(6.0, 30.0, length(from_eye)));
}
