// Each star is a triangle round a spot of radius 1. The stars rise and set as the viewer travels.
#include "heavens.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec2 corner;
in float luck;

out vec2 place;
out vec4 shine;

void main() {
    vec3 star = p3d_Vertex.xyz;
    float size = 0.002 + 0.0026 * luck * luck * luck;
    float twinkle = 0.65 + 0.7 * abs(fract(seconds * 0.3 + luck * 97.0) - 0.5);
    place = corner;
    shine = vec4(mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.92, 0.85), fract(luck * 31.0)), twinkle * clearness(star));
    gl_Position = at_infinity(p3d_ViewProjectionMatrix, ray_across(star, vec3(0.0, 0.0, 1.0), corner * size));
}
