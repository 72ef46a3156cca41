// Snow, embers or fireflies. They fill a box that repeats for ever, and only the copy round the eye is drawn.
#include "world.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec3 drift;  // how far they have been carried, in boxes
uniform float box_width;
uniform float mote_size;
uniform vec3 mote_colour;

in vec4 p3d_Vertex;  // within a box of width 1
in vec2 corner;
in float luck;

out vec2 place;
out vec4 shine;

void main() {
    vec3 flutter = sin(seconds * (0.5 + luck) + p3d_Vertex.yzx * 60.0) * (0.4 / box_width);
    vec3 offset = (fract(p3d_Vertex.xyz + drift + flutter - eye / box_width) - 0.5) * box_width;
    float away = max(length(offset), 1e-6);
    vec3 right = normalize(cross(offset, eye) + 1e-6), above = cross(right, offset / away);
    place = corner;
    shine = vec4(mote_colour, air * smoothstep(1.0, 3.0, away) * (1.0 - smoothstep(0.35, 0.5, away / box_width)));
    shine.a *= 1.0 - min(shattered * 20.0, 1.0);
    offset += (right * corner.x + above * corner.y) * mote_size * (0.6 + 0.8 * luck);
    gl_Position = p3d_ViewProjectionMatrix * vec4(eye + offset, 1.0);
}
