// A ring that widens and fades, or a mark that only fades.
#include "squares.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float now;

out vec2 place;
flat out vec4 colour;
flat out vec2 style;

void main() {
    vec3 normal = row(1).xyz;
    float hole = row(1).w, born = row(3).x, seconds = row(3).y;
    float left = now < born ? 0.0 : max(1.0 - (now - born) / max(seconds, 1e-3), 0.0);
    float radius = row(0).w * sign(left) * (hole > 0.0 ? 1.0 - left * left * left : 1.0);
    vec3 heading = normalize(cross(normal, abs(normal.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)) + 1e-6);
    place = p3d_Vertex.xy;
    colour = row(2) * vec4(1.0, 1.0, 1.0, min(left * 1.5, 1.0));
    style = vec2(hole, 0.0);
    vec3 position = row(0).xyz + (heading * place.x + cross(heading, normal) * place.y) * radius;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
