#include "render/instances.h"

#include "render/lists.h"

#include <cglm/struct.h>

#define PLANE_REACH 30.0f  // in haze distances: a plane is drawn until nothing is left of it
#define THINNEST_ROD 0.65f // pixels of radius, below which a rod would break into dots
#define ROUND_ROD 2.5f     // pixels of radius, below which a box will do for a rod

void init_instances(Instances *instances) {
  *instances = (Instances){0};
  init_models(&instances->models);
}

void free_instances(Instances *instances) {
  free_models(&instances->models);
  for (int layer = 0; layer < LAYERS; layer++)
    for (int batch = 0; batch < BATCHES; batch++)
      arrfree(instances->batches[layer][batch].instances);
}

void begin_instances(Instances *instances, const FrameBlock *frame) {
  age_models(&instances->models);
  for (int layer = 0; layer < LAYERS; layer++)
    for (int batch = 0; batch < BATCHES; batch++) {
      arrclear(instances->batches[layer][batch].instances);
      instances->batches[layer][batch].vertex_count = 0;
    }
  instances->mask_bounds = (tp_aabb){glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
  instances->casters_lower = glms_vec2_one();
  instances->casters_upper = glms_vec2_zero();
  instances->solid_count = 0;
  instances->frame = *frame;
  instances->focal_length = frame->screen[1] / (2 * glms_vec3_norm(frame->view_up));
  for (int i = 0; i < 4; i++) {
    vec3s edge = i < 2 ? frame->view_right : frame->view_up;
    vec3s inward = glms_vec3_scale(edge, (i % 2 ? 1 : -1) / glms_vec3_norm2(edge));
    instances->sides[i] = glms_vec3_normalize(glms_vec3_add(frame->view_forward, inward));
  }
}

static bool in_view(const Instances *instances, vec3s offset, float radius) {
  for (int i = 0; i < 4; i++)
    if (!(glms_vec3_dot(instances->sides[i], offset) > -radius)) return false;
  return true;
}

// Notes where in the shadow map a sphere falls. False if that is outside it.
static bool add_caster(Instances *instances, vec3s offset, float radius) {
  const FrameBlock *frame = &instances->frame;
  const vec4 *m = frame->to_shadow.raw;
  float reach = radius / (frame->shadow_texel * frame->shadow_size);
  vec2s at;
  for (int i = 0; i < 2; i++) {
    at.raw[i] = m[0][i] * offset.x + m[1][i] * offset.y + m[2][i] * offset.z + m[3][i];
    if (!(fabsf(at.raw[i] - 0.5f) < 0.5f + reach)) return false;
  }
  instances->casters_lower = glms_vec2_minv(instances->casters_lower, glms_vec2_subs(at, reach));
  instances->casters_upper = glms_vec2_maxv(instances->casters_upper, glms_vec2_adds(at, reach));
  return true;
}

// An instance, and what is needed to file it.
typedef struct Item {
  Instance instance;
  int batch;
  vec3s center; // of a sphere that holds it
  float radius;
  bool endless; // a plane, whose edges are lost in the haze
} Item;

static tp_aabb bounds_of(const Item *item) {
  vec3s reach = glms_vec3_broadcast(item->radius);
  if (item->batch == BATCH_BOXES) {
    const float *q = item->instance.rotation;
    tp_shape box = {.type = TP_BOX, .size = glms_vec3_scale(item->instance.size, 2)};
    return tp_shape_bounds(&box, (tp_pose){item->center, {{q[0], q[1], q[2], q[3]}}});
  }
  return (tp_aabb){glms_vec3_sub(item->center, reach), glms_vec3_add(item->center, reach)};
}

static void file_item(Instances *instances, const Item *item, unsigned layers) {
  vec3s offset = glms_vec3_sub(item->center, instances->frame.eye);
  if (!in_view(instances, offset, item->radius)) layers &= 1 << LAYER_SHADOW;
  if (layers & 1 << LAYER_SHADOW && !add_caster(instances, offset, item->radius))
    layers &= ~(1u << LAYER_SHADOW);
  if (layers & 1 << LAYER_MASK) {
    tp_aabb *bounds = &instances->mask_bounds;
    bounds->lower = glms_vec3_minv(bounds->lower, glms_vec3_subs(item->center, item->radius));
    bounds->upper = glms_vec3_maxv(bounds->upper, glms_vec3_adds(item->center, item->radius));
  }
  if (layers & (1 << LAYER_SOLID | 1 << LAYER_GROUND) && !item->endless &&
      instances->solid_count++ < MOST_BOUNDED_SOLIDS)
    instances->solid_bounds[instances->solid_count - 1] = bounds_of(item);
  for (; layers; layers &= layers - 1) {
    Batch *batch = &instances->batches[__builtin_ctz(layers)][item->batch];
    arrput(batch->instances, item->instance);
    if (item->instance.vertex_count > batch->vertex_count)
      batch->vertex_count = item->instance.vertex_count;
  }
}

static Item item_at(tp_pose pose, uint32_t paint) {
  versors q = pose.rotation;
  return (Item){.instance = {pose.position, {q.x, q.y, q.z, q.w}, .paint = paint},
                .center = pose.position};
}

static void give_model(Item *item, int batches, ModelRange model, float scale, float stretch) {
  item->batch = batches + 31 - __builtin_clz(model.count | 1);
  item->instance.size = (vec3s){{scale, stretch, 0}};
  item->instance.first_vertex = model.first;
  item->instance.vertex_count = model.count;
  item->radius = model.radius * scale + stretch;
}

static float pixels_a_metre(const Instances *instances, vec3s at) {
  return instances->focal_length /
         glm_max(glms_vec3_distance(at, instances->frame.eye), instances->frame.near_distance);
}

static int detail_for(const Instances *instances, vec3s at, float radius) {
  float pixels = radius * pixels_a_metre(instances, at);
  return (pixels > 5) + (pixels > 22);
}

// A square on the plane, under the eye. From below there is nothing to see.
static void add_plane(Instances *instances, tp_pose pose, uint32_t paint, unsigned layers) {
  vec3s eye = instances->frame.eye, up = glms_quat_rotatev(pose.rotation, (vec3s){{0, 1, 0}});
  pose.position =
      glms_vec3_sub(eye, glms_vec3_scale(up, glms_vec3_dot(up, glms_vec3_sub(eye, pose.position))));
  Item item = item_at(pose, paint);
  item.endless = true;
  give_model(&item, BATCH_CLOSED_MODELS, instances->models.square,
             PLANE_REACH * instances->frame.haze_distance, 0);
  file_item(instances, &item, layers & ~(1u << LAYER_SHADOW));
}

static void add_parts(Instances *instances, const tp_shape *shape, tp_pose pose, uint32_t paint,
                      unsigned layers) {
  int count;
  const tp_part *parts = tp_shape_parts(shape, &count);
  for (int i = 0; i < count; i++) {
    vec3s arm = glms_quat_rotatev(pose.rotation, parts[i].pose.position);
    tp_pose placed = {glms_vec3_add(pose.position, arm),
                      glms_quat_mul(pose.rotation, parts[i].pose.rotation)};
    add_shape_instance(instances, &parts[i].shape, placed, paint, layers);
  }
}

void add_shape_instance(Instances *instances, const tp_shape *shape, tp_pose pose, uint32_t paint,
                        unsigned layers) {
  Item item = item_at(pose, paint);
  switch (shape->type) {
  case TP_SPHERE:
    item.batch = BATCH_SPHERES;
    item.instance.size.x = item.radius = shape->radius;
    break;
  case TP_BOX:
    item.batch = BATCH_BOXES;
    item.instance.size = glms_vec3_scale(shape->size, 0.5f);
    item.radius = glms_vec3_norm(item.instance.size);
    break;
  case TP_CAPSULE:
  case TP_CYLINDER: {
    const Models *models = &instances->models;
    const ModelRange *levels = shape->type == TP_CAPSULE ? models->capsules : models->cylinders;
    give_model(&item, BATCH_CLOSED_MODELS,
               levels[detail_for(instances, pose.position, shape->radius)], shape->radius,
               shape->length / 2);
    break;
  }
  case TP_HULL:
  case TP_MESH: {
    ModelRange model = model_of(&instances->models, shape);
    give_model(&item, shape->type == TP_HULL ? BATCH_CLOSED_MODELS : BATCH_OPEN_MODELS, model, 1,
               0);
    item.radius += glms_vec3_norm(model.center); // looser than turning the centre, and cheaper
    break;
  }
  case TP_PLANE:
    add_plane(instances, pose, paint, layers);
    return;
  default:
    add_parts(instances, shape, pose, paint, layers);
    return;
  }
  file_item(instances, &item, layers);
}

// An item midway between two points, with its y axis along them. False if they coincide.
static bool span(vec3s from, vec3s to, uint32_t paint, Item *item, float *half_length) {
  vec3s along = glms_vec3_sub(to, from);
  float length = glms_vec3_norm(along);
  if (!(length > 0)) return false;
  // Half of the turn from y to `along`. A rod is the same either way up, which avoids a half turn.
  if (along.y < 0) along = glms_vec3_negate(along);
  versors turn = glms_quat_normalize((versors){{along.z, 0, -along.x, length + along.y}});
  *item = item_at((tp_pose){glms_vec3_center(from, to), turn}, paint);
  *half_length = length / 2;
  return true;
}

static void give_bar(Item *item, float half_side, float half_length) {
  item->batch = BATCH_BOXES;
  item->instance.size = (vec3s){{half_side, half_length, half_side}};
  item->radius = half_length + 2 * half_side;
}

void add_thread_instance(Instances *instances, vec3s from, vec3s to, uint32_t paint) {
  Item item;
  float half_length;
  if (!span(from, to, paint, &item, &half_length)) return;
  give_bar(&item, THINNEST_ROD / pixels_a_metre(instances, item.center), half_length);
  file_item(instances, &item, 1 << LAYER_SOLID);
}

void add_rod_instance(Instances *instances, vec3s from, vec3s to, float radius, uint32_t paint) {
  Item item;
  float half_length;
  if (!span(from, to, paint, &item, &half_length)) return;
  float magnify = pixels_a_metre(instances, item.center);
  if (radius * magnify < ROUND_ROD) {
    give_bar(&item, fmaxf(0.85f * radius, THINNEST_ROD / magnify), half_length);
  } else {
    ModelRange model = instances->models.cylinders[detail_for(instances, item.center, radius)];
    give_model(&item, BATCH_CLOSED_MODELS, model, radius, half_length);
  }
  file_item(instances, &item, 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}

void add_spring_instance(Instances *instances, vec3s from, vec3s to, float radius, uint32_t paint) {
  Item item;
  float half_length;
  if (!span(from, to, paint, &item, &half_length)) return;
  if (radius * pixels_a_metre(instances, item.center) < ROUND_ROD) {
    add_rod_instance(instances, from, to, radius / 2, paint);
    return;
  }
  give_model(&item, BATCH_CLOSED_MODELS, instances->models.spring, radius, half_length);
  file_item(instances, &item, 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
}
