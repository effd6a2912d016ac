// This comes before each vertex shader of the mesh pass. It declares the attributes of one Instance
// (instances.h), and projects a vertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec3 size;
layout(location = 3) in vec4 packed_color;  // blue, green, red, and an edge tag or an opacity
layout(location = 4) in ivec2 model; // first vertex and vertex count

flat out vec4 color;
#ifdef CLAMP_DEPTH
out float shadow_depth;
#endif

vec3 towards_viewer(vec3 offset) {
#ifdef SHADOW_PASS
  return to_sun;
#else
  return -line_of_sight(offset);
#endif
}

void place_vertex(vec3 offset) {
  color = packed_color.bgra;
#if defined(CLAMP_DEPTH)
  // A z of 0 is never clipped. The fragment shader writes the real depth, clamped to the map's
  // range.
  vec3 in_map = (to_shadow * vec4(offset, 1.0)).xyz;
  gl_Position = vec4(in_map.xy * 2.0 - 1.0, 0.0, 1.0);
  shadow_depth = in_map.z;
#elif defined(SHADOW_PASS)
  gl_Position = vec4((to_shadow * vec4(offset, 1.0)).xyz * 2.0 - 1.0, 1.0);
#elif defined(GLASS_PASS)
  gl_Position = to_clip * vec4(with_glass_bias(offset), 1.0);
#else
  gl_Position = to_clip * vec4(offset, 1.0);
#endif
}
