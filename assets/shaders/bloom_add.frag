#include "finite.glsl"

uniform sampler2D picture;
uniform sampler2D bloom;

in vec2 place;

out vec4 pixel;

void main() {
    vec3 colour = finite(texture(picture, place).rgb, 1.0) + texture(bloom, place).rgb * 0.9;
    vec2 off_centre = place - 0.5;
    float vignette = 1.0 - 0.3 * dot(off_centre, off_centre);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;  // hides bands in the sky
    pixel = vec4(colour * vignette + dither / 255.0, 1.0);
}
