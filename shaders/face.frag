// Shades a flat face as surface.frag would, from the two colours that face.glsl has found for it.
flat in vec3 sunlit;
flat in vec4 shadowed;
flat in float has_grid;
in vec3 away, in_shadow_map;
in vec2 corner; // from -1 to 1 across the face
in vec2 cells;

void main() {
#if defined(MASK_PASS)
  pixel = color;
#else
#ifdef FLOOR
  float crease = 0.0;
#else
  vec2 steps = fwidth(corner) * pixel_scale + 1e-12, pixels = (1.0 - abs(corner)) / steps;
  float crease = crease_at(min(pixels.x, pixels.y), max(steps.x, steps.y));
#endif
#ifdef GROUND
  float darkening = 0.085 * grid_at(cells) * has_grid + 0.2 * crease;
#else
  float darkening = 0.3 * crease;
#endif
  vec3 seen = mix(shadowed.rgb, sunlit, sunlight_at(in_shadow_map)) * (1.0 - darkening);
  pixel = vec4(with_haze(seen, away), alpha_for(shadowed.a, crease));
#endif
}
