// Each shape type has a default body for the Place tool, sized to suit the scene.
#include "scene/model/geometry_asset.h"
#include "scene/model/shape.h"
#include "ui/editor.h"

#define SAMPLES 101 // This many of a scene's bodies are enough to estimate a median.
// The dish is an octagon, whose corners can be whole numbers that are short in a saved file.
#define DISH_SIDES 8

static int compare_floats(const void *a, const void *b) {
  float first = *(const float *)a, second = *(const float *)b;
  return (first > second) - (first < second);
}

static float median(float *values, int count) {
  qsort(values, count, sizeof *values, compare_floats);
  return values[count / 2];
}

// Returns the nearest of 1, 2 and 5 times a power of ten.
static float round_size(float size) {
  double power = pow(10, floor(log10((double)size))), digit = size / power;
  return power * (digit < 1.42 ? 1 : digit < 3.17 ? 2 : digit < 7.1 ? 5 : 10);
}

SceneScale measure_scene(const Scene *scene) {
  float sizes[SAMPLES], densities[SAMPLES], masses[SAMPLES];
  int count = 0;
  for (int i = 0; i < scene->body_count && count < SAMPLES; i += 1 + scene->body_count / SAMPLES) {
    const tp_body_def *def = &scene->bodies[i].def;
    float volume = tp_shape_mass(&def->shape, 1).mass;
    if (def->type != TP_DYNAMIC || !(volume > 0)) continue;
    vec3s edges = box_size(tp_shape_bounds(&def->shape, (tp_pose){.rotation = {{0, 0, 0, 1}}}));
    sizes[count] = cbrtf(edges.x * edges.y * edges.z);
    masses[count] = def->mass == TP_AUTO ? def->density * volume : def->mass;
    densities[count++] = def->mass == TP_AUTO ? def->density : def->mass / volume;
  }
  if (count == 0) return (SceneScale){1, 1, 1};
  return (SceneScale){glm_clamp(round_size(median(sizes, count)), 0.01f, 1000),
                      round_size(median(densities, count)), round_size(median(masses, count))};
}

// These models are about a metre across, and the body scales them.
static GeometryAsset *wedge(void) {
  static const vec3s points[] = {{{-1, -0.5f, -0.5f}}, {{1, -0.5f, -0.5f}}, {{-1, 0.5f, -0.5f}},
                                 {{-1, -0.5f, 0.5f}},  {{1, -0.5f, 0.5f}},  {{-1, 0.5f, 0.5f}}};
  GeometryAsset *asset = NULL;
  make_hull_asset(points, 6, &asset);
  return asset;
}

static ScenePart block(vec3s size, float x, float y) {
  ScenePart part = {.shape = default_scene_shape(TP_BOX), .pose = {{{x, y, 0}}, {{0, 0, 0, 1}}}};
  part.shape.size = size;
  return part;
}

static GeometryAsset *bench(void) {
  vec3s leg = {{0.25f, 0.75f, 1}};
  ScenePart parts[] = {block((vec3s){{2, 0.25f, 1}}, 0, 0.375f), block(leg, -0.75f, -0.125f),
                       block(leg, 0.75f, -0.125f)};
  GeometryAsset *asset = NULL;
  make_compound_asset(parts, 3, &asset);
  return asset;
}

// The dish is concave, which a mesh can be and a hull cannot. Vertex 0 is the bottom of the hollow.
// Each corner then has one vertex on the rim and one at the foot.
static GeometryAsset *dish(void) {
  static const vec2s corners[DISH_SIDES] = {{{3, 0}},  {{2, -2}}, {{0, -3}}, {{-2, -2}},
                                            {{-3, 0}}, {{-2, 2}}, {{0, 3}},  {{2, 2}}};
  vec3s points[1 + 2 * DISH_SIDES] = {{{0, 0.125f, 0}}};
  int indices[DISH_SIDES][9];
  for (int i = 0; i < DISH_SIDES; i++) {
    int rim = 1 + 2 * i, next = 1 + 2 * ((i + 1) % DISH_SIDES);
    points[rim] = (vec3s){{corners[i].x, 1, corners[i].y}};
    points[rim + 1] = (vec3s){{corners[i].x, 0, corners[i].y}};
    memcpy(indices[i], (int[9]){0, rim, next, rim, rim + 1, next + 1, rim, next + 1, next},
           sizeof indices[i]);
  }
  GeometryAsset *asset = NULL;
  make_mesh_asset(points, 1 + 2 * DISH_SIDES, (int *)indices, 3 * DISH_SIDES, &asset);
  return asset;
}

// A hill with a dip beside it.
static GeometryAsset *hills(void) {
  enum { SIDE = 7 };
  static const float heights[SIDE][SIDE] = {{0, 0, 0, 0, 0, 0, 0},
                                            {0, 0.5f, 0.75f, 0.5f, 0.5f, 0.5f, 0},
                                            {0, 0.75f, 1.5f, 1, 0.5f, 0.75f, 0},
                                            {0, 0.5f, 1, 0.5f, 0.25f, 0.5f, 0},
                                            {0, 0.25f, 0.5f, 0.25f, 0.125f, 0.5f, 0},
                                            {0, 0.25f, 0.5f, 0.5f, 0.5f, 0.5f, 0},
                                            {0, 0, 0, 0, 0, 0, 0}};
  return make_heightfield_asset((const float *)heights, SIDE, SIDE);
}

