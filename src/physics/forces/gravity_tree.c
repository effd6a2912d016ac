// Summing the pulls of N masses on each other in a time of about N log N.
//
// The masses are sorted into a tree by halving them again and again. From far enough away, all
// those of a node pull as one mass M at their centre, with a correction for their shape. At an
// offset d from there, with the quadrupole Q = sum of m (3 x x^T - |x|^2) / M:
//
//   potential = -M (1 / d + d.Q d / 2 d^5)
//   field     = -M (d / d^3 - Q d / d^5 + 5 (d.Q d) d / 2 d^7)
//
// What this leaves out of the field is at most about M s^3 / d^5, where s is the node's size. A
// node is opened unless that is a small part of the whole field, which a rough first pass has
// found. So a mass on which the pulls nearly cancel is treated with more care.
//
// Barnes and Hut, "A hierarchical O(N log N) force-calculation algorithm", 1986. The rule for
// opening follows Springel, Yoshida and White, "GADGET", 2001.
#include "physics/forces/gravity_tree.h"
#include "physics/base/simd.h"

// The masses of a leaf walk the tree together. More would share the cost of the walk better, but
// would open more nodes that only some of them need.
enum { LEAF_SIZE = 16 };
enum { GRAIN = 4 }; // leaves: a smaller task costs more to hand to a worker than to do

// The bound on one node's error, as a fraction of the field. The true errors are far below their
// bounds and have all directions, so together they stay under 1% for every mass.
#define NODE_TOLERANCE 2e-3f
// A node is always opened from nearer than this many times its reach, where the series is poor.
#define MIN_DISTANCE 1.25f

// ---- Building the tree

static const PointMass *mass_at(const GravityTree *tree, int place) {
  return &tree->masses.items[tree->order.items[place]];
}

// Reorders the places from `low` to `high` so that none before `middle` is further along the axis
// than any from there on. This is Hoare's quickselect.
static void split_at(GravityTree *tree, int low, int high, int middle, int axis) {
  int *order = tree->order.items;
  while (low < high) {
    float pivot = mass_at(tree, middle)->position.raw[axis];
    int i = low, k = high;
    while (i <= k) {
      while (mass_at(tree, i)->position.raw[axis] < pivot) i++;
      while (mass_at(tree, k)->position.raw[axis] > pivot) k--;
      if (i > k) break;
      int swapped = order[i];
      order[i++] = order[k];
      order[k--] = swapped;
    }
    if (k < middle) low = i;
    if (middle < i) high = k;
  }
}

// Fills in the node from its masses, and returns the size of the box around them.
static vec3s measure_node(const GravityTree *tree, GravityNode *node) {
  vec3s origin = mass_at(tree, node->first)->position, lower = origin, upper = origin, mean = ZERO;
  for (int i = node->first; i < node->first + node->count; i++) {
    const PointMass *point = mass_at(tree, i);
    node->mass += point->mass;
    mean = add_scaled(mean, sub(point->position, origin), point->mass);
    node->radius = glm_max(node->radius, point->radius);
    lower = glms_vec3_minv(lower, point->position);
    upper = glms_vec3_maxv(upper, point->position);
  }
  node->center = add_scaled(origin, mean, 1 / node->mass);
  SymMat3 q = {0};
  for (int i = node->first; i < node->first + node->count; i++) {
    vec3s d = sub(mass_at(tree, i)->position, node->center);
    float m = mass_at(tree, i)->mass / node->mass, squared = length_squared(d);
    q = (SymMat3){q.xx + m * (3 * d.x * d.x - squared),
                  q.yy + m * (3 * d.y * d.y - squared),
                  q.zz + m * (3 * d.z * d.z - squared),
                  q.xy + m * 3 * d.x * d.y,
                  q.xz + m * 3 * d.x * d.z,
                  q.yz + m * 3 * d.y * d.z};
    node->reach = glm_max(node->reach, squared);
  }
  node->quadrupole = q;
  node->reach = sqrtf(node->reach);
  return sub(upper, lower);
}

static void build_node(GravityTree *tree, int first, int count) {
  int index = tree->nodes.count++;
  GravityNode *node = &tree->nodes.items[index];
  *node = (GravityNode){.first = first, .count = count};
  vec3s size = measure_node(tree, node);
  if (count <= LEAF_SIZE) {
    tree->leaves.items[tree->leaves.count++] = index;
  } else {
    int axis = size.z > glm_max(size.x, size.y) ? 2 : size.y > size.x;
    int half = (count + LEAF_SIZE) / (2 * LEAF_SIZE) * LEAF_SIZE; // so that the leaves are full
    split_at(tree, first, first + count - 1, first + half, axis);
    build_node(tree, first, half);
    build_node(tree, first + half, count - half);
  }
  node->skip = tree->nodes.count;
}

// ---- Walking it

// Some of the masses of a leaf, one in each SIMD lane, with their sums so far.
typedef struct Targets {
  Float x, y, z, radius;
  Float field_x, field_y, field_z, potential;
  Mask place;
} Targets;

// The masses of one leaf. If it is not full, the last one is repeated.
typedef struct Group {
  Targets parts[LEAF_SIZE / LANES];
} Group;

