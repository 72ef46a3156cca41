// Sparks that rise from the core, again and again, where a plate has gone.
#include "pieces.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;  // a direction
in vec2 corner;
in vec3 luck;
in float piece;

out vec2 place;
out vec4 shine;

void main() {
    float rounds = (age_of(piece) - 0.5) / (6.0 + 6.0 * luck.x) - luck.y, risen = fract(rounds);
    float height = mix(core_radius, planet_radius + 8.0 + 26.0 * luck.z, risen);
    vec3 position = p3d_Vertex.xyz * height + sin(luck * 40.0 + risen * vec3(9.0, 7.0, 11.0)) * (2.0 * risen);
    float away = max(length(position - eye), 1e-3);
    vec3 right = normalize(cross(position - eye, position) + 1e-6), above = cross(right, position - eye) / away;
    place = corner;
    shine = vec4(mix(vec3(1.8, 1.1, 0.3), vec3(1.4, 0.25, 0.05), risen), 1.0 - risen * risen * risen);
    shine.a *= step(0.0, rounds) * smoothstep(1.0, 4.0, away) * (1.0 - shattered);
    position += (right * corner.x + above * corner.y * 1.8) * (0.07 + 0.1 * luck.x * luck.x + away * 0.0015);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
