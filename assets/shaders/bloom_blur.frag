// One direction of a blur. Each tap falls between two texels, and so reads both.

uniform sampler2D source;
uniform vec2 stride;

in vec2 place;

out vec4 pixel;

const float WEIGHTS[4] = float[](0.215, 0.125, 0.06, 0.02);

void main() {
    vec2 texel = stride / vec2(textureSize(source, 0));
    vec3 sum = texture(source, place).rgb * 0.16;
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset = texel * (1.45 + 2.0 * float(tap));
        sum += (texture(source, place + offset).rgb + texture(source, place - offset).rgb) * WEIGHTS[tap];
    }
    pixel = vec4(sum, 1.0);
}
