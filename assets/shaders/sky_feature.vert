// A patch of the sky for one of the shaders in skies/. It keeps its place beside the sun, and so goes with the viewer.
#include "heavens.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform vec3 feature_pose;  // bearing to the left of the sun, elevation and tilt, in radians
uniform vec2 feature_size;  // half of its height in radians, and its width over its height

in vec4 p3d_Vertex;  // from -1 to 1 each way

out vec2 place;  // y from -1 to 1, and x in the same units
out vec3 sight;

void main() {
    vec3 cosines = cos(feature_pose), sines = sin(feature_pose);
    vec3 sunward = normalize(sun_direction - zenith * dot(sun_direction, zenith));
    vec3 level = sunward * cosines.x + cross(zenith, sunward) * sines.x;
    vec3 centre = level * cosines.y + zenith * sines.y;
    vec3 aside = cross(level, zenith), above = cross(aside, centre);
    vec3 right = aside * cosines.z + above * sines.z, up = above * cosines.z - aside * sines.z;

    // It is part of a cylinder round the viewer, so that a band can reach across the whole sky.
    place = p3d_Vertex.xy * vec2(feature_size.y, 1.0);
    vec2 angles = place * feature_size.x;
    sight = centre * cos(angles.x) + right * sin(angles.x) + up * angles.y;
    gl_Position = at_infinity(p3d_ViewProjectionMatrix, sight);
}
