// The molten core. The burst breaks it into shards.
#include "pieces.glsl"

uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 shard;  // the direction of its middle

out vec3 grain;
out float heat;
out float limb;

void main() {
    vec3 position = p3d_Vertex.xyz, normal = normalize(position);
    vec3 currents = sin(position * 0.075 + 2.0 * sin(position.yzx * 0.05 + seconds * 0.11));
    grain = position * 0.13 + currents * 0.3;
    heat = 0.5 + dot(currents, vec3(0.19)) + 0.9 * swelling * (1.0 - shattered) - 0.4 * shattered;
    if (swelling > 0.0) fly(position, normal, shard * length(position), fract(shard.yzx * 91.7 + shard.zxy * 37.3));
    limb = (1.0 - abs(dot(normal, normalize(eye - position + 1e-6)))) * (1.0 - shattered);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(position, 1.0);
}
