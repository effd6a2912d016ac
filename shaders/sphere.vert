// A sphere is one square that faces the viewer and just covers it; sphere.frag does the rest.
out vec3 offset;
out vec2 corner;
flat out vec4 sphere, sphere_rotation; // centre and radius; rotation

void main() {
  vec3 center = position - eye, back = normalize(towards_viewer(center));
  vec3 right = normalize(cross(abs(back.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0), back));
  float radius = size.x;
  corner = strip_corner(gl_VertexID);
  vec3 across = corner.x * right + corner.y * cross(back, right);
#ifdef SHADOW_PASS
  offset = center + across * radius;
#else
  // The square touches the nearest point of the sphere, and is as wide there as the cone of
  // tangents from the eye, plus 4% for the anti-aliased rim.
  float gap = max(length(center) - radius, 0.0);
  float narrowing = is_orthographic() ? 1.0 : sqrt(gap / (gap + 2.0 * radius));
  offset = center + (back + across * 1.04 * narrowing) * radius;
#ifdef DISC
  // The square slides back along the same rays, to pass through the centre.
  offset += line_of_sight(offset) * radius / dot(line_of_sight(offset), -back);
#endif
#endif
  sphere = vec4(center, radius);
  sphere_rotation = rotation;
  place_vertex(offset);
}
