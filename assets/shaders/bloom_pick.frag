// What exceeds white, averaged over the 4x4 pixels that become this one.
#include "finite.glsl"

uniform sampler2D source;

in vec2 place;

out vec4 pixel;

vec3 excess(vec2 offset) {
    vec3 colour = finite(texture(source, place + offset / vec2(textureSize(source, 0))).rgb, 4.0);
    float brightest = max(colour.r, max(colour.g, colour.b));
    return colour * (max(brightest - 0.96, 0.0) / max(brightest, 0.96));
}

void main() {
    pixel = vec4((excess(vec2(-1, -1)) + excess(vec2(1, -1)) + excess(vec2(-1, 1)) + excess(vec2(1, 1))) * 0.25, 1.0);
}
