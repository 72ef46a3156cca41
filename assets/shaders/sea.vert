// Lifts the sea's bed to the height of the tide.
#include "lighting.glsl"
#include "pieces.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 tide;  // x: the radius of the surface. y: how hard it boils, from 0 to 1

in vec4 p3d_Vertex;
in float piece;

centroid out vec3 position;
centroid out float depth;
out vec3 place;
flat out float warned;  // from 0 to 1, while its plate shudders

void main() {
    vec3 up = normalize(p3d_Vertex.xyz);
    float age = age_of(piece);
    warned = age >= -warning_seconds ? 0.3 + 0.7 * urgency(age) : 0.0;
    depth = tide.x - length(p3d_Vertex.xyz);
    vec3 surface = up * (tide.x - (max(depth, 0.0) + 0.1) * smoothstep(0.0, 1.0, age));
    carry(surface, up, piece);
    position = surface;
    place = shadow_place(position, up);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
