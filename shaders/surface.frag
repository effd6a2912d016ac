// Shades a face of a box or a model. Creases are darkened, so that touching bodies can be told
// apart, and the ground gets a grid.
in vec3 offset, normal;
in vec4 edges;   // each falls to 0 along one crease
in vec2 marking; // the pale quarters of a round body are where the two signs differ
in vec2 ground;  // m

// Returns how much of this pixel the grid's lines cover, for three spacings a factor of ten apart.
float grid() {
  vec3 per_metre = vec3(1.0, 0.1, 0.01) / grid_spacing;
  vec3 strength = vec3(1.0 - grid_fade, 2.0 - grid_fade, 2.0);
  vec2 metres_per_pixel = fwidth(ground) + 1e-12;
  float coverage = 0.0;
  for (int axis = 0; axis < 2; axis++) {
    vec3 cells_per_pixel = metres_per_pixel[axis] * pixel_scale * per_metre;
    vec3 pixels = abs(fract(ground[axis] * per_metre + 0.5) - 0.5) / cells_per_pixel;
    // Lines fade out as their spacing nears 5 pixels, before they can alias.
    vec3 line = max(1.0 - pixels, 0.0) * max(1.0 - 5.0 * cells_per_pixel, 0.0) * strength;
    coverage = max(coverage, max(line.x, max(line.y, line.z)));
  }
  return coverage;
}

void main() {
#if defined(MASK_PASS)
  pixel = color;
#elif defined(SHADOW_PASS)
  clamp_shadow_depth();
#else
  vec3 n = normalize(gl_FrontFacing ? normal : -normal), albedo = color.rgb;
  vec4 steps = fwidth(edges) * pixel_scale + 1e-12, pixels = edges / steps;
  float nearest = min(min(pixels.x, pixels.y), min(pixels.z, pixels.w));
  // A face only a few pixels wide would be all crease, so its creases are fainter.
  float fade = clamp(1.0 - 1.6 * max(max(steps.x, steps.y), steps.z), 0.25, 1.0);
  float crease = fade * clamp(1.4 - nearest, 0.0, 1.0);
#ifdef GROUND
  albedo *= 1.0 - 0.085 * grid() * step(0.5, n.y) - 0.2 * crease;
  pixel.rgb = shade(albedo, offset, n, 0.0);
#else
  albedo = marked(albedo, smooth_sign(-marking.x * marking.y));
  pixel.rgb = shade(albedo * (1.0 - 0.3 * crease), offset, n, 0.08);
#endif

#if defined(GLASS_PASS)
  pixel.a = mix(color.a, 0.5 + 0.5 * color.a, crease);
#elif defined(MULTISAMPLE)
  pixel.a = 1.0;
#else
  pixel.a = edge_tag(n);
#endif
#endif
}
