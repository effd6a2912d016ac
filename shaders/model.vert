// Draws any triangle model. Its vertices are read from one shared table (ModelVertex in
// mesh_generation.h), so a single draw call serves instances of different models.
//
// size.x scales the model. size.y moves its ends apart along y, which gives capsules, cylinders and
// springs any length without distorting their ends.
uniform sampler2D vertices; // 1,024 vertices in a row, two texels each (mesh_pass.h)

out vec3 offset, normal, edges;
out vec2 marking, cells;

void main() {
  // The call draws as many vertices as its largest model has. The rest collapse to a point.
  int index = model.x + min(gl_VertexID, model.y - 1);
  ivec2 texel = ivec2(2 * (index & 1023), index >> 10);
  vec4 place = texelFetch(vertices, texel, 0); // position and stretch
  vec3 local = place.xyz * size.x + vec3(0.0, place.w * size.y, 0.0);
  offset = position - eye + rotate(rotation, local);
  place_vertex(offset);

#ifndef SHADOW_PASS
  vec4 facing = texelFetch(vertices, texel + ivec2(1, 0), 0); // normal and flags
  int flags = int(facing.w);
  vec3 barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
  vec3 creased = vec3(notEqual(flags & ivec3(1, 2, 4), ivec3(0)));
  normal = rotate(rotation, facing.xyz);
  edges = mix(vec3(1.0), barycentric, creased);
  marking = (flags & 8) != 0 ? place.xz : vec2(1.0);
  cells = (local.xz + unrotate(rotation, position).xz) / grid_spacing;
#endif
}
