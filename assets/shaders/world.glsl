// What RenderContext gives every shader beneath `scene` and `glow`. Positions are the planet's; colours are sRGB.

// They share an array, because Panda3D looks up every uniform by name for each shader in each frame.
uniform vec4 world[26];

#define eye world[0].xyz
#define seconds world[1].x
#define sun_direction world[2].xyz    // towards the sun
#define sun_colour world[3].xyz
#define ambient_colour world[4].xyz
#define fog_colour world[5].xyz
#define sky_zenith world[6].xyz
#define sky_middle world[7].xyz
#define sky_horizon world[8].xyz
#define limb_height world[9].x        // the sine of the angle up to the planet's edge: below zero
#define air world[10].x               // 1 on the ground, 0 in orbit
#define planet_radius world[11].x
#define ruin world[12].x              // the fraction of the round that has gone
#define haven world[13].xyz           // the direction of the ship's site
#define safe_angle world[14].x        // the ground holds within this angle of `haven`
#define shattered world[15].x         // 0 while the planet is whole, 1 once its pieces have flown apart
#define gloom world[22].x             // 1 / the distance at which darkness hides everything; 0 by daylight
#define core_radius world[23].x       // of the molten core; 0 on a planet whose ground never goes

// These follow from the above. A software renderer would work them out again at every pixel.
#define zenith world[16].xyz          // up, at the eye
#define bounce_light world[17].xyz    // linear, as are the next four
#define fill_light world[18].xyz
#define overhead_light world[19].xyz
#define full_sun_light world[20].xyz
#define horizon_light world[21].xyz
#define front_cosine world[24].x      // of the angle from `haven` at which the core's light begins,
#define front_slope world[25].x       // and how fast it grows as the cosine falls

// How many metres a point lies behind the front of the collapse: below zero ahead of it.
float past_edge(vec3 position) {
    return (acos(clamp(dot(normalize(position), haven), -1.0, 1.0)) - safe_angle) * planet_radius;
}
