// Striped and clear, so that nobody takes it for cover. Its red is that of a meteor's ring.
#include "lighting.glsl"

in vec3 home;
in vec3 facing;

out vec4 pixel;

void main() {
    float stripes = smoothstep(0.4, 0.6, abs(fract(dot(home, vec3(0.6)) - seconds * 1.5) * 2.0 - 1.0));
    float edge = 1.0 - abs(dot(facing, normalize(eye - home + 1e-6)));
    float cover = (0.03 + 0.13 * stripes + 0.12 * edge * edge) * smoothstep(0.5, 3.0, length(eye - home));
    pixel = vec4(1.4, 0.12, 0.1, 0.7) * clamp(cover, 0.0, 1.0);
}