SceneBody default_body_for_scale(tp_shape_type type, SceneScale scene_scale) {
  SceneBody body = default_scene_body(type);
  SceneShape *shape = &body.shape;
  // A round mass is easy to reckon with, which the mass of a sphere of round density is not.
  if (body.def.type == TP_DYNAMIC) body.def.mass = scene_scale.mass;
  // The engine's default shapes are about a metre across, so we scale each of their lengths.
  const tp_shape_info *description = describe_scene_shape(type);
  for (int i = 0; i < description->parameter_count; i++) {
    const tp_shape_parameter *parameter = &description->parameters[i];
    for (int k = 0; k < parameter->count && same_text(parameter->unit, "m"); k++)
      shape_parameter(shape, parameter)[k] *= scene_scale.size;
  }
  if (type == TP_CAPSULE)
    shape->radius /= 2; // Its end caps add to its length, so we make it thinner.
  if (type == TP_HULL) shape->asset = wedge();
  if (type == TP_COMPOUND) shape->asset = bench();
  if (type == TP_MESH) shape->asset = dish();
  if (type == SCENE_HEIGHTFIELD) shape->asset = hills();
  if (shape->asset) shape->scale = glms_vec3_broadcast(scene_scale.size);
  refresh_scene_body(&body);
  return body;
}

// The character's values are the defaults, for a person in a scene whose bodies are a metre across.
SceneBody preset_body(Preset preset, SceneScale scene_scale) {
  float size = scene_scale.size;
  SceneBody body =
      default_body_for_scale(preset == PRESET_CHARACTER ? TP_CAPSULE : TP_BOX, scene_scale);
  if (preset == PRESET_CHARACTER) {
    body.roles.is_character = true;
    body.shape.radius = 0.3f * size;
    body.shape.length = 1.2f * size;
    body.roles.character.def.step_height *= size;
    body.roles.character.def.speed *= sqrtf(size);
    body.roles.character.def.jump_speed *= sqrtf(size);
  } else {
    body.def.type = TP_STATIC;
    body.roles.is_sensor = preset == PRESET_SENSOR;
    body.roles.surface_velocity.x = preset == PRESET_CONVEYOR ? size : 0;
    vec3s gate = {{0.1f, 2, 2}}, belt = {{6, 0.25f, 1.5f}};
    body.shape.size = glms_vec3_scale(preset == PRESET_SENSOR ? gate : belt, size);
  }
  refresh_scene_body(&body);
  return body;
}

const char *preset_name(const SceneBody *body) {
  if (body->roles.is_sensor) return "sensor";
  if (body->roles.is_character) return "character";
  return is_conveyor(&body->roles) ? "conveyor" : NULL;
}

void reset_default_bodies(Sandbox *sandbox) {
  Tools *tools = &sandbox->editor->tools;
  tools->scene_scale = measure_scene(sandbox->scene);
  free_soft_models(&tools->soft_placer);
  tools->grid = tools->scene_scale.size / 2;
  for (int type = 0; type < SCENE_SHAPE_TYPES; type++) {
    free_scene_body(&tools->placer.models[type]);
    tools->placer.models[type] = default_body_for_scale(type, tools->scene_scale);
  }
}

const char *const mesh_endings[] = {".obj", ".stl", ".ply", ".gltf", ".glb", NULL};
const char *const picture_endings[] = {".png", NULL};

void place_mesh_file(Sandbox *sandbox, const char *path) {
  Tools *tools = &sandbox->editor->tools;
  bool hollow = tools->tool == TOOL_PLACE && tools->placer.shape == TP_MESH;
  const char *ending = strrchr(path, '.');
  bool is_picture = ending && find_word(picture_endings, ending) >= 0;
  tp_shape_type type = is_picture ? SCENE_HEIGHTFIELD : hollow ? TP_MESH : TP_HULL;
  Diagnostics diagnostics = {0};
  GeometryAsset *asset = load_asset(path, type, (SourceLocation){.file = path}, &diagnostics);
  show_problems(sandbox, is_picture ? "The picture" : "The mesh file", diagnostics);
  if (!asset) return;
  SceneBody body = default_body_for_scale(type, tools->scene_scale);
  release_asset(body.shape.asset);
  body.shape.asset = asset;
  // A mesh file does not state its units, so a mesh that is far from the scene's size is scaled to
  // suit it.
  if (!is_picture) {
    float ratio = bounding_radius(&body.def.shape) / bounding_radius(&asset->shape);
    body.shape.scale = glms_vec3_broadcast(ratio > 5 || ratio < 0.2f ? round_size(ratio) : 1);
  }
  tp_status status = refresh_scene_body(&body);
  report_edit(sandbox, status);
  if (status != TP_OK) {
    free_scene_body(&body);
    return;
  }
  free_scene_body(&tools->placer.models[type]);
  tools->placer.models[type] = body;
  choose_shape(sandbox, type);
}

void browse_for_mesh(Sandbox *sandbox) {
  BrowserOptions mesh = {"Choose a mesh file", "Use", mesh_endings, false, place_mesh_file};
  BrowserOptions picture = {"Choose a grey picture", "Use", picture_endings, false,
                            place_mesh_file};
  const Tools *tools = &sandbox->editor->tools;
  open_browser(sandbox, tools->placer.shape == SCENE_HEIGHTFIELD ? picture : mesh, "");
}
