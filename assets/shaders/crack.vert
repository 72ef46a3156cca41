// The border of a plate that will go: a crack that widens, and in the warning a curtain of light above it.
// Once the plate has gone, a fainter one stays on the brink, since a gap is hard to see from the ground.
#include "pieces.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 inwards;
in vec2 role;  // from 0 to 1, across the strip or up the curtain; and 1 for the curtain
in float piece;

out vec3 home;
out float across;
flat out vec2 look;  // 1 for the curtain; and how hot it is

const float HALO = 4.0;  // the strip's width, in widths of the crack, as crack.frag has it

void main() {
    home = p3d_Vertex.xyz;
    float age = age_of(piece), first = piece_texel(piece, CRACKS).x;
    float grown = clamp((round_seconds - first) / max(round_seconds - first - age, 0.25), 0.0, 1.0);
    float heat = max(age >= -warning_seconds ? 0.35 + 0.65 * urgency(age) : 0.0, swelling);
    float ragged = (1.0 + 0.45 * sin(dot(home, vec3(7.1, 5.3, 6.7)))) * (1.0 + length(eye - home) * 0.008);
    float width = (0.11 * sqrt(grown) + 0.2 * heat) * ragged;
    bool is_brink = age >= 0.0;
    if (is_brink) {
        heat = mix(1.0, 0.5, min(age * 2.0, 1.0));
        width = -0.08 * ragged;
    }

    vec3 up = normalize(home), normal = up;
    vec3 position = home + (role.y > 0.0 ? up * (role.x * 3.6 * heat) : inwards * (role.x * HALO * width - 0.04));
    if (!is_brink) carry(position, normal, piece);
    across = role.x;
    look = vec2(role.y, heat);
    // Towards the eye, so that it lies on top of the ground at any distance.
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(mix(position + normal * 0.04, eye, 0.004), 1.0);
}
