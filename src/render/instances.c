#include "render/instances.h"

#include "base/lists.h"
#include "physics/topple_shapes.h"
#include "render/camera.h"
#include "render/extents.h"

#include <cglm/struct.h>

#define PLANE_HALF_WIDTH 30.0f // haze distances, at which the haze has hidden 99.9% of a plane
#define EDGE_ON                                                                                    \
  1e-3f // cosine: a plane that faces away by less than this is still seen from its side
#define LEVEL_SINE 1e-6f      // a plane that tilts less does so only by rounding
#define MIN_ROD_RADIUS 0.65f  // pixels: a thinner rod would break into dots
#define MIN_ROUND_RADIUS 2.5f // pixels: a thinner rod looks the same as a box, which is cheaper

// A curved shape gets the next level of detail when its radius on screen passes each of these, in
// pixels. At each, the coarser model's sides stray from the true outline by about a third of a
// pixel.
static const float detail_radii[DETAIL_LEVELS - 1] = {5, 22};

void init_instances(Instances *instances, int max_vertices) {
  *instances = (Instances){0};
  init_model_table(&instances->models, max_vertices);
}

void free_instances(Instances *instances) {
  free_model_table(&instances->models);
  arrfree(instances->sorted);
  free_tiles(&instances->tiles);
  for (int layer = 0; layer < LAYERS; layer++)
    for (int batch = 0; batch < BATCHES; batch++)
      arrfree(instances->batches[layer][batch].instances);
}

