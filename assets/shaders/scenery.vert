// Scenery is flat-shaded and already in the planet's coordinates, so it is lit here, not once a pixel.
// It gets less light in the shade and on the rim than figures do, so that they stand out from it.
#include "lighting.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

out vec3 in_shade;
out vec3 in_sun;
out vec3 place;

void main() {
    vec3 position = p3d_Vertex.xyz, normal = p3d_Normal, paint = to_linear(p3d_Color.rgb);
    vec3 light = ambient_light(position, normal) + rim_light(position, normal) * 0.1 + p3d_Color.a * GLOW_POWER;
    in_shade = fogged(develop(paint * light), position);
    in_sun = fogged(develop(paint * (light + sun_light(position, normal))), position);
    place = shadow_place(position, normal);
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
}
