// Draws one triangle that covers the whole picture, at the greatest depth.
out vec2 place; // -1 to 1

void main() {
  place = strip_corner(gl_VertexID) * 2.0 + 1.0;
  gl_Position = vec4(place, 1.0, 1.0);
}
