// A hitbox: a ball of radius 1, pulled apart at its equator.
#include "batch.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in float hemisphere;

out vec3 position;
out vec3 normal;
flat out vec4 colour;
flat out float filling;

vec3 rotated(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    float radius = row(3).x, half_length = row(3).y;
    filling = row(3).z;
    colour = row(2);
    normal = rotated(row(1), p3d_Vertex.xyz);
    position = row(0).xyz + normal * radius + rotated(row(1), vec3(0.0, 0.0, hemisphere * half_length));
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
