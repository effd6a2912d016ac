// A vertex's normal is the sum of those of the triangles around it, each weighted by its area. The
// triangles at a node share a vertex unless they meet at a sharp edge in the loaded form. So a
// block of jelly keeps its edges however it wobbles, and a fold in a cloth stays smooth.
//
// A cable is a tube. Each ring of it starts from the direction of the ring before, made
// perpendicular to the cable, so that the tube does not twist (parallel transport: Bishop, "There
// is more than one way to frame a curve", 1975).
#include "render/soft_mesh.h"

#include "base/lists.h"
#include "render/instance_builder.h"
#include "render/soft_marks.h"

#include <cglm/struct.h>

#define CREASE_COSINE 0.5f   // Triangles that meet at more than 60 degrees have a sharp edge.
#define TUBE_SIDES 10        // enough to look round with smooth normals
#define MIN_TUBE_RADIUS 1.1f // pixels at a scale of 1: a thinner cable would be hard to see
#define PIN_RADIUS 3.0f      // pixels at a scale of 1
#define PIN_COLOR 0x3d4454u

// One of the vertices at a node, in a linked list.
typedef struct SharedVertex {
  vec3s loaded_normal; // of the first triangle that used it
  int next;            // an index of SoftMesh.shared, or -1
} SharedVertex;

// What one body is drawn with.
typedef struct Look {
  const ShownSoft *soft;
  const FrameInput *picture;
  const Instances *instances;
  uint32_t packed_color;
} Look;

static void add_vertex(SoftMesh *mesh, const Look *look, int node, vec3s position, vec3s normal) {
  const float *strains = look->soft->body.nodes->strains;
  uint32_t albedo = strains ? strain_color(strains[node]) : look->packed_color;
  arrput(mesh->vertices, ((SoftVertex){position, normal, look->packed_color, albedo}));
}

static float metres_per_pixel(const Look *look, vec3s at) {
  return look->picture->scale / pixels_per_metre(look->instances, at);
}

// ---- Surfaces

static vec3s area_normal(const vec3s *positions, const int *corners) {
  return glms_vec3_cross(glms_vec3_sub(positions[corners[1]], positions[corners[0]]),
                         glms_vec3_sub(positions[corners[2]], positions[corners[0]]));
}

// Returns the index, among the body's vertices, of the one that a triangle uses at a node.
static int share_vertex(SoftMesh *mesh, const Look *look, int node, vec3s loaded_normal) {
  for (int i = mesh->latest_shared[node]; i >= 0; i = mesh->shared[i].next)
    if (glms_vec3_dot(mesh->shared[i].loaded_normal, loaded_normal) > CREASE_COSINE) return i;
  arrput(mesh->shared, ((SharedVertex){loaded_normal, mesh->latest_shared[node]}));
  add_vertex(mesh, look, node, look->soft->positions[node], glms_vec3_zero());
  return mesh->latest_shared[node] = (int)arrlen(mesh->shared) - 1;
}

static void add_surface(SoftMesh *mesh, const Look *look) {
  const ShownSoft *soft = look->soft;
  const int *triangles = soft->body.surface->triangles;
  uint32_t first = (uint32_t)arrlen(mesh->vertices);
  arrclear(mesh->shared);
  arrclear(mesh->latest_shared);
  for (int i = 0; i < arrlen(soft->positions); i++) arrput(mesh->latest_shared, -1);
  for (int i = 0; i < arrlen(triangles); i += 3) {
    vec3s normal = area_normal(soft->positions, &triangles[i]);
    vec3s loaded = area_normal(soft->body.description->loaded, &triangles[i]);
    loaded = glms_vec3_divs(loaded, glms_vec3_norm(loaded));
    for (int k = 0; k < 3; k++) {
      uint32_t index = first + share_vertex(mesh, look, triangles[i + k], loaded);
      mesh->vertices[index].normal = glms_vec3_add(mesh->vertices[index].normal, normal);
      arrput(mesh->corners, index);
    }
  }
}

// ---- Cables

// Returns a unit vector at right angles to the unit vector `axis`, as near as can be to `wanted`.
static vec3s perpendicular_near(vec3s axis, vec3s wanted) {
  vec3s across = glms_vec3_sub(wanted, glms_vec3_scale(axis, glms_vec3_dot(wanted, axis)));
  if (glms_vec3_norm2(across) < 0.01f)
    across = glms_vec3_cross(axis, fabsf(axis.y) < 0.7f ? GLMS_YUP : GLMS_XUP);
  return glms_vec3_normalize(across);
}

// A cross-section of a tube.
typedef struct Ring {
  int node;
  vec3s along, across; // unit vectors
} Ring;

