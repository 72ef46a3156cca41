// A ring of flames that stands on the edge of the collapse.
#include "world.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;  // a point of the unit circle, and a height above the planet's radius

out vec3 foot;
out float height;
flat out float density;

void main() {
    vec3 across = normalize(cross(haven, abs(haven.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    vec3 outwards = across * p3d_Vertex.x + cross(haven, across) * p3d_Vertex.y;
    vec3 up = haven * cos(safe_angle) + outwards * sin(safe_angle);
    foot = up * planet_radius;
    height = p3d_Vertex.z;
    density = mix(1.0, 0.45, smoothstep(-5.0, 0.0, past_edge(eye)));  // from inside, one must see the way out
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(foot + up * height, 1.0);
}
