// The sides of a plate. As it falls they break off from the core, and it tapers to a point.
#include "pieces.glsl"
#include "welded.glsl"

in vec4 p3d_Vertex;
in vec4 p3d_Color;
in float piece;
in float buried;  // 0 at the top

out vec3 home;
out float under_turf;

void main() {
    vec3 position = p3d_Vertex.xyz, normal = vec3(0.0);
    vec4 place = piece_texel(piece, PLACE);
    float loose = max(smoothstep(0.0, 0.9, age_of(piece)), min(4.0 * shattered, 1.0)) * buried;
    float depth = length(place.xyz) - length(position);
    vec3 up = normalize(place.xyz), tip = place.xyz - up * min(8.0 + 1.1 * place.w, 26.0);
    position = mix(position, tip, loose * (length(position) < core_radius + 1.0 ? 1.0 : 0.22));
    home = position;
    under_turf = buried * max(depth, 0.0);
    carry(position, normal, piece);
    pass_corner(position, p3d_Color);
}
