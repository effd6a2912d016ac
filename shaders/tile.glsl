// This comes before the vertex shaders that fill rectangles of the picture.
layout(location = 0) in vec4 rectangle; // left, bottom, right and top, in pixels

// Returns this vertex's place in the picture, from -1 to 1.
vec2 corner_of_rectangle() {
  vec2 pixels = mix(rectangle.xy, rectangle.zw, 0.5 + 0.5 * strip_corner(gl_VertexID));
  return 2.0 * pixels / screen - 1.0;
}
