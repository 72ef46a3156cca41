// A chequered tunnel that winds towards the next planet. It covers the sky between two angles from its axis.
// Its squares are near in brightness and pass less than three times a second, so that they do not flicker.

uniform vec3 hole_axis;
uniform vec3 hole_top;     // at right angles to the axis
uniform vec3 hole_colour;  // at its far end
uniform vec3 hole_state;   // the inner and the outer angle, and how far it has been travelled

in vec3 sight;

out vec4 pixel;

const vec3 DARK = vec3(0.1, 0.045, 0.24);
const vec3 LIGHT = vec3(0.27, 0.11, 0.42);
const vec3 RIM = vec3(1.5, 1.1, 0.55);

void main() {
    vec3 ray = normalize(sight);
    vec2 across = vec2(dot(ray, cross(hole_axis, hole_top)), dot(ray, hole_top));
    float angle = acos(clamp(dot(ray, hole_axis), -1.0, 1.0));
    float round_it = atan(across.y, across.x + 1e-6), along = -2.2 * log(max(angle, 0.01)) + hole_state.z;
    float wound = round_it + 0.22 * along;
    float squares = sin(6.0 * wound) * sin(3.1416 * along);
    float light = clamp(0.5 + squares / max(2.0 * fwidth(squares), 1e-4), 0.0, 1.0);
    vec3 colour = mix(DARK, LIGHT, light);
    float thread = sin(3.0 * wound + 0.5);
    colour += RIM * 0.35 * (1.0 - smoothstep(0.0, 0.02 + fwidth(thread), abs(thread)));
    colour = mix(colour, hole_colour, 0.85 * exp(-5.0 * angle));

    float ripple = 1.0 + 0.05 * sin(6.0 * wound);
    float inner = angle * ripple - hole_state.x, outer = hole_state.y - angle * ripple;
    float edge = min(inner, outer), blur = 0.01 + 0.12 * angle;
    colour = mix(RIM, colour, smoothstep(0.0, blur, edge));
    pixel = vec4(colour, smoothstep(-0.5 * blur, 0.2 * blur, edge));
}
