// The ringed planet hangs across the sky from the sun, and so goes with the viewer.
#include "heavens.glsl"

uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;

out vec2 place;  // in its radii, with the rings along x
out vec3 sight;

const float SIZE = 0.17;
const vec2 EXTENT = vec2(2.4, 1.03);
const mat2 TILT = mat2(0.96, 0.28, -0.28, 0.96);

void main() {
    vec3 up = zenith;
    vec3 sunward = normalize(sun_direction - up * dot(sun_direction, up));
    vec3 centre = normalize(cross(up, sunward) * 0.98 - sunward * 0.16 + up * 0.19);
    place = p3d_Vertex.xy * EXTENT;
    sight = ray_across(centre, up, TILT * place * SIZE);
    gl_Position = at_infinity(p3d_ViewProjectionMatrix, sight);
}
