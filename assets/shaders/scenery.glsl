// Scenery is flat-shaded, so it is lit once a vertex, not once a pixel.
// It gets less light in the shade and on the rim than characters do, so that they stand out from it.
#include "lava.glsl"
#include "pieces.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in float piece;

// Without `centroid`, multisampling extrapolates beyond a thin triangle, to colours so bright that they bloom.
centroid out vec3 in_shade;
centroid out vec3 in_sun;
out vec3 place;

const vec3 SOOT = vec3(0.17, 0.07, 0.1);

// From 0 well ahead of the collapse to 1 just behind its front.
float at_front(vec3 position) {
    return clamp((front_cosine - dot(normalize(position), haven)) * front_slope, 0.0, 1.0);
}

// In an old replay the ground stays. It is molten along the front, and charred behind, until the burst cools it.
vec4 burnt_colour() {
    float behind = past_edge(p3d_Vertex.xyz) - shattered * 4.0 * planet_radius;
    if (core_radius > 0.0 || behind < 0.0) return p3d_Color;
    float luck = fract(dot(p3d_Normal, vec3(317.0, 511.0, 733.0)));
    bool is_molten = behind < 1.5 || sin(luck * 40.0 + seconds * (0.3 + luck)) > 0.9;
    return is_molten ? vec4(1.0, 0.35, 0.08, 0.3) : vec4(p3d_Color.rgb * 0.2 + SOOT, 0.0);
}

// `firelight` is how much of the core's light reaches it, beside that at the front of the collapse.
void pass_scenery(vec3 position, vec3 normal, vec4 colour, float firelight) {
    firelight = max(firelight, 0.5 * at_front(p3d_Vertex.xyz) * (1.0 - shattered));
    vec3 paint = to_linear(colour.rgb);
    vec3 light = ambient_light(position, normal) + rim_light(position, normal) * 0.1 + colour.a * GLOW_POWER;
    light += FIRELIGHT * (firelight * (0.6 - 0.5 * dot(normal, normalize(position))));
    in_shade = fogged(develop(paint * light), position);
    in_sun = fogged(develop(paint * (light + sun_light(position, normal))), position);
    place = shadow_place(position, normal);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
