// A player is a triangle strip whose points are fetched from one buffer; outfits.py lays it out.
#include "character.glsl"

uniform samplerBuffer strips;
uniform vec3 strip_layout;  // the length of a character's strip, that of a hat's, and where the hats begin

in vec4 p3d_Vertex;  // x is the point's number in the strip

void pass_player() {
    vec4 worn = texelFetch(looks, look_start() + 4);
    float on_hat = step(strip_layout.x, p3d_Vertex.x);
    float start = mix(worn.x * strip_layout.x, strip_layout.z + worn.y * strip_layout.y - strip_layout.x, on_hat);
    vec4 texel = texelFetch(strips, int(start + p3d_Vertex.x + 0.5));
    vec3 channels = round(texel.xyz * 0.5);
    int tags = int(texel.w);
    vec4 colour = vec4(channels / 255.0, fract(texel.w));
    pass_figure(texel.xyz - 2.0 * channels, vec3(0.0, worn.zw) * on_hat, colour, tags & 31, float(tags >> 5));
}
