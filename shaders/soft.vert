// Draws the triangles of soft bodies (SoftVertex in soft_mesh.h), which are already in the world.
// Of the attributes of an instance it uses only `position` and `packed_color`.
layout(location = 5) in vec3 vertex_normal;
layout(location = 6) in vec4 packed_albedo;

out vec3 offset, normal, albedo;

void main() {
  offset = position - eye;
  normal = vertex_normal / max(length(vertex_normal), 1e-30);
  albedo = packed_albedo.bgr;
#ifdef SHADOW_PASS
  place_vertex(offset);
#else
  // A cloth lies a fraction of a millimetre above what it covers. It is drawn 0.05% nearer along
  // the same ray, so that the two do not flicker against each other.
  place_vertex(offset - 0.0005 * line_of_sight(offset));
#endif
}
