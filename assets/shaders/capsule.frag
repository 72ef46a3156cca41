// Like a soap bubble: clear in the middle and bright at the rim.
#include "world.glsl"

in vec3 position;
in vec3 normal;
flat in vec4 colour;
flat in float filling;

out vec4 pixel;

void main() {
    float grazing = 1.0 - abs(dot(normalize(normal), normalize(eye - position)));
    float blur = min(2.5 * fwidth(grazing), 0.5);  // so that a distant capsule keeps its rim
    pixel = vec4(colour.rgb, 1.0) * (colour.a * mix(filling, 1.0, smoothstep(0.7 - blur, 0.75, grazing)));
}