// Adds the vertices of a ring, and joins them to the previous ring's if `joined` is set. `facing`
// is 0 for the side of the tube, and -1 or 1 for the flat face at its start or its end.
static void add_ring(SoftMesh *mesh, const Look *look, Ring ring, float facing, float size,
                     bool joined) {
  vec3s center = look->soft->positions[ring.node], up = glms_vec3_cross(ring.along, ring.across);
  float radius =
      fmaxf(look->soft->body.surface->radius, MIN_TUBE_RADIUS * metres_per_pixel(look, center));
  uint32_t first = (uint32_t)arrlen(mesh->vertices);
  for (uint32_t side = 0; side < TUBE_SIDES; side++) {
    float angle = 2 * GLM_PIf * (float)side / TUBE_SIDES;
    vec3s out =
        glms_vec3_add(glms_vec3_scale(ring.across, cosf(angle)), glms_vec3_scale(up, sinf(angle)));
    add_vertex(mesh, look, ring.node, glms_vec3_add(center, glms_vec3_scale(out, size * radius)),
               facing == 0 ? out : glms_vec3_scale(ring.along, facing));
    uint32_t here = first + side, next = first + (side + 1) % TUBE_SIDES;
    uint32_t quad[] = {here - TUBE_SIDES, next - TUBE_SIDES, next, here - TUBE_SIDES, next, here};
    if (joined) arrappend(mesh->corners, quad, 6);
  }
}

static void add_tube(SoftMesh *mesh, const Look *look) {
  const int *ends = look->soft->body.surface->segments;
  const vec3s *positions = look->soft->positions;
  Ring ring = {0};
  for (ptrdiff_t i = 0, count = arrlen(ends); i < count; i += 2) {
    // A cable that has torn is several tubes.
    bool starts = i == 0 || ends[i - 1] != ends[i];
    bool stops = i + 2 == count || ends[i + 2] != ends[i + 1];
    for (int end = starts ? 0 : 1; end < 2; end++) {
      int ahead = end == 0 || stops ? ends[i + 1] : ends[i + 3];
      ring.node = ends[i + end];
      ring.along = glms_vec3_normalize(glms_vec3_sub(positions[ahead], positions[ends[i]]));
      ring.across = perpendicular_near(ring.along, ring.across);
      if (end == 0) {
        add_ring(mesh, look, ring, -1, 0, false);
        add_ring(mesh, look, ring, -1, 1, true);
      }
      add_ring(mesh, look, ring, 0, 1, end == 1);
    }
    if (!stops) continue;
    add_ring(mesh, look, ring, 1, 1, false);
    add_ring(mesh, look, ring, 1, 0, true);
  }
}

// ---- Bodies

static void add_body(SoftMesh *mesh, Instances *instances, const Look *look, unsigned layers) {
  tp_aabb bounds = look->soft->bounds;
  float margin = fmaxf(look->soft->body.surface->radius,
                       MIN_TUBE_RADIUS * metres_per_pixel(look, bounds.lower));
  bounds = (tp_aabb){glms_vec3_subs(bounds.lower, margin), glms_vec3_adds(bounds.upper, margin)};
  layers = cull_box(instances, bounds, layers);
  if (!layers) return;
  arrclear(mesh->corners);
  add_surface(mesh, look);
  add_tube(mesh, look);
  for (int layer = 0; layer < LAYERS; layer++)
    if (layers >> layer & 1) arrappend(mesh->indices[layer], mesh->corners, arrlen(mesh->corners));
}

static void add_pins(Instances *instances, const Look *look) {
  const int *pinned = look->soft->body.nodes->pinned;
  for (int i = 0; i < arrlen(pinned); i++) {
    tp_pose pose = {look->soft->positions[pinned[i]], glms_quat_identity()};
    tp_shape bead = {.type = TP_SPHERE,
                     .radius = PIN_RADIUS * metres_per_pixel(look, pose.position)};
    add_shape_instance(instances, &bead, pose, with_edge_tag(PIN_COLOR, i), 1 << LAYER_SOLID);
  }
}

static uint32_t outline_mask(const FrameInput *picture, uint32_t id) {
  uint32_t mask = id == picture->hovered_soft ? HOVERED_MASK : 0;
  for (int i = 0; i < arrlen(picture->selected_ids); i++)
    if (picture->selected_ids[i] == id) mask |= SELECTED_MASK;
  return mask;
}

void build_soft_mesh(SoftMesh *mesh, Instances *instances, const FrameInput *picture) {
  arrclear(mesh->vertices);
  for (int layer = 0; layer < LAYERS; layer++) arrclear(mesh->indices[layer]);
  for (int i = 0; i < arrlen(picture->soft); i++) {
    const SceneSoft *description = picture->soft[i].body.description;
    uint32_t color = soft_color(description);
    Look look = {&picture->soft[i], picture, instances,
                 picture->x_ray ? with_opacity(color, X_RAY_OPACITY)
                                : with_edge_tag(color, description->id)};
    add_body(mesh, instances, &look,
             picture->x_ray ? 1 << LAYER_GLASS : 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
    add_pins(instances, &look);
    look.packed_color = outline_mask(picture, description->id);
    if (look.packed_color) add_body(mesh, instances, &look, 1 << LAYER_MASK);
  }
}

void free_soft_mesh(SoftMesh *mesh) {
  arrfree(mesh->vertices);
  for (int layer = 0; layer < LAYERS; layer++) arrfree(mesh->indices[layer]);
  arrfree(mesh->corners);
  arrfree(mesh->shared);
  arrfree(mesh->latest_shared);
}
