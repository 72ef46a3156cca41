// For vertex shaders that feed ground.frag.
#include "scenery.glsl"

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 fault;  // as game/view/expedition/plates.py explains

out vec2 faults;
out float crack_width;
out float burnt;

// The vertex is drawn at `position`. Its cracks and burns are those of the place where it was made.
void pass_ground(vec3 position, vec3 normal, float extra_width) {
    vec3 home = p3d_Vertex.xyz;
    faults = fault;
    burnt = past_edge(home);
    float weakness = 0.5 + 0.25 * (sin(home.x * 0.11 + 2.0 * sin(home.y * 0.07)) + sin(home.z * 0.13 + home.y * 0.05));
    float ragged = 1.0 + 0.45 * sin(dot(home, vec3(7.1, 5.3, 6.7)));
    crack_width = max(ruin * 0.36 + (weakness - 0.62) * 0.3, 0.0) * min(ruin * 40.0, 1.0);
    crack_width = (crack_width + 0.55 * smoothstep(0.0, 8.0, burnt)) * ragged + extra_width;
    crack_width *= 1.0 - 0.7 * shattered;

    // Inside the collapse, one facet after another melts.
    float luck = fract(dot(p3d_Normal, vec3(317.0, 511.0, 733.0)));
    float molten = smoothstep(0.72, 1.0, sin(luck * 40.0 + seconds * (0.3 + luck))) * smoothstep(0.0, 3.0, burnt);
    // The pieces cool as they fly, and show their colours again.
    burnt -= shattered * 4.0 * planet_radius;
    pass_scenery(position, normal, vec4(p3d_Color.rgb, p3d_Color.a * (1.0 - 0.7 * shattered)), burnt);
    vec3 heat = vec3(0.75, 0.13, 0.01) * molten * step(0.5, luck) * (1.0 - shattered);
    in_shade += heat;
    in_sun += heat;
}
