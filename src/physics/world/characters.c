// Characters. Most of walking needs no code here. A character's feet are a conveyor that runs
// backwards (graph/contact.c), and they grip only ground that is level enough
// (contacts/material.c). The solver's friction then carries it up slopes, along with platforms, and
// against crates.
//
// This file adds what friction cannot do, as forces that last one step: jumping, steering in the
// air and climbing a step. A step is a steep contact with level ground just behind it:
//
//        |   |   : a ray down from step_height above the feet
//        \___/  _v______
//    __________|            It rises at sqrt(2 g rise), which just takes it to the top.
#include "physics/world/world.h"

#define MAX_VALUE 1000.0f              // of a speed, a height, a grip or an acceleration
#define MAX_SLOPE (85 * GLM_PIf / 180) // radians: on a wall, "along the slope" has no meaning
#define SLOPE_ROUNDING 1e-4f // of a cosine, so that a slope of exactly `max_slope` can be walked
#define WALL_COSINE 0.1f     // a surface whose normal rises less than this is a wall, not a slope

// These are fractions of the character's radius.
#define STEP_REACH 0.1f      // it begins to climb a step that is this near
#define STEP_DEPTH 0.25f     // there must be this much room on top of the step
#define STEP_CLEARANCE 0.02f // it is lifted this far above the step to test for that room
// While it climbs, it leans on the step with this fraction of its speed, so that they stay in
// contact.
#define STEP_LEAN 0.1f

// A contact of the character, as it sees it.
typedef struct Support {
  int body;            // NONE for no contact
  vec3s point, normal; // the normal points into the character
  float gap;           // m
} Support;

typedef struct Footing {
  Support ground; // the most level one that it stands on
  Support step;   // the highest that it can climb
  float rise;     // m from its feet to the top of that step
  bool on_steep_slope;
} Footing;

Character *character_of(const tp_world *world, int body) {
  if (!(world->bodies.items[body].roles & ROLE_CHARACTER)) return NULL;
  return &world->roles.characters.items[PLACE_OF(world->roles.characters, body)];
}

static float level_of_feet(const Body *body) {
  return dot(up_of(body), body->pose.position) +
         tp_shape_bounds(&body->def.shape, IDENTITY_POSE).lower.y;
}

// ---- What it stands on

typedef struct RoomSearch {
  const tp_world *world;
  int index;
  Collider placed;
  bool blocked;
} RoomSearch;

static bool is_out_of_the_way(void *context, int index) {
  RoomSearch *search = context;
  const tp_world *world = search->world;
  const Body *other = &world->bodies.items[index];
  search->blocked |= index != search->index &&
                     may_collide(&world->bodies, &world->graph.joints, search->index, index) &&
                     shapes_overlap(search->placed, (Collider){&other->def.shape, other->pose}) &&
                     user_accepts(&world->context, &world->bodies, search->index, index);
  return !search->blocked;
}

static bool has_room(const tp_world *world, int index, vec3s shift) {
  const Body *body = &world->bodies.items[index];
  tp_pose pose = {add(body->pose.position, shift), body->pose.rotation};
  RoomSearch search = {world, index, {&body->def.shape, pose}, false};
  broadphase_query(world->broad, tp_shape_bounds(&body->def.shape, pose), is_out_of_the_way,
                   &search);
  return !search.blocked;
}

// Returns the height of a step above the character's feet, or 0 if it cannot climb there. A body
// that is lighter than the character is pushed instead.
static float rise_of_step(const tp_world *world, const Character *character, Support touch) {
  const Body *body = &world->bodies.items[character->body],
             *step = &world->bodies.items[touch.body];
  float radius = body->extent.min_extent, feet = level_of_feet(body);
  if (touch.gap > STEP_REACH * radius || dot(body->walk_velocity, touch.normal) >= 0 ||
      (is_dynamic(step) && step->mass < body->mass))
    return 0;
  vec3s up = up_of(body), level = add_scaled(touch.normal, up, -dot(touch.normal, up));
  vec3s inwards = scale(direction_or(level, ZERO), -STEP_DEPTH * radius);
  // Measuring from where it last stood keeps it from climbing a high step in several small hops.
  float highest =
      glm_min(feet, character->stood_at) + character->def.step_height + STEP_CLEARANCE * radius;
  vec3s above = add_scaled(add(touch.point, inwards), up, highest - dot(up, touch.point));
  tp_hit top;
  if (highest <= feet ||
      !shape_ray(&step->def.shape, step->pose, (tp_ray){above, negate(up), highest - feet}, &top) ||
      !can_stand_on(body, top.normal))
    return 0;
  float rise = dot(up, top.point) - feet;
  return has_room(world, character->body, add_scaled(inwards, up, rise + STEP_CLEARANCE * radius))
             ? rise
             : 0;
}

