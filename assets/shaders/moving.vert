// The pieces that are not at rest: they shudder, crack, crumble, sway, topple, fall and fly.
#include "scenery.glsl"

out vec3 grain;  // where it is among the cracks
out vec3 drawn_at;
flat out vec3 damage;  // how wide its cracks are, how brightly it glows, and the fraction that has crumbled away

// A sway towards where it will lie, a fall that ends just after the tick of the change, and a bounce.
float toppled(float age) {
    float sway = urgency(age) * (0.025 + 0.02 * sin(age * 8.0));
    float falling = clamp((age + 0.6) / 0.7, 0.0, 1.0), bounce = clamp((age - 0.1) / 0.3, 0.0, 1.0);
    return mix(sway, 1.0, falling * falling * falling) - 0.12 * bounce * (1.0 - bounce);
}

void main() {
    vec3 position = p3d_Vertex.xyz, normal = p3d_Normal;
    vec4 times = piece_texel(piece, TIMES), topple = piece_texel(piece, TOPPLE);
    float age = age_of(piece), carrier_age = age_of(times.w);
    float warned = carrier_age >= -warning_seconds ? 0.25 + 0.75 * urgency(carrier_age) : 0.0;
    grain = position * 0.3;
    damage = vec3(0.022 * warned, warned * (1.0 - smoothstep(0.0, 0.8, carrier_age)), 0.0) * float(piece == times.w);
    if (age > carrier_age && topple.w > 0.0) {
        vec3 pivot = piece_texel(piece, PLACE).xyz;
        position = pivot + turned(position - pivot, topple.xyz, topple.w * toppled(age));
        normal = turned(normal, topple.xyz, topple.w * toppled(age));
    } else if (age > carrier_age) {
        float crumbled = clamp(age / 0.5, 0.0, 1.0);
        grain = position * 1.1;
        damage = vec3(0.045 + 0.025 * clamp(age, -1.0, 0.0), 0.0, age < 0.0 ? 0.0 : 0.45 + 0.6 * crumbled);
        position -= normalize(position) * (1.6 * crumbled * crumbled);
        position += normal * (0.012 * sin(age * 60.0) + 1.1 * crumbled);
    }
    carry(position, normal, times.w);
    drawn_at = position;
    float firelight = 1.3 * depth_of(position) + 0.5 * swelling;
    pass_scenery(position, normal, burnt_colour(), firelight * (1.0 - shattered));
}
