// A box shows at most three faces, so only three are drawn: on each axis, the one that faces the
// viewer. Each face has four vertices, which are made from gl_VertexID alone. `size` is half of
// each edge.
void main() {
  int axis = gl_VertexID >> 2;
  vec3 n = vec3(axis == 0, axis == 1, axis == 2), u = n.zxy, v = n.yzx;
  vec3 center = position - eye;
  float side = dot(unrotate(rotation, towards_viewer(center)), n) < 0.0 ? -1.0 : 1.0;
  corner = strip_corner(gl_VertexID & 3);
  vec3 local = (side * (n + corner.x * u) + corner.y * v) * size;
  vec3 offset = center + rotate(rotation, local), normal = rotate(rotation, side * n);
  place_vertex(offset);
  light_face(color, offset, normal, center + normal * dot(n, size),
             local.xz + unrotate(rotation, position).xz);
}
