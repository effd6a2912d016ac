// This comes before each fragment shader of the mesh pass. It works out sunlight, shadow, ambient
// light and haze. Light is summed in linear units, and a square approximates the sRGB curve.
uniform sampler2DShadow shadow_map;

flat in vec4 color;
out vec4 pixel;

#ifdef CLAMP_DEPTH
in float shadow_depth;
void clamp_shadow_depth() { gl_FragDepth = clamp(shadow_depth, 0.0, 1.0); }
#else
void clamp_shadow_depth() {}
#endif

// Linear red, green and blue. Sun and sky add up to about 1 on a face that points up.
const vec3 SUN = vec3(0.65, 0.60, 0.51);
const vec3 SKY = vec3(0.51, 0.55, 0.62);
const vec3 GROUND_LIGHT = vec3(0.43, 0.41, 0.39); // light that comes up from the ground

// Returns the fraction of sunlight that reaches a point. Each lookup blends four depth comparisons,
// and several lookups side by side soften the edge (Reeves, Salesin and Cook's percentage-closer
// filtering, 1987).
float sunlight(vec3 offset, vec3 n) {
#if SHADOW_TAPS == 0
  return 1.0;
#else
  // Normal offset bias: the lookup starts this many texels off the surface, which is more than the
  // filter reaches, so that the surface does not shadow itself.
  float bias = SHADOW_TAPS == 9 ? 2.6 : 1.5;
  vec3 at = (to_shadow * vec4(offset + n * (bias * shadow_texel), 1.0)).xyz;
  at.z = min(at.z, 0.9999); // a point beyond the far plane is lit where the map is empty
  float lit = 0.0;
#if SHADOW_TAPS == 9
  for (int x = -1; x <= 1; x++)
    for (int y = -1; y <= 1; y++)
      lit += texture(shadow_map, at + vec3(x, y, 0.0) * (1.2 / shadow_size)) / 9.0;
#else
  lit = texture(shadow_map, at);
#endif
  // Shadows fade out over the outer 4% of the map, which hides its edge.
  vec2 from_middle = abs(at.xy - 0.5);
  return max(lit, clamp((max(from_middle.x, from_middle.y) - 0.46) * 25.0, 0.0, 1.0));
#endif
}

// Returns 0 for a negative value and 1 for a positive one, with a blend over one pixel.
float smooth_sign(float value) { return clamp(value / (fwidth(value) + 1e-9) + 0.5, 0.0, 1.0); }

// Lightens the pale quarters of a round body, which show its rotation. `pale` is from 0 to 1.
vec3 marked(vec3 albedo, float pale) { return mix(albedo, vec3(1.0), 0.42 * pale); }

vec3 shade(vec3 albedo, vec3 offset, vec3 n, float gloss) {
  float squared_distance = dot(offset, offset);
  vec3 to_eye = -offset * inversesqrt(squared_distance);
  float sun = max(dot(n, to_sun), 0.0);
#ifndef GLASS_PASS
  sun *= sunlight(offset, n);
#endif
  // A little light from one side makes two faces differ even when both are in shadow.
  vec3 ambient = mix(GROUND_LIGHT, SKY, 0.5 + 0.5 * n.y) * (1.0 + 0.16 * n.x);
  // Phong highlight. Squaring four times gives an exponent of 16.
  float specular = max(dot(reflect(-to_sun, n), to_eye), 0.0);
  for (int i = 0; i < 4; i++) specular *= specular;
  vec3 light = albedo * albedo * (ambient + SUN * sun) + gloss * specular * sun;

  float haze = squared_distance / (squared_distance + haze_distance * haze_distance);
  return mix(sqrt(light), HORIZON, haze);
}

// The alpha of an opaque pixel is an edge tag, which differs between bodies and between faces.
// antialias.frag blurs where it changes. The weights only need to differ from one another.
float edge_tag(vec3 n) { return fract(color.a + dot(n, vec3(0.11, 0.17, 0.23))); }
