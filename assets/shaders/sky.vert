// A grid that covers the screen, behind everything. What changes slowly across the sky is worked out at its corners.
#include "heavens.glsl"

uniform mat4 p3d_ProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;

out vec3 sight;
out vec3 limb;  // its height, how thin the air above it is, and how much of the bare core's corona it has

// A software renderer reads these several times as fast as it reads uniforms.
flat out vec3 up;
flat out vec3 to_sun;
flat out vec3 low_colour;
flat out vec3 middle_colour;
flat out vec3 high_colour;
flat out vec4 sunlight;  // and `air`

void main() {
    vec2 slopes = p3d_Vertex.xy / vec2(p3d_ProjectionMatrix[0][0], p3d_ProjectionMatrix[1][1]);
    sight = mat3(p3d_ViewMatrixInverse) * vec3(slopes, -1.0);
    vec3 ray = normalize(sight);
    float bare = bareness(ray), thickness = mix(0.1, 1.0, air * air) * (1.025 + 0.225 * dot(ray, sun_direction));
    limb = vec3(height_of_limb(bare), 1.0 / thickness, bare * (1.0 - shattered));

    up = zenith;
    to_sun = sun_direction;
    low_colour = sky_horizon;
    middle_colour = sky_middle;
    high_colour = sky_zenith;
    sunlight = vec4(sun_colour, air);
    gl_Position = vec4(p3d_Vertex.xy, 1.0, 1.0);
}
