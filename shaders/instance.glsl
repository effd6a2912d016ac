// Comes before the vertex shader of every solid: one Instance (instances.h), and its projection.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec3 size;
layout(location = 3) in vec4 paint;  // blue, green, red, and a tag or an opacity
layout(location = 4) in ivec2 model; // first vertex and vertex count

flat out vec4 color;

vec3 towards_viewer(vec3 offset) {
#ifdef SHADOW_PASS
  return to_sun;
#else
  return -offset;
#endif
}

void place_vertex(vec3 offset) {
  color = paint.bgra;
#if defined(SHADOW_PASS)
  gl_Position = vec4((to_shadow * vec4(offset, 1.0)).xyz * 2.0 - 1.0, 1.0);
#elif defined(GLASS_PASS)
  // The same pixel but a little farther away, so that a ghost hides inside its exact twin.
  gl_Position = to_clip * vec4(offset * 1.0005, 1.0);
#else
  gl_Position = to_clip * vec4(offset, 1.0);
#endif
}
