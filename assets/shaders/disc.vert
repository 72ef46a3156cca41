// A flat disc, ring or crescent, lying in a plane of the world.
#include "squares.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

out vec2 place;
flat out vec4 colour;
flat out vec2 style;

void main() {
    vec3 normal = row(1).xyz, heading = row(3).xyz;
    place = p3d_Vertex.xy;
    colour = row(2);
    style = vec2(row(1).w, row(3).w);
    vec3 position = row(0).xyz + (heading * place.x + cross(heading, normal) * place.y) * row(0).w;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
