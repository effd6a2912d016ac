// Draws a rectangle of the picture, at the greatest depth.
out vec3 ray;
out vec2 texel; // from 0 to 1
flat out vec2 pixel_size; // in those units

void main() {
  vec2 place = corner_of_rectangle();
  ray = ray_through(place);
  texel = 0.5 + 0.5 * place;
  pixel_size = 1.0 / screen;
  gl_Position = vec4(place, 1.0, 1.0);
}
