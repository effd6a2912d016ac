// A box casts the shadow of its outline, which is a hexagon of six of its corners. That lies within
// the box, so it shades everything behind the box, with half as many vertices as three faces have.
//
// The corner nearest the sun is (1, 1, 1) here. These are in the order of a triangle strip.
const vec3 OUTLINE[6] = vec3[6](vec3(1.0, -1.0, -1.0), vec3(1.0, 1.0, -1.0), vec3(1.0, -1.0, 1.0),
                                vec3(-1.0, 1.0, -1.0), vec3(-1.0, -1.0, 1.0), vec3(-1.0, 1.0, 1.0));

void main() {
  vec3 nearest = (2.0 * step(0.0, unrotate(rotation, to_sun)) - 1.0) * size;
  place_vertex(position - eye + rotate(rotation, OUTLINE[gl_VertexID] * nearest));
}