static Support touch_of(const tp_world *world, int entry, const Contact *contact) {
  Support touch = {paired_body(&world->pairs, entry),
                   contact_point(world, contact, contact_center(contact)),
                   entry_side(entry) ? contact->normal : negate(contact->normal), INFINITY};
  for (int i = 0; i < contact->point_count; i++)
    touch.gap = glm_min(touch.gap, contact->points[i].separation);
  return touch;
}

// This reads the contacts of the latest step.
static Footing find_footing(const tp_world *world, const Character *character, bool with_step) {
  const Body *body = &world->bodies.items[character->body];
  const ContactSet *contacts = &world->graph.contacts;
  Footing footing = {.ground.body = NONE, .step.body = NONE};
  vec3s up = up_of(body);
  for (int entry = body->first_pair; entry != NONE; entry = next_pair_entry(&world->pairs, entry))
    for (int i = world->pairs.items[entry_index(entry)].first_contact; i != NONE;
         i = contacts->items[i].next) {
      Support touch = touch_of(world, entry, &contacts->items[i]);
      bool touches = touch.gap <= contact_slop(body->extent.min_extent);
      if (can_stand_on(body, touch.normal)) {
        if (touches && dot(touch.normal, up) > dot(footing.ground.normal, up))
          footing.ground = touch;
        continue;
      }
      footing.on_steep_slope |= touches && dot(touch.normal, up) > WALL_COSINE;
      float rise = with_step ? rise_of_step(world, character, touch) : 0;
      if (rise > footing.rise) footing.step = touch, footing.rise = rise;
    }
  return footing;
}

// ---- The forces

static vec3s velocity_at(const tp_world *world, Support touch) {
  const Body *other = &world->bodies.items[touch.body];
  return point_velocity(other, sub(touch.point, other->center));
}

static void add_force(tp_world *world, Body *body, vec3s force, vec3s arm) {
  BodyInput *input = input_of(&world->bodies, body);
  input->force = add(body->has_force ? input->force : ZERO, force);
  input->torque = add(body->has_force ? input->torque : ZERO, cross(arm, force));
  body->has_force = true;
  wake(world, index_of(&world->bodies, body));
}

// Changes the character's velocity by `change` over this step, in spite of gravity, and pushes the
// other body back. A lighter body gets only the same acceleration, or it would be shot away.
static void push_off(tp_world *world, Body *body, Support touch, vec3s change) {
  vec3s acceleration =
      sub(scale(change, world->context.settings.rate), gravity_on(&world->context, body));
  add_force(world, body, scale(acceleration, body->mass), ZERO);
  Body *other = &world->bodies.items[touch.body];
  if (is_dynamic(other))
    add_force(world, other, scale(acceleration, -glm_min(body->mass, other->mass)),
              sub(touch.point, other->center));
}

static float weight_per_mass(const tp_world *world, const Body *body) {
  return glm_max(-dot(gravity_on(&world->context, body), up_of(body)), 0);
}

// The push lasts a step, so it leaves with the speed that an instant jump would have had half a
// step later. It then reaches the same height.
static void jump(tp_world *world, Body *body, Support ground, float speed) {
  vec3s up = up_of(body);
  float wanted = speed - weight_per_mass(world, body) * world->context.dt / 2;
  float change = wanted - dot(up, sub(body->velocity, velocity_at(world, ground)));
  if (wanted > 0 && change > 0) push_off(world, body, ground, scale(up, change));
}

// It moves towards the step only as fast as its rise lets it slide over the edge.
static void climb(tp_world *world, Body *body, Support step, float rise) {
  vec3s up = up_of(body), walk = body->walk_velocity;
  float rising = sqrtf(2 * weight_per_mass(world, body) * rise), sine = dot(step.normal, up);
  float closing = -dot(walk, step.normal);
  float allowed = glm_min(1, glm_max(rising * sine, 0) / closing + STEP_LEAN);
  vec3s wanted = add_scaled(add_scaled(velocity_at(world, step), walk, allowed), up, rising);
  push_off(world, body, step, sub(wanted, body->velocity));
}

static void steer_in_air(tp_world *world, Body *body, float max_acceleration) {
  vec3s heading = direction_or(body->walk_velocity, ZERO);
  float lacking = length(body->walk_velocity) - dot(heading, body->velocity);
  float acceleration = glm_min(lacking * world->context.settings.rate, max_acceleration);
  if (acceleration > 0) add_force(world, body, scale(heading, body->mass * acceleration), ZERO);
}

