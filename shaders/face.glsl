// This comes before the vertex shaders of flat faces. The light is the same all over such a face,
// so it is worked out here and not for each pixel.
flat out vec3 sunlit;
flat out vec4 shadowed; // its alpha is the edge tag
flat out float has_grid;
out vec3 away, in_shadow_map;
out vec2 corner, cells;

// `middle` is the offset at which the highlight is taken, and `ground` the vertex's place in m.
void light_face(vec4 paint, vec3 offset, vec3 normal, vec3 middle, vec2 ground) {
#ifdef GROUND
  float gloss = 0.0;
#else
  float gloss = 0.08;
#endif
  sunlit = lit_color(paint.rgb, middle, normal, gloss, 1.0);
  shadowed = vec4(lit_color(paint.rgb, middle, normal, gloss, 0.0), edge_tag(paint.a, normal));
  has_grid = step(0.5, normal.y);
  away = offset / haze_distance;
  in_shadow_map = place_in_shadow_map(offset, normal);
  cells = ground / grid_spacing;
}