void begin_instances(Instances *instances, const FrameUniforms *frame, TileKind lowest,
                     TileKind highest) {
  begin_model_frame(&instances->models);
  begin_tiles(&instances->tiles, frame, lowest, highest);
  for (int layer = 0; layer < LAYERS; layer++)
    for (int batch = 0; batch < BATCHES; batch++) {
      arrclear(instances->batches[layer][batch].instances);
      instances->batches[layer][batch].vertex_count = 0;
    }
  instances->mask_bounds = (tp_aabb){glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
  instances->casters_lower = glms_vec2_one();
  instances->casters_upper = glms_vec2_zero();
  instances->caster_count = 0;
  instances->has_floor = instances->may_overlap = false;
  instances->largest_sphere = 0;
  instances->frame = *frame;
  instances->focal_length = frame->screen[1] / (2 * glms_vec3_norm(frame->view_up));
  const vec4 *m = frame->to_shadow.raw;
  instances->shadow_depth_per_metre = glms_vec3_norm((vec3s){{m[0][2], m[1][2], m[2][2]}});
  for (int i = 0; i < 4; i++) {
    vec3s edge = i < 2 ? frame->view_right : frame->view_up;
    vec3s inward = glms_vec3_scale(edge, (i % 2 ? 1 : -1) / glms_vec3_norm2(edge));
    instances->frustum_normals[i] = glms_vec3_normalize(glms_vec3_add(frame->view_forward, inward));
    instances->frustum_margins[i] = frame->orthographic_distance * glms_vec3_norm(edge);
    if (frame->orthographic_distance > 0)
      instances->frustum_normals[i] = glms_vec3_normalize(inward);
  }
}

static bool in_frustum(const Instances *instances, vec3s offset, float radius) {
  for (int i = 0; i < 4; i++)
    if (!(glms_vec3_dot(instances->frustum_normals[i], offset) >
          -radius - instances->frustum_margins[i]))
      return false;
  return true;
}

// Returns the bit of the shadow layer that a bounding sphere belongs in, or 0 if it is outside the
// shadow map. It also grows the bounds of the casters.
static unsigned add_caster(Instances *instances, vec3s offset, float radius) {
  const FrameUniforms *frame = &instances->frame;
  const vec4 *m = frame->to_shadow.raw;
  float reach = radius / (frame->shadow_texel * frame->shadow_size);
  vec3s in_map;
  for (int i = 0; i < 3; i++)
    in_map.raw[i] = m[0][i] * offset.x + m[1][i] * offset.y + m[2][i] * offset.z + m[3][i];
  vec2s at = {{in_map.x, in_map.y}};
  if (!(fabsf(at.x - 0.5f) < 0.5f + reach && fabsf(at.y - 0.5f) < 0.5f + reach)) return 0;
  instances->casters_lower = glms_vec2_minv(instances->casters_lower, glms_vec2_subs(at, reach));
  instances->casters_upper = glms_vec2_maxv(instances->casters_upper, glms_vec2_adds(at, reach));
  bool crosses_near_plane = in_map.z < radius * instances->shadow_depth_per_metre;
  return 1 << (crosses_near_plane ? LAYER_CLAMPED_SHADOW : LAYER_SHADOW);
}

// An instance that has yet to be culled, with its batch and its bounding sphere.
typedef struct Candidate {
  Instance instance;
  int batch;
  vec3s center;
  float radius;
  vec3s half_size; // of a box along its own axes that contains it; zero if none is known
  bool unbounded;  // it is a plane, whose edges are hidden by haze
} Candidate;

static OrientedBox box_around(const Candidate *candidate, vec3s offset) {
  const float *q = candidate->instance.rotation;
  bool is_known = candidate->half_size.x > 0;
  mat3s axes =
      is_known ? glms_quat_mat3((versors){{q[0], q[1], q[2], q[3]}}) : glms_mat3_identity();
  OrientedBox box = {.center = offset};
  for (int i = 0; i < 3; i++)
    box.half_edges[i] =
        glms_vec3_scale(axes.col[i], is_known ? candidate->half_size.raw[i] : candidate->radius);
  return box;
}

// A bounding sphere is quick to mark, but it is loose around a large box or a long rod.
static void mark_tiles(Instances *instances, const Candidate *candidate, vec3s offset,
                       TileKind kind) {
  float on_screen = candidate->radius * pixels_per_metre(instances, candidate->center);
  if (candidate->batch == BATCH_SPHERES)
    instances->largest_sphere = glm_max(instances->largest_sphere, on_screen);
  if (candidate->unbounded)
    mark_everything(&instances->tiles, TILE_COVERED);
  else if (candidate->half_size.x > 0 && on_screen > SMALL_RADIUS)
    mark_box(&instances->tiles, box_around(candidate, offset), kind);
  else
    mark_sphere(&instances->tiles, offset, candidate->radius, kind);
}

// Returns the layers in which the candidate can be seen, and grows their bounds.
static unsigned cull(Instances *instances, const Candidate *candidate, unsigned layers) {
  vec3s offset = glms_vec3_sub(candidate->center, instances->frame.eye);
  if (!in_frustum(instances, offset, candidate->radius)) layers &= 1 << LAYER_SHADOW;
  if (layers & 1 << LAYER_SHADOW)
    layers = (layers & ~(1u << LAYER_SHADOW)) | add_caster(instances, offset, candidate->radius);
  if (layers & (1 << LAYER_SHADOW | 1 << LAYER_CLAMPED_SHADOW) &&
      instances->caster_count++ < MANY_INSTANCES)
    instances->casters[instances->caster_count - 1] = box_around(candidate, offset);
  if (layers & 1 << LAYER_MASK) {
    tp_aabb *bounds = &instances->mask_bounds;
    bounds->lower =
        glms_vec3_minv(bounds->lower, glms_vec3_subs(candidate->center, candidate->radius));
    bounds->upper =
        glms_vec3_maxv(bounds->upper, glms_vec3_adds(candidate->center, candidate->radius));
  }
  if (layers & (1 << LAYER_SOLID | 1 << LAYER_GROUND))
    mark_tiles(instances, candidate, offset, TILE_EDGED);
  else if (layers & 1 << LAYER_GLASS)
    mark_tiles(instances, candidate, offset, TILE_COVERED);
  return layers;
}

unsigned cull_box(Instances *instances, tp_aabb box, unsigned layers) {
  vec3s half = glms_vec3_scale(glms_vec3_sub(box.upper, box.lower), 0.5f);
  Candidate candidate = {.instance = {.rotation = {0, 0, 0, 1}},
                         .batch = BATCH_BOXES,
                         .half_size = half,
                         .center = glms_vec3_add(box.lower, half),
                         .radius = glms_vec3_norm(half)};
  return cull(instances, &candidate, layers);
}

static void cull_and_batch(Instances *instances, const Candidate *candidate, unsigned layers) {
  layers = cull(instances, candidate, layers);
  // Each turn takes the lowest bit that is set, and then clears it.
  for (; layers; layers &= layers - 1) {
    Batch *batch = &instances->batches[__builtin_ctz(layers)][candidate->batch];
    arrput(batch->instances, candidate->instance);
    if (candidate->instance.vertex_count > batch->vertex_count)
      batch->vertex_count = candidate->instance.vertex_count;
  }
}

static Candidate candidate_at(tp_pose pose, uint32_t packed_color) {
  versors q = pose.rotation;
  return (Candidate){
      .instance = {pose.position, {q.x, q.y, q.z, q.w}, .packed_color = packed_color},
      .center = pose.position};
}

// `batches` is the first batch of the closed or the open models. The model's class, which is the
// base-2 logarithm of its vertex count, is added to it.
static void set_model(Candidate *candidate, int batches, ModelRange model, float scale,
                      float stretch) {
  candidate->batch = batches + 31 - __builtin_clz(model.count | 1);
  candidate->instance.size = (vec3s){{scale, stretch, 0}};
  candidate->instance.first_vertex = model.first;
  candidate->instance.vertex_count = model.count;
  candidate->radius = model.radius * scale + stretch;
  float width = model.radius * scale;
  if (stretch > 0) candidate->half_size = (vec3s){{width, candidate->radius, width}};
}

float pixels_per_metre(const Instances *instances, vec3s at) {
  if (instances->frame.orthographic_distance > 0)
    return instances->focal_length / instances->frame.orthographic_distance;
  return instances->focal_length /
         glm_max(glms_vec3_distance(at, instances->frame.eye), instances->frame.near_distance);
}

static int detail_for(const Instances *instances, vec3s at, float radius) {
  float on_screen = radius * pixels_per_metre(instances, at);
  return (on_screen > detail_radii[0]) + (on_screen > detail_radii[1]);
}

// Seen edge on, a square would vanish. So an orthographic view draws the solid under a plane, as a
// cube that reaches far beyond the picture but stays within the camera's depth.
static void add_half_space(Instances *instances, tp_pose pose, uint32_t packed_color,
                           unsigned layers) {
  const FrameUniforms *frame = &instances->frame;
  vec3s up = glms_quat_rotatev(pose.rotation, (vec3s){{0, 1, 0}});
  if (glms_vec3_dot(up, frame->view_forward) > EDGE_ON) return;
  float depth = ORTHOGRAPHIC_DEPTH * frame->orthographic_distance, half = depth / 3;
  vec3s target = glms_vec3_add(frame->eye, glms_vec3_scale(frame->view_forward, depth));
  float height = glms_vec3_dot(up, glms_vec3_sub(target, pose.position));
  pose.position = glms_vec3_sub(target, glms_vec3_scale(up, height + half));
  Candidate candidate = candidate_at(pose, packed_color);
  candidate.unbounded = true;
  candidate.batch = BATCH_BOXES;
  candidate.instance.size = glms_vec3_broadcast(half);
  candidate.radius = glms_vec3_norm(candidate.instance.size);
  cull_and_batch(instances, &candidate, layers & ~(1u << LAYER_SHADOW));
}

// One level plane is the floor. Any other is drawn as a large square centred under the eye. A plane
// cannot be seen from below.
static void add_plane(Instances *instances, tp_pose pose, uint32_t packed_color, unsigned layers) {
  vec3s eye = instances->frame.eye, up = glms_quat_rotatev(pose.rotation, (vec3s){{0, 1, 0}});
  pose.position =
      glms_vec3_sub(eye, glms_vec3_scale(up, glms_vec3_dot(up, glms_vec3_sub(eye, pose.position))));
  Candidate candidate = candidate_at(pose, packed_color);
  candidate.unbounded = true;
  bool is_level = up.y > 0 && fabsf(up.x) + fabsf(up.z) < LEVEL_SINE;
  if (is_level && eye.y > pose.position.y && layers & 1 << LAYER_GROUND && !instances->has_floor) {
    instances->has_floor = true;
    instances->floor = candidate.instance;
    layers &= ~(1u << LAYER_GROUND);
  }
  set_model(&candidate, BATCH_CLOSED_MODELS, instances->models.square,
            PLANE_HALF_WIDTH * instances->frame.haze_distance, 0);
  cull_and_batch(instances, &candidate, layers & ~(1u << LAYER_SHADOW));
}

static void add_parts(Instances *instances, const tp_shape *shape, tp_pose pose,
                      uint32_t packed_color, unsigned layers) {
  int count;
  const tp_part *parts = tp_shape_parts(shape, &count);
  instances->may_overlap = true;
  for (int i = 0; i < count; i++) {
    vec3s offset = glms_quat_rotatev(pose.rotation, parts[i].pose.position);
    tp_pose placed = {glms_vec3_add(pose.position, offset),
                      glms_quat_mul(pose.rotation, parts[i].pose.rotation)};
    add_shape_instance(instances, &parts[i].shape, placed, packed_color, layers);
  }
}

// Draws a shape from its triangles, knowing only what the engine's description of its type says.
static void add_triangulated(Instances *instances, const tp_shape *shape, tp_pose pose,
                             uint32_t packed_color, unsigned layers) {
  unsigned flags = tp_describe_shape(shape->type)->flags;
  int detail = 0;
  if (flags & TP_SHAPE_CURVED)
    detail = detail_for(instances, pose.position, glms_vec3_max(half_extents(shape)));
  ModelRange model = model_of(&instances->models, shape, detail);
  if (model.count == 0) return;
  Candidate candidate = candidate_at(pose, packed_color);
  set_model(&candidate, flags & TP_SHAPE_HAS_VOLUME ? BATCH_CLOSED_MODELS : BATCH_OPEN_MODELS,
            model, 1, 0);
  // Growing the bounding sphere by its offset is less tight than rotating its centre, but cheaper.
  candidate.radius += glms_vec3_norm(model.center);
  cull_and_batch(instances, &candidate, layers);
}

// The named types have a faster or a better way to be drawn. A new convex type needs no case here.
void add_shape_instance(Instances *instances, const tp_shape *shape, tp_pose pose,
                        uint32_t packed_color, unsigned layers) {
  Candidate candidate = candidate_at(pose, packed_color);
  switch (shape->type) {
  case TP_SPHERE:
    candidate.batch = BATCH_SPHERES;
    candidate.instance.size.x = candidate.radius = shape->radius;
    break;
  case TP_BOX:
    candidate.batch = BATCH_BOXES;
    candidate.half_size = candidate.instance.size = glms_vec3_scale(shape->size, 0.5f);
    candidate.radius = glms_vec3_norm(candidate.instance.size);
    break;
  case TP_CAPSULE:
  case TP_CYLINDER: {
    const ModelTable *models = &instances->models;
    const ModelRange *levels = shape->type == TP_CAPSULE ? models->capsules : models->cylinders;
    set_model(&candidate, BATCH_CLOSED_MODELS,
              levels[detail_for(instances, pose.position, shape->radius)], shape->radius,
              shape->length / 2);
    break;
  }
  case TP_PLANE:
    if (instances->frame.orthographic_distance > 0)
      add_half_space(instances, pose, packed_color, layers);
    else
      add_plane(instances, pose, packed_color, layers);
    return;
  case TP_COMPOUND:
    add_parts(instances, shape, pose, packed_color, layers);
    return;
  default:
    add_triangulated(instances, shape, pose, packed_color, layers);
    return;
  }
  cull_and_batch(instances, &candidate, layers);
}

// Makes a candidate midway between two points, with its y axis along the line between them.
// Returns false if the points coincide.
static bool candidate_between(vec3s from, vec3s to, uint32_t packed_color, Candidate *candidate,
                              float *half_length) {
  vec3s along = glms_vec3_sub(to, from);
  float length = glms_vec3_norm(along);
  if (!(length > 0)) return false;
  // The shortest rotation from y to `along` is undefined when they are opposite. A rod looks the
  // same either way up, so `along` is flipped to point upwards.
  if (along.y < 0) along = glms_vec3_negate(along);
  versors rotation = glms_quat_normalize((versors){{along.z, 0, -along.x, length + along.y}});
  *candidate = candidate_at((tp_pose){glms_vec3_center(from, to), rotation}, packed_color);
  *half_length = length / 2;
  return true;
}

static void set_bar(Candidate *candidate, float half_side, float half_length) {
  candidate->batch = BATCH_BOXES;
  candidate->half_size = candidate->instance.size = (vec3s){{half_side, half_length, half_side}};
  candidate->radius = half_length + 2 * half_side;
}

void add_hairline_instance(Instances *instances, vec3s from, vec3s to, uint32_t packed_color) {
  Candidate candidate;
  float half_length;
  if (!candidate_between(from, to, packed_color, &candidate, &half_length)) return;
  set_bar(&candidate, MIN_ROD_RADIUS / pixels_per_metre(instances, candidate.center), half_length);
  cull_and_batch(instances, &candidate, 1 << LAYER_SOLID);
}

void add_rod_instance(Instances *instances, vec3s from, vec3s to, float radius,
                      uint32_t packed_color) {
  Candidate candidate;
  float half_length;
  if (!candidate_between(from, to, packed_color, &candidate, &half_length)) return;
  float pixels_per_m = pixels_per_metre(instances, candidate.center);
  if (radius * pixels_per_m < MIN_ROUND_RADIUS) {
    // A square whose half side is 0.85 radii looks about as thick as the circle, from any side.
    set_bar(&candidate, fmaxf(0.85f * radius, MIN_ROD_RADIUS / pixels_per_m), half_length);
  } else {
    ModelRange model = instances->models.cylinders[detail_for(instances, candidate.center, radius)];
    set_model(&candidate, BATCH_CLOSED_MODELS, model, radius, half_length);
  }
  cull_and_batch(instances, &candidate, 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}

void add_spring_instance(Instances *instances, vec3s from, vec3s to, float radius,
                         uint32_t packed_color) {
  Candidate candidate;
  float half_length;
  if (!candidate_between(from, to, packed_color, &candidate, &half_length)) return;
  if (radius * pixels_per_metre(instances, candidate.center) < MIN_ROUND_RADIUS) {
    add_rod_instance(instances, from, to, radius / 2, packed_color);
    return;
  }
  set_model(&candidate, BATCH_CLOSED_MODELS, instances->models.spring, radius, half_length);
  cull_and_batch(instances, &candidate, 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}
