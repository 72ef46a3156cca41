// One instance is a bird; game/view/characters/birds.py lays out its row.
#include "surface.glsl"
#include "batch.glsl"
#include "world.glsl"

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in float part;
in float side;

out vec3 on_ball;  // in the bird's own frame
flat out int number;  // -1 off the ball
flat out vec3 paint;
flat out float flash;
flat out float alarm;

const float BALL = 0.0;
const float EYE = 2.0;
const float WING = 3.0;
const float TURN = 6.2831853;
const vec3 SHOULDER = vec3(0.72, -0.05, 0.55);

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    vec4 place = row(0), facing = row(1), manner = row(2), coat = row(3);
    float beats = manner.x, folded = manner.y, anger = manner.z, tumble = manner.w, name = facing.w;
    vec3 vertex = p3d_Vertex.xyz, normal = part == BALL ? vertex : p3d_Normal;
    on_ball = vertex;
    number = part == BALL ? int(name) % 16 : -1;
    paint = coat.rgb;
    flash = coat.a;
    alarm = anger * (0.7 + 0.3 * sin(seconds * 5.0 * TURN));

    if (part == WING) {
        // The tip lags behind the shoulder.
        float beat = sin(TURN * fract(seconds * beats + name * 0.382) - 0.55 * abs(vertex.x));
        mat2 lift = turn(side * mix(0.3 + 0.75 * beat, 0.35, folded)), sweep = turn(-side * 1.05 * folded);
        vertex.xy = sweep * vertex.xy;
        normal.xy = sweep * normal.xy;
        vertex.xz = lift * vertex.xz;
        normal.xz = lift * normal.xz;
        vertex += SHOULDER * vec3(side, 1.0, 1.0);
    }
    mat2 pitch = turn(-TURN * fract(seconds * tumble));
    vertex.yz = pitch * vertex.yz;
    normal.yz = pitch * normal.yz;

    vec3 right = normalize(cross(facing.xyz, normalize(place.xyz + 1e-3)) + 1e-5);
    mat3 frame = mat3(right, facing.xyz, cross(right, facing.xyz));
    vec4 colour = part == EYE || part == WING ? mix(p3d_Color, vec4(1.0, 0.16, 0.12, 0.4), anger) : p3d_Color;
    pass_surface(place.xyz + frame * vertex * place.w, frame * normal, colour);
}
