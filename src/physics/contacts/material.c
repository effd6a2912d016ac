// What a contact takes from its two bodies: their materials, and the kind of surface at which they
// touch.
#include "physics/contacts/material.h"
#include "physics/contacts/part_materials.h"

static void set_trait(Contact *contact, unsigned trait, bool has_it) {
  contact->traits = (uint8_t)(has_it ? contact->traits | trait : contact->traits & ~trait);
}

// ---- Materials

static float static_friction_of(const tp_body_def *def) {
  return def->static_friction == TP_AUTO ? def->friction : def->static_friction;
}

// A body rolls on the radius from its centre to the contact. If both can roll, the smaller counts.
static float rolling_radius(const Contact *contact, const Body *a, const Body *b) {
  vec3s arm = contact->points[0].arm;
  float radius_a = fabsf(dot(add(arm, contact->offset), contact->normal));
  float radius_b = fabsf(dot(arm, contact->normal));
  return !is_dynamic(a) ? radius_b : !is_dynamic(b) ? radius_a : glm_min(radius_a, radius_b);
}

// A contact that slides faster than this has kinetic friction. It is about 0.3% of the speed at
// which a body would fall through its own size on Earth: 1 cm/s for a cube of 1 m.
static float slip_speed(const Body *a, const Body *b) {
  return 0.01f * sqrtf(2 * glm_min(a->extent.min_extent, b->extent.min_extent));
}

// A character grips the ground, and slides freely along walls and steep slopes.
static float grip_at(const Contact *contact, const Body *a, const Body *b) {
  return glm_max(can_stand_on(a, negate(contact->normal)) ? a->grip : 0,
                 can_stand_on(b, contact->normal) ? b->grip : 0);
}

static void adapt_to_roles(Contact *contact, const Body *a, const Body *b) {
  unsigned roles = a->roles | b->roles;
  if (roles & ROLE_STICKY) { // It only stops the approach, until world/surfaces.c adds a weld.
    contact->friction = contact->static_friction = 0;
    contact->rolling_resistance = contact->restitution = 0;
  } else if (roles & ROLE_CHARACTER) {
    contact->friction *= grip_at(contact, a, b);
    contact->static_friction *= grip_at(contact, a, b);
    contact->rolling_resistance = 0;
  }
}

void set_material(Contact *contact, const Body *a, const Body *b) {
  contact->friction = sqrtf(a->def.friction * b->def.friction);
  contact->static_friction = sqrtf(static_friction_of(&a->def) * static_friction_of(&b->def));
  contact->slip_speed = slip_speed(a, b);
  contact->restitution = glm_max(a->def.restitution, b->def.restitution);
  float rolling = glm_max(a->def.rolling_friction, b->def.rolling_friction);
  if (has_part_materials(a) || has_part_materials(b)) {
    tp_material mean = mean_part_material(contact, a, b);
    contact->friction = mean.friction;
    contact->static_friction = mean.static_friction;
    contact->restitution = mean.restitution;
    rolling = mean.rolling_friction;
  }
  contact->rolling_resistance = rolling > 0 ? rolling * rolling_radius(contact, a, b) : 0;
  if (a->roles | b->roles) adapt_to_roles(contact, a, b);

  set_trait(contact, CONTACT_ANISOTROPIC,
            !is_isotropic(a) || !is_isotropic(b) || a->def.lock || b->def.lock);
  set_trait(contact, CONTACT_RESISTS_ROLLING, contact->rolling_resistance > 0);
  set_trait(contact, CONTACT_SURFACE_MOVES,
            (a->roles | b->roles) & (ROLE_CONVEYOR | ROLE_CHARACTER));
  set_trait(contact, CONTACT_BOUNCES, contact->restitution > 0);
}

// ---- Surfaces

// A rim's radius of curvature grows without limit as its cap comes level, so a cap within 2.5
// degrees of the surface counts as lying on it.
#define CAP_COSINE 0.999f

// Seen along the normal, the points under a rod lie on one line, however many they are.
static bool covers_an_area(const Contact *contact, float least_width) {
  const ContactPoint *points = contact->points;
  vec3s across = cross(contact->normal, sub(points[1].arm, points[0].arm));
  for (int i = 2; i < contact->point_count; i++)
    if (fabsf(dot(across, sub(points[i].arm, points[0].arm))) > least_width * length(across))
      return true;
  return false;
}

// A round part rolls about its own core. Any other part gives MIXED_SURFACE: if it counted as flat,
// a ball that is wedged between two parts could have a contact that follows it on one side only,
// and that would spin it up.
static float rounding_of_deepest_part(const Contact *contact, const Body *body, bool is_a) {
  ContactPoint deepest = contact->points[0];
  for (int i = 1; i < contact->point_count; i++)
    if (contact->points[i].separation < deepest.separation) deepest = contact->points[i];
  int part = piece_at(body, is_a ? add(deepest.arm, contact->offset) : deepest.arm,
                      is_a ? contact->normal : negate(contact->normal), deepest.separation);
  float rounding = shape_rounding(&body->def.shape.geometry->compound.parts[part].shape);
  return rounding > 0 ? rounding : MIXED_SURFACE;
}

// A cylinder or a cone is flat at the end of its axis. A compound with round parts is taken to be
// flat where it touches over an area.
static float rounding_at(const Contact *contact, const Body *body, bool is_a) {
  if (body->rounding != MIXED_SURFACE) return body->rounding;
  if (!shape_is_convex(&body->def.shape))
    return covers_an_area(contact, body->extent.min_extent / 2)
               ? 0
               : rounding_of_deepest_part(contact, body, is_a);
  return fabsf(unrotate(body->pose.rotation, contact->normal).y) > CAP_COSINE ? 0 : ON_RIM;
}

// A manifold's points lie on the outline of the area that touches. If the pressure is even, its
// mean distance from the centre is this fraction of theirs: 1/2 for a line, 2/3 for a disc and 0.54
// for a square. The points of a compound are separate feet, which bear the load themselves.
static float twist_fraction(const Contact *contact, const Body *smaller, const Body *larger) {
  if (smaller->def.shape.type == TP_COMPOUND || larger->def.shape.type == TP_COMPOUND) return 1;
  return contact->point_count == 2 ? 0.5f : smaller->rounding == MIXED_SURFACE ? 2.0f / 3 : 0.54f;
}

// A contact stays with a curved surface as it moves over a flat one. Between two flat surfaces it
// stays with the smaller body. Between two curved ones it stays with neither.
void set_surface(Contact *contact, const Body *a, const Body *b) {
  float of_a = rounding_at(contact, a, true), of_b = rounding_at(contact, b, false);
  bool a_is_smaller = a->extent.max_extent < b->extent.max_extent;
  bool a_holds = of_a == 0 && of_b == 0 ? a_is_smaller : of_a != 0;
  const Body *holder = a_holds ? a : b, *other = a_holds ? b : a;
  contact->rounding = a_holds ? of_a : of_b;
  contact->twist_fraction = twist_fraction(contact, a_is_smaller ? a : b, a_is_smaller ? b : a);

  // Under a sphere that rolls on a static floor, the contact has nothing to follow.
  bool core_moves = contact->rounding != MIXED_SURFACE && holder->sweep_radius > 0;
  bool follows = (of_a == 0 || of_b == 0) && (core_moves || other->def.type != TP_STATIC);
  contact->holder = !follows ? HELD_BY_NEITHER : a_holds ? HELD_BY_A : HELD_BY_B;
  set_trait(contact, CONTACT_FOLLOWS_BODIES, follows);
}
