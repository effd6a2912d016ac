// This comes before each fragment shader of the mesh pass. It works out shadow, haze and the lines
// that are drawn on surfaces.
uniform sampler2DShadow shadow_map;

flat in vec4 color;
out vec4 pixel;

#ifdef CLAMP_DEPTH
in float shadow_depth;
void clamp_shadow_depth() { gl_FragDepth = clamp(shadow_depth, 0.0, 1.0); }
#else
void clamp_shadow_depth() {}
#endif

// Returns the fraction of sunlight that reaches a place in the shadow map. Each lookup blends four
// depth comparisons, and several lookups side by side soften the edge (Reeves, Salesin and Cook's
// percentage-closer filtering, 1987).
float sunlight_at(vec3 at) {
#if SHADOW_TAPS == 0 || defined(GLASS_PASS)
  return 1.0;
#else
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

// `away` is the point's offset, in haze distances.
vec3 with_haze(vec3 seen, vec3 away) { return mix(HORIZON, seen, 1.0 / (1.0 + dot(away, away))); }

// The whole of the lighting, for a surface whose normal changes from pixel to pixel.
vec3 shade(vec3 albedo, vec3 offset, vec3 n, float gloss) {
  float sunlight = sunlight_at(place_in_shadow_map(offset, n));
  return with_haze(lit_color(albedo, offset, n, gloss, sunlight), offset * (1.0 / haze_distance));
}

// Returns 0 for a negative value and 1 for a positive one, with a blend over one pixel.
float smooth_sign(float value) { return clamp(value / (fwidth(value) + 1e-9) + 0.5, 0.0, 1.0); }

// Lightens the pale quarters of a round body, which show its rotation. `pale` is from 0 to 1.
vec3 marked(vec3 albedo, float pale) { return mix(albedo, vec3(1.0), 0.42 * pale); }

// Returns how dark a crease makes this pixel. `pixels` is its distance from the nearest one, and
// `step` is the fraction of its face that a pixel spans. A face only a few pixels wide would be all
// crease, so its creases are fainter.
float crease_at(float pixels, float step) {
  return clamp(1.0 - 1.6 * step, 0.25, 1.0) * clamp(1.4 - pixels, 0.0, 1.0);
}

// Returns how much of this pixel the grid's lines cover, for three spacings a factor of ten apart.
// `cells` is the pixel's place on the ground, in units of the finest.
float grid_at(vec2 cells) {
  const vec3 per_cell = vec3(1.0, 0.1, 0.01);
  vec3 strength = vec3(1.0, 2.0, 2.0) - vec3(grid_fade, grid_fade, 0.0), coverage = vec3(0.0);
  vec2 step = fwidth(cells) * pixel_scale + 1e-12;
  for (int axis = 0; axis < 2; axis++) {
    vec3 pixels = abs(fract(cells[axis] * per_cell + 0.5) - 0.5) * (1.0 / step[axis] / per_cell);
    // Lines fade out as their spacing nears 5 pixels, before they can alias.
    coverage = max(coverage, (1.0 - pixels) * max(1.0 - 5.0 * per_cell * step[axis], 0.0));
  }
  coverage *= strength;
  return max(coverage.x, max(coverage.y, coverage.z));
}

// The alpha of a pixel that a crease darkens by this much.
float alpha_for(float tag, float crease) {
#if defined(GLASS_PASS)
  return mix(color.a, 0.5 + 0.5 * color.a, crease);
#elif defined(MULTISAMPLE)
  return 1.0;
#else
  return tag;
#endif
}
