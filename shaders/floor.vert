// Draws the part of a level plane that is seen in a rectangle below the horizon.
uniform float floor_depth; // m below the eye
uniform vec4 floor_rotation, floor_color;

flat out vec4 color;

void main() {
  vec2 place = corner_of_rectangle();
  vec3 ray = ray_through(place);
  float depth = floor_depth / -ray.y;
  vec3 offset = ray * depth;
  gl_Position = vec4(place * depth, depth - 2.0 * near_distance, depth);
  color = floor_color;
  corner = place;
  light_face(color, offset, vec3(0.0, 1.0, 0.0), offset, unrotate(floor_rotation, eye + offset).xz);
}
