in vec2 place;
flat in vec3 outline;
flat in vec2 depths;
flat in vec4 colour;
flat in vec4 style;  // opacity at the far end as a fraction, softness, how much it adds light, least radius

out vec4 pixel;

void main() {
    float on_screen = clamp(place.x / outline.z, 0.0, 1.0);
    float in_world = on_screen * depths.x / mix(depths.y, depths.x, on_screen);
    float radius = mix(outline.x, outline.y, on_screen);
    float from_axis = length(place - vec2(on_screen * outline.z, 0.0));
    float soft = clamp(1.0 - from_axis / (radius + 0.5), 0.0, 1.0);
    float cover = mix(clamp(radius - from_axis + 0.5, 0.0, 1.0), soft * soft, style.y);
    cover *= colour.a * mix(1.0, style.x, in_world);
    cover *= smoothstep(0.5, 2.0, mix(depths.x, depths.y, in_world));  // what brushes the camera would blind it
    pixel = vec4(colour.rgb, 1.0 - style.z) * cover;
}
