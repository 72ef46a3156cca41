// A flat shape or a letter, placed in pixels from the window's top left corner.
#include "squares.glsl"

uniform vec3 window_size;

out vec2 place;
flat out vec2 half_size;
flat out vec4 colour;
flat out vec4 form;
flat out vec2 slant;

const float EDGE = 1.0;  // room for smoothing
const float ARC = 2.0, HALF_TURN = 3.1415927;

void main() {
    vec2 centre = row(0).xy;
    half_size = row(0).zw;
    colour = row(1);
    form = row(2);
    slant = form.x == ARC ? vec2(sin(form.z * HALF_TURN), cos(form.z * HALF_TURN))
                          : normalize(vec2(2.0 * half_size.y, -half_size.x - 1e-6));
    place = p3d_Vertex.xy * (half_size + EDGE);
    if (form.x == ARC && form.z < 0.25) {  // most of a short arc's square would be shaded for nothing
        float angle = 2.0 * HALF_TURN * form.z;
        vec2 far_corner = vec2(half_size.x * sin(angle), (form.y - half_size.x) * cos(angle));
        place = clamp(place, vec2(0.0, -half_size.x) - EDGE, far_corner + EDGE);
    }

    vec2 x_axis = row(3).xy;
    vec2 pixel = centre + place.x * x_axis + place.y * vec2(-x_axis.y, x_axis.x);
    gl_Position = vec4((pixel / window_size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