static void drive(tp_world *world, Character *character) {
  Body *body = &world->bodies.items[character->body];
  vec3s up = up_of(body), walk = add_scaled(character->walk, up, -dot(character->walk, up));
  body->walk_velocity = scale(walk, character->def.speed / glm_max(length(walk), 1));
  bool walks = length_squared(body->walk_velocity) > 0;
  if (!is_dynamic(body) || !(walks || character->jump || is_awake(body))) return;
  if (walks || character->jump) wake(world, character->body);

  Footing footing = find_footing(world, character, walks);
  bool stands = footing.ground.body != NONE;
  if (stands) character->stood_at = level_of_feet(body);
  if (stands && character->jump) {
    jump(world, body, footing.ground, character->def.jump_speed);
    character->stood_at = INFINITY; // It may now land on a ledge at any height.
  } else if (footing.step.body != NONE) {
    climb(world, body, footing.step, footing.rise);
    character->stood_at = level_of_feet(body) + footing.rise;
  } else if (!stands && !footing.on_steep_slope) {
    steer_in_air(world, body, character->def.air_acceleration);
  }
}

void drive_characters(tp_world *world) {
  for (int i = 0; i < world->roles.characters.count; i++)
    drive(world, &world->roles.characters.items[i]);
}

// ---- The public calls

tp_character_def tp_default_character(void) {
  return (tp_character_def){.speed = 3,
                            .jump_speed = 4.5f,
                            .max_slope = GLM_PI_4f,
                            .step_height = 0.35f,
                            .grip = 2.5f,
                            .air_acceleration = 5};
}

static tp_status check_character(const tp_character_def *def) {
  const float values[] = {def->speed, def->jump_speed,       def->step_height,
                          def->grip,  def->air_acceleration, def->max_slope};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    if (!isfinite(values[i])) return TP_NOT_FINITE;
    if (values[i] < 0 || values[i] > MAX_VALUE) return TP_BAD_CHARACTER;
  }
  return def->max_slope <= MAX_SLOPE + SLOPE_ROUNDING ? TP_OK : TP_BAD_CHARACTER;
}

tp_status tp_set_character(tp_world *world, tp_body body_id, const tp_character_def *def) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (body && def) status = check_character(def);
  if (!body || status) return status;
  Roles *roles = &world->roles;
  int index = (int)body_id.index;
  if (!def && !character_of(world, index)) return TP_OK;
  if (!RESERVE(roles->characters, roles->characters.count + 1)) return TP_OUT_OF_MEMORY;

  tp_body_def own = definition_of(world, index);
  if (!def)
    REMOVE_RECORD(roles->characters, index);
  else if (!character_of(world, index))
    *(Character *)INSERT_RECORD(roles->characters, index) =
        (Character){.body = index, .stood_at = INFINITY};
  set_role(body, ROLE_CHARACTER, def);
  if (def) {
    character_of(world, index)->def = *def;
    body->grip = def->grip;
    body->min_ground_cosine = portable_cosf(def->max_slope) - SLOPE_ROUNDING;
  }
  redefine_body(world, index, own); // This locks or frees its rotation.
  return edit_status(world);
}

// Returns NULL, and sets the status, unless the body is a character.
static Character *character_to_read(const tp_world *world, tp_body body, const void *result,
                                    tp_status *status) {
  if (!body_to_read(world, body, result, status)) return NULL;
  Character *character = character_of(world, (int)body.index);
  if (!character) *status = TP_NOT_CHARACTER;
  return character;
}

tp_status tp_get_character(const tp_world *world, tp_body body, tp_character_def *def) {
  tp_status status;
  const Character *character = character_to_read(world, body, def, &status);
  if (character) *def = character->def;
  return status;
}

tp_status tp_steer_character(tp_world *world, tp_body body, tp_vec3 walk, bool jump) {
  tp_status status;
  if (!body_to_edit(world, body, &status)) return status;
  Character *character = character_of(world, (int)body.index);
  if (!character) return TP_NOT_CHARACTER;
  if (!is_usable(walk)) return TP_NOT_FINITE;
  character->walk = walk;
  character->jump = jump;
  return TP_OK;
}

tp_status tp_get_character_state(const tp_world *world, tp_body body, tp_character_state *state) {
  tp_status status;
  const Character *character = character_to_read(world, body, state, &status);
  if (!character) return status;
  Support ground = find_footing(world, character, false).ground;
  *state = (tp_character_state){character->walk, character->jump,
                                body_handle(&world->bodies, ground.body), ground.normal};
  return TP_OK;
}
