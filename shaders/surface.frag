// Shades a triangle of a model. Creases are darkened, so that touching bodies can be told apart,
// and the ground gets a grid.
in vec3 offset, normal;
in vec3 edges;   // each falls to 0 along one crease
in vec2 marking; // the pale quarters of a round body are where the two signs differ
in vec2 cells;   // of the grid

void main() {
#if defined(MASK_PASS)
  pixel = color;
#elif defined(SHADOW_PASS)
  clamp_shadow_depth();
#else
  vec3 n = normalize(gl_FrontFacing ? normal : -normal), albedo = color.rgb;
  vec3 steps = fwidth(edges) * pixel_scale + 1e-12, pixels = edges / steps;
  float crease =
      crease_at(min(min(pixels.x, pixels.y), pixels.z), max(max(steps.x, steps.y), steps.z));
#ifdef GROUND
  albedo *= 1.0 - 0.085 * grid_at(cells) * step(0.5, n.y) - 0.2 * crease;
  pixel.rgb = shade(albedo, offset, n, 0.0);
#else
  albedo = marked(albedo, smooth_sign(-marking.x * marking.y));
  pixel.rgb = shade(albedo * (1.0 - 0.3 * crease), offset, n, 0.08);
#endif
  pixel.a = alpha_for(edge_tag(color.a, n), crease);
#endif
}
