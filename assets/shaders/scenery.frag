#include "lighting.glsl"

centroid in vec3 in_shade;
centroid in vec3 in_sun;
in vec3 place;

out vec4 pixel;

void main() {
    pixel = vec4(mix(in_shade, in_sun, sunlit(place)), 1.0);
}