// These are field_per_metre() and unit_potential(), in each lane.
static void add_mass(Group *group, const PointMass *source, int place) {
  for (Targets *to = group->parts; to < group->parts + LEAF_SIZE / LANES; to++) {
    Float x = source->position.x - to->x, y = source->position.y - to->y;
    Float z = source->position.z - to->z, squared = x * x + y * y + z * z;
    Float r = simd_max(simd_sqrt(squared), simd_max(simd_splat(source->radius), to->radius));
    Float pull = simd_zero_unless(to->place != place, source->mass / (r * r * r));
    to->field_x += pull * x;
    to->field_y += pull * y;
    to->field_z += pull * z;
    to->potential += pull * (squared - 3 * r * r) * 0.5f;
  }
}

static void add_node(Group *group, const GravityNode *node) {
  SymMat3 q = node->quadrupole;
  for (Targets *to = group->parts; to < group->parts + LEAF_SIZE / LANES; to++) {
    Float x = node->center.x - to->x, y = node->center.y - to->y, z = node->center.z - to->z;
    Float inverse_square = 1 / (x * x + y * y + z * z);
    Float qx = (q.xx * x + q.xy * y + q.xz * z) * inverse_square;
    Float qy = (q.xy * x + q.yy * y + q.yz * z) * inverse_square;
    Float qz = (q.xz * x + q.yz * y + q.zz * z) * inverse_square;
    Float shape = (qx * x + qy * y + qz * z) * inverse_square, radial = 1 + 2.5f * shape;
    Float depth = node->mass * simd_sqrt(inverse_square), pull = depth * inverse_square;
    to->field_x += pull * (radial * x - qx);
    to->field_y += pull * (radial * y - qy);
    to->field_z += pull * (radial * z - qz);
    to->potential -= depth * (1 + 0.5f * shape);
  }
}

static Group load_group(const GravityTree *tree, const GravityNode *leaf, tp_aabb *box) {
  Group group = {0};
  *box = (tp_aabb){leaf->center, leaf->center};
  for (int i = 0; i < LEAF_SIZE; i++) {
    int place = leaf->first + (i < leaf->count ? i : leaf->count - 1), lane = i % LANES;
    const PointMass *point = mass_at(tree, place);
    Targets *to = &group.parts[i / LANES];
    to->place[lane] = place;
    to->x[lane] = point->position.x;
    to->y[lane] = point->position.y;
    to->z[lane] = point->position.z;
    to->radius[lane] = point->radius;
    *box = aabb_union(*box, (tp_aabb){point->position, point->position});
  }
  return group;
}

static bool is_far_enough(const GravityNode *node, tp_aabb box, float radius, float tolerance) {
  vec3s nearest = glms_vec3_maxv(box.lower, glms_vec3_minv(node->center, box.upper));
  float distance = length(sub(node->center, nearest));
  if (distance <= MIN_DISTANCE * node->reach + glm_max(radius, node->radius)) return false;
  float ratio = node->reach / distance;
  return node->mass * ratio * ratio * ratio < tolerance * distance * distance;
}

// The tolerance is the error in the field that one node may cause. With 0, every node is opened.
static Group walk(const GravityTree *tree, const GravityNode *leaf, float tolerance) {
  tp_aabb box;
  Group group = load_group(tree, leaf, &box);
  for (int index = 0; index < tree->nodes.count;) {
    const GravityNode *node = &tree->nodes.items[index];
    if (tolerance > 0 && is_far_enough(node, box, leaf->radius, tolerance)) {
      add_node(&group, node);
      index = node->skip;
      continue;
    }
    for (int i = node->first; node->count <= LEAF_SIZE && i < node->first + node->count; i++)
      add_mass(&group, mass_at(tree, i), i);
    index++;
  }
  return group;
}

static vec3s field_in(const Group *group, int i) {
  const Targets *part = &group->parts[i / LANES];
  return vec(part->field_x[i % LANES], part->field_y[i % LANES], part->field_z[i % LANES]);
}

static float tolerance_for(const GravityTree *tree, const GravityNode *leaf) {
  if (tree->masses.count <= MAX_DIRECT_MASSES) return 0;
  Group rough = walk(tree, leaf, INFINITY);
  float weakest = INFINITY;
  for (int i = 0; i < leaf->count; i++) weakest = glm_min(weakest, length(field_in(&rough, i)));
  return NODE_TOLERANCE * weakest;
}

static void walk_leaves(void *argument, int first, int end, int worker) {
  (void)worker;
  GravityTree *tree = argument;
  for (int k = first; k < end; k++) {
    const GravityNode *leaf = &tree->nodes.items[tree->leaves.items[k]];
    Group group = walk(tree, leaf, tolerance_for(tree, leaf));
    for (int i = 0; i < leaf->count; i++) {
      PointMass *point = &tree->masses.items[tree->order.items[leaf->first + i]];
      point->field = field_in(&group, i);
      point->potential = group.parts[i / LANES].potential[i % LANES];
    }
  }
}

bool find_gravity(GravityTree *tree, Pool *pool) {
  int count = tree->masses.count, leaves = (count + LEAF_SIZE - 1) / LEAF_SIZE;
  if (count == 0) return true;
  if (!RESIZE(tree->order, count) || !RESERVE(tree->leaves, leaves) ||
      !RESERVE(tree->nodes, 2 * leaves))
    return false;
  for (int i = 0; i < count; i++) tree->order.items[i] = i;
  tree->nodes.count = tree->leaves.count = 0;
  build_node(tree, 0, count);
  pool_for(pool, tree->leaves.count, GRAIN, walk_leaves, tree);
  return true;
}

void gravity_tree_free(GravityTree *tree) {
  FREE_ARRAY(tree->masses);
  FREE_ARRAY(tree->order);
  FREE_ARRAY(tree->leaves);
  FREE_ARRAY(tree->nodes);
}
