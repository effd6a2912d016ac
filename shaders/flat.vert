// Places unlit triangles (FlatVertex in gpu.h), in the world or, with ON_SCREEN, in pixels.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 packed_color;

out vec2 place;
out vec4 color;

void main() {
#ifdef ON_SCREEN
  gl_Position = vec4((2.0 * position.xy / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
#else
  gl_Position = to_clip * vec4(position - eye, 1.0);
#endif
  place = texel;
  color = packed_color.bgra;
}
