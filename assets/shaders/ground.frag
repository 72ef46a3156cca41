// The ground, with lava between its plates and a line of fire at the edge of the collapse.
#include "lighting.glsl"

centroid in vec3 in_shade;
centroid in vec3 in_sun;
in vec3 place;
in vec2 faults;
in float crack_width;
in float burnt;

out vec4 pixel;

const vec3 CRUST = vec3(0.13, 0.03, 0.08);
const vec3 LAVA = vec3(1.15, 0.24, 0.05);
const vec3 WHITE_HEAT = vec3(1.5, 1.0, 0.25);

// The fraction of a pixel that a band covers. A band thinner than a pixel grows fainter, and so never breaks up.
float band(float from_middle, float half_width, float half_pixel) {
    return max(min(from_middle + half_pixel, half_width) - max(from_middle - half_pixel, -half_width), 0.0)
         / (2.0 * half_pixel);
}

void main() {
    vec3 colour = mix(in_shade, in_sun, sunlit(place));

    float nearest = min(min(faults.x, faults.y), 0.0), furthest = max(max(faults.x, faults.y), 0.0);
    float from_crack = faults.x + faults.y - furthest - 2.0 * nearest;
    float blur = 0.6 * max(fwidth(faults.x), fwidth(faults.y)) + 0.002;
    float width = max(crack_width, 0.0);
    float halo = max(1.0 - from_crack / (width * 5.0 + blur), 0.0);
    colour += LAVA * (0.45 * halo * halo * min(width * 4.0, 1.0));
    colour = mix(colour, CRUST, band(from_crack, width * 1.5, blur));
    colour = mix(colour, LAVA, band(from_crack, width, blur));
    colour = mix(colour, WHITE_HEAT, band(from_crack, width * 0.45, blur));

    pixel = vec4(mix(colour, WHITE_HEAT, band(abs(burnt), 0.3, 0.6 * fwidth(burnt) + 0.002)), 1.0);
}
