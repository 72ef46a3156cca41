#include "player.glsl"

const float OWN_DEPTH = 1.5;  // so that a character is not hidden by its own limbs

void main() {
    pass_player();
    float away = length(from_eye);
    vec3 nearer = eye + from_eye * (max(away - OWN_DEPTH, 0.2) / away);
    gl_Position = p3d_ViewProjectionMatrix * vec4(nearer, 1.0);
}
