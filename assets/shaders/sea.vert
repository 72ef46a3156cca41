// Lifts the sea's bed to the height of the tide.
#include "lighting.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 tide;  // x: the radius of the surface. y: how hard it boils, from 0 to 1

in vec4 p3d_Vertex;

centroid out vec3 position;
centroid out float depth;
out vec3 place;

void main() {
    vec3 up = normalize(p3d_Vertex.xyz);
    position = up * tide.x;
    depth = tide.x - length(p3d_Vertex.xyz);
    place = shadow_place(position, up);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
