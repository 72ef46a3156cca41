// Scenery is flat-shaded, so it is lit once a vertex, not once a pixel.
// It gets less light in the shade and on the rim than characters do, so that they stand out from it.
#include "lighting.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

// Without `centroid`, multisampling extrapolates beyond a thin triangle, to colours so bright that they bloom.
centroid out vec3 in_shade;
centroid out vec3 in_sun;
out vec3 place;

const vec3 SOOT = vec3(0.17, 0.07, 0.1);
const vec3 FIRELIGHT = vec3(2.6, 0.5, 0.12);

// `burnt` is how many metres it lies inside the collapse.
void pass_scenery(vec3 position, vec3 normal, vec4 colour, float burnt) {
    vec3 paint = to_linear(mix(colour.rgb, colour.rgb * 0.2 + SOOT, smoothstep(-1.0, 1.5, burnt)));
    vec3 light = ambient_light(position, normal) + rim_light(position, normal) * 0.1 + colour.a * GLOW_POWER;
    light += FIRELIGHT * smoothstep(-16.0, 0.0, burnt) * (0.65 - 0.4 * dot(normal, normalize(position)));
    in_shade = fogged(develop(paint * light), position);
    in_sun = fogged(develop(paint * (light + sun_light(position, normal))), position);
    place = shadow_place(position, normal);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
