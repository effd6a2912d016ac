// Draws one triangle that covers the whole picture, at the greatest depth.
out vec3 ray; // through this pixel, to a depth of 1

void main() {
  vec2 place = strip_corner(gl_VertexID) * 2.0 + 1.0;
  ray = ray_through(place);
  gl_Position = vec4(place, 1.0, 1.0);
}
