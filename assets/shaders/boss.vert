// The boss. game/view/boss/body.py lays out its row. The shell rolls, and the wings and the crown stay upright.
#define TEXELS_IN_ROW 5
#include "surface.glsl"
#include "batch.glsl"
#include "world.glsl"

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in float part;
in float side;

out vec3 on_shell;  // in its own frame, where it looks along y
flat out int is_shell;
flat out vec4 mood;  // awake, angry, dizzy, worn
flat out float flash;

const float SHELL = 0.0;
const float WING = 1.0;
const float TURN = 6.2831853;
const vec3 SHOULDER = vec3(0.78, -0.3, 0.35);

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    vec4 place = row(0), rotation = row(1), bearing = row(2), rest = row(4);
    float spread = bearing.w, crown = rest.y;
    vec3 vertex = p3d_Vertex.xyz, normal = p3d_Normal;
    on_shell = vertex;
    is_shell = part == SHELL ? 1 : 0;
    mood = row(3);
    flash = rest.x;

    if (part == SHELL) {
        vec3 swing = 2.0 * cross(rotation.xyz, vertex);
        normal = vertex + rotation.w * swing + cross(rotation.xyz, swing);
        pass_surface(place.xyz + normal * place.w, normal, p3d_Color);
        return;
    }
    if (part == WING) {
        // The tips lag behind the shoulder. A dizzy boss lets its wings hang.
        float beat = sin(TURN * fract(seconds * 1.3) - 0.5 * abs(vertex.x)) * (1.0 - 0.8 * mood.z);
        mat2 lift = turn(side * (0.3 + 0.42 * beat - 0.7 * mood.z)), sweep = turn(-side * (1.2 - spread - 0.2 * beat));
        vertex.xz = lift * vertex.xz;
        normal.xz = lift * normal.xz;
        vertex.xy = sweep * vertex.xy;
        normal.xy = sweep * normal.xy;
        vertex = vertex * sqrt(spread) + SHOULDER * vec3(side, 1.0, 1.0);
    } else {
        mat2 spin = turn(TURN * fract(seconds * 0.1)), lean = turn(0.18 + 0.4 * mood.z * sin(seconds * 4.0));
        vertex.xy = spin * vertex.xy;
        normal.xy = spin * normal.xy;
        vertex = vertex * crown + vec3(0.0, 0.0, 0.93 + mood.x * (0.17 + 0.04 * sin(seconds * 3.0)));
        vertex.xz = lean * vertex.xz;
        normal.xz = lean * normal.xz;
    }
    vec3 up = normalize(place.xyz + 1e-3);
    mat3 frame = mat3(cross(bearing.xyz, up), bearing.xyz, up);
    pass_surface(place.xyz + frame * vertex * place.w, frame * normal, p3d_Color);
}
