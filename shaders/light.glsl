// Comes before the fragment shader of every solid: sun, shadow, sky light and haze.
// Light adds up in linear units; squaring and the square root stand in for the sRGB curve.
uniform sampler2DShadow shadow_map;

flat in vec4 color;
out vec4 pixel;

const vec3 SUN = vec3(0.65, 0.60, 0.51);
const vec3 SKY = vec3(0.51, 0.55, 0.62);
const vec3 BOUNCE = vec3(0.43, 0.41, 0.39); // light that comes up from the ground

// The share of the sun that reaches a point. Each lookup blends four comparisons, and a few of them
// side by side soften the edge (Reeves, Salesin and Cook's percentage-closer filtering, 1987).
float sunlight(vec3 offset, vec3 n) {
#if SHADOW_TAPS == 0
  return 1.0;
#else
  // Stepping off the surface keeps it from shadowing itself under the filter's width.
  float lift = SHADOW_TAPS == 9 ? 2.6 : 1.5;
  vec3 at = (to_shadow * vec4(offset + n * (lift * shadow_texel), 1.0)).xyz;
  at.z = min(at.z, 0.9999);
  float lit = 0.0;
#if SHADOW_TAPS == 9
  for (int x = -1; x <= 1; x++)
    for (int y = -1; y <= 1; y++)
      lit += texture(shadow_map, at + vec3(x, y, 0.0) * (1.2 / shadow_size)) / 9.0;
#else
  lit = texture(shadow_map, at);
#endif
  vec2 from_middle = abs(at.xy - 0.5);
  return max(lit, clamp((max(from_middle.x, from_middle.y) - 0.46) * 25.0, 0.0, 1.0));
#endif
}

// Flips between 0 and 1 wherever `value` changes sign, smoothly over one pixel.
float smooth_sign(float value) { return clamp(value / (fwidth(value) + 1e-9) + 0.5, 0.0, 1.0); }

vec3 marked(vec3 albedo, float pale) { return mix(albedo, vec3(1.0), 0.42 * pale); }

vec3 shade(vec3 albedo, vec3 offset, vec3 n, float gloss) {
  float squared_distance = dot(offset, offset);
  vec3 to_eye = -offset * inversesqrt(squared_distance);
  float sun = max(dot(n, to_sun), 0.0);
#ifndef GLASS_PASS
  sun *= sunlight(offset, n);
#endif
  // A little light from one side keeps two faces apart when neither sees the sun.
  vec3 ambient = mix(BOUNCE, SKY, 0.5 + 0.5 * n.y) * (1.0 + 0.16 * n.x);
  float mirror = max(dot(reflect(-to_sun, n), to_eye), 0.0);
  for (int i = 0; i < 4; i++) mirror *= mirror;
  vec3 light = albedo * albedo * (ambient + SUN * sun) + gloss * mirror * sun;

  float haze = squared_distance / (squared_distance + haze_distance * haze_distance);
  return mix(sqrt(light), HORIZON, haze);
}

// An opaque pixel's alpha is a tag that jumps at the edges that smooth.frag should soften.
float edge_tag(vec3 n) { return fract(color.a + dot(n, vec3(0.11, 0.17, 0.23))); }
