// One step of the soft bodies: finite elements, integrated explicitly in many small sub-steps.
//
//   drift h/2, [ forces, kick, contacts and pins, drift h ] ... with h/2 for the last drift
//
// This is the position form of Verlet's method. It is exact for free fall and keeps the energy of a
// vibration. A body at rest has exactly the strains that balance its loads, whatever h is, so its
// stiffness does not depend on the rate. The price is that h must be short enough to be stable,
// which body/material.c works out. docs/soft-bodies.md compares it with the methods that iterate.
#include "physics/soft_bodies/step/island.h"

// rad: the most that the fastest vibration of bending may advance while its forces are held.
#define MAX_BENDING_PHASE 0.9f
// An island with more elements than this is shared among the workers. Smaller ones get one each.
enum { MIN_SHARED_ELEMENTS = 4096, NODE_GRAIN = 256 };

// A load passes through links only by iteration. So an island whose proxies have links makes at
// least this many passes over its constraints in a step.
enum { MIN_LINK_PASSES = 64 };

// A body is slow if no node moves by this fraction of its size in a second. It must also have lost
// nearly all the speed that it had, or a small vibration would be stopped far from equilibrium.
#define SLOW_SPEED 0.005f
#define SLOW_FRACTION_OF_PEAK 0.01f
#define STILL_SPEED 2e-5f // Below this, its motion may be only rounding error.

// ---- Sharing the work

typedef struct IslandTask {
  const SoftIsland *island;
  MemberTask *task;
  int first_run;
  float seconds;
} IslandTask;

static void run_members(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask *job = argument;
  for (int i = first; i < end; i++) job->task(job->island, job->island->members.items[i]);
}

void for_each_member(const SoftIsland *island, MemberTask *task) {
  pool_for(island->pool, island->members.count, 1, run_members,
           &(IslandTask){.island = island, .task = task});
}

static void run_elements(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask *job = argument;
  for (int i = first; i < end; i++) {
    const ElementRun *run = &job->island->runs.items[job->first_run + i];
    job->island->world->kernels->element_forces[corner_count(run->member->soft) - 2](
        &run->member->elements, run->first, run->end);
  }
}

static void run_kick(void *argument, int first, int end, int worker) {
  (void)worker;
  const SoftIsland *island = ((const IslandTask *)argument)->island;
  island->world->kernels->kick(&island->nodes, first, end);
}

static void run_drift(void *argument, int first, int end, int worker) {
  (void)worker;
  const IslandTask *job = argument;
  job->island->world->kernels->drift(&job->island->nodes, first, end, job->seconds);
}

// ---- Setting out

enum { NODE_ARRAYS = 9 }; // those of NodeArrays, and Member.external

static NodeArrays arrays_at(Float4 *first, ptrdiff_t stride) {
  return (NodeArrays){first,
                      first + stride,
                      first + 2 * stride,
                      first + 3 * stride,
                      first + 4 * stride,
                      first + 5 * stride,
                      first + 6 * stride,
                      first + 7 * stride};
}

static bool reserve_member(Member *member) {
  int nodes = node_count(member->soft), facets = member->soft->facets.count;
  return RESIZE(member->pinned, nodes) && RESIZE(member->points, nodes) &&
         RESIZE(member->normals, nodes) && RESIZE(member->boxes, nodes) &&
         RESIZE(member->sides, nodes) && RESIZE(member->probes, nodes) &&
         RESIZE(member->facet_normals, facets) && RESERVE(member->edges, 3 * facets) &&
         RESIZE(member->prominences, 3 * facets) && RESIZE(member->latest, nodes + facets);
}

static bool list_runs(SoftIsland *island) {
  island->runs.count = 0;
  for (int color = 0; color < RUN_COLORS; color++) {
    for (int m = 0; m < island->members.count; m++) {
      const Member *member = island->members.items[m];
      for (int i = 0; i < member->soft->run_colors.count; i++) {
        int first = i * RUN_BATCHES,
            end = smaller_int(first + RUN_BATCHES, member->soft->batches.count);
        if (member->soft->run_colors.items[i] == color &&
            !PUSH(island->runs, (ElementRun){member, first, end}))
          return false;
      }
    }
    island->color_start[color + 1] = island->runs.count;
  }
  return true;
}

static int slow_substeps(const SoftIsland *island) {
  return larger_int((int)(SLOW_INTERVAL / island->h + 0.75f), 1);
}

static void load_member(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  Float4 *first = island->memory.items + member->first;
  member->nodes = arrays_at(first, island->node_count);
  member->external = first + (ptrdiff_t)(NODE_ARRAYS - 1) * island->node_count;
  for (int i = 0; i < node_count(soft); i++) {
    member->nodes.start[i] = float4_from_vec3(soft->positions.items[i]);
    member->nodes.displacement[i] = float4_from_vec3(soft->remainders.items[i]);
    member->nodes.velocity[i] =
        float4_from_vec3(sub(soft->velocities.items[i], island->frame_velocity));
  }
  memset(member->pinned.items, 0, ARRAY_BYTES(member->pinned));

  float relaxation_time = viscosity_of(soft) / soft->stretch_frequency;
  member->elements = (ElementPass){soft->batches.items, member->nodes, soft->def.poisson,
                                   relaxation_time / island->h, 0};
  island->world->kernels->load_edges(&member->elements, soft->batches.count, corner_count(soft));
  float held = MAX_BENDING_PHASE / glm_max(soft->bending_frequency, 1) / island->h;
  member->hinge_interval = (int)glm_clamp(held, 1, (float)slow_substeps(island));
  member->next_fields = 0;
  member->torn_before = soft->torn_count;
}

static bool begin_island(SoftIsland *island) {
  float h = INFINITY, mass = 0, dt = island->world->context->dt;
  island->node_count = 0;
  island->frame_velocity = ZERO;
  for (int m = 0; m < island->members.count; m++) {
    Member *member = island->members.items[m];
    const SoftBody *soft = member->soft;
    if (!reserve_member(member)) return false;
    member->first = island->node_count;
    island->node_count += (node_count(soft) + 3) / 4 * 4;
    h = glm_min(h, stable_substep(soft, dt));
    mass += soft->mass;
    vec3s excess = sub(mean_by_mass(soft, soft->velocities.items), island->frame_velocity);
    island->frame_velocity = add_scaled(island->frame_velocity, excess, soft->mass / mass);
  }
  island->node_count += 4;
  island->substeps = (int)ceilf(dt / h);
  island->h = dt / (float)island->substeps;
  island->passes = island->links.count > 0 ? (MIN_LINK_PASSES - 1) / island->substeps + 1 : 1;
  if (!RESIZE(island->memory, NODE_ARRAYS * island->node_count) || !list_runs(island)) return false;
  memset(island->memory.items, 0, ARRAY_BYTES(island->memory));
  island->nodes = arrays_at(island->memory.items, island->node_count);
  for_each_member(island, load_member);
  begin_proxies(island);
  return begin_pins(island);
}

// ---- One sub-step

static void find_pressure(const SoftIsland *island, Member *member) {
  const SoftBody *soft = member->soft;
  member->elements.pressure = 0;
  if (!holds_gas(soft)) return;
  Float4 center = (member->bounds.lower + member->bounds.upper) / 2;
  double volume =
      island->world->kernels->enclosed_volume(&member->elements, soft->batches.count, center);
  member->elements.pressure = gas_pressure(soft, (float)volume) - member->outside_pressure;
}

static void find_slow_forces(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  const SoftKernels *kernels = island->world->kernels;
  if (island->substep % member->hinge_interval != 0) return;

  if (island->substep >= member->next_fields) {
    int turns = larger_int(slow_substeps(island) / member->hinge_interval, 1);
    member->next_fields =
        smaller_int(island->substep + turns * member->hinge_interval, island->substeps);
    if (island->substep == 0 || has_changing_fields(island)) apply_fields(island, member);
    if (soft->def.break_strain > 0) tear_overstrained(soft);
  }
  if (soft->hinges.count == 0 && island->substep > 0 && !has_changing_fields(island)) return;
  memcpy(member->nodes.held, member->external, (size_t)node_count(soft) * sizeof(Float4));
  float substeps = (float)smaller_int(member->hinge_interval, island->substeps - island->substep);
  HingePass pass = {soft->hinges.items, soft->hinges.count, member->nodes, substeps,
                    (substeps - 1) * island->h / 2};
  if (pass.count > 0)
    (soft->def.type == TP_CABLE ? kernels->cable_hinges : kernels->sheet_hinges)(&pass);
}

static void prepare_elements(const SoftIsland *island, Member *member) {
  find_slow_forces(island, member);
  find_pressure(island, member);
}

static void kick(SoftIsland *island) {
  IslandTask job = {.island = island};
  for_each_member(island, prepare_elements);
  for (int color = 0; color < RUN_COLORS && island->color_start[color] < island->runs.count;
       color++) {
    job.first_run = island->color_start[color];
    pool_for(color < RUN_COLORS - 1 ? island->pool : NULL,
             island->color_start[color + 1] - job.first_run, 1, run_elements, &job);
  }
  pool_for(island->pool, island->node_count / 4, NODE_GRAIN, run_kick, &job);
  kick_proxies(island);
}

static void constrain(SoftIsland *island) {
  solve_grab(island);
  for (int i = 0; i < larger_int(island->passes, island->proxy_passes); i++) {
    if (i < island->passes) solve_batched_contacts(island, i == 0);
    solve_single_contacts(island, i == 0);
    solve_links(island);
    solve_pins(island);
  }
  add_up_impulses(island);
}

static void drift(SoftIsland *island, float seconds, float time) {
  pool_for(island->pool, island->node_count / 4, NODE_GRAIN, run_drift,
           &(IslandTask){.island = island, .seconds = seconds});
  drift_proxies(island, seconds);
  island->time = time;
  move_pins(island);
}

// ---- The results

static bool is_supported(const SoftIsland *island) {
  for (int m = 0; m < island->members.count; m++)
    if (island->members.items[m]->soft->touches.count > 0) return true;
  return island->pins.count > 0;
}

// Nothing would stop a body that drifts freely, however slowly.
static void update_rest_time(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  float size = length(sub(soft->bounds.upper, soft->bounds.lower)) / 2;
  soft->peak_speed = glm_max(soft->peak_speed, member->speed);
  float slow = glm_min(SLOW_SPEED * size, SLOW_FRACTION_OF_PEAK * soft->peak_speed);
  bool is_slow =
      member->speed <= STILL_SPEED * size || (member->speed < slow && is_supported(island));
  soft->rest_time = is_slow ? soft->rest_time + island->world->context->dt : 0;
}

// The part of each sum that a float cannot hold is kept for the next step (Kahan, 1965).
static void store_member(const SoftIsland *island, Member *member) {
  SoftBody *soft = member->soft;
  const StepContext *context = island->world->context;
  vec3s frame = scale(island->frame_velocity, context->dt);
  float squared = 0;
  remember_contacts(island, member);
  memcpy(soft->previous.items, soft->positions.items, ARRAY_BYTES(soft->positions));
  for (int i = 0; i < node_count(soft); i++) {
    vec3s before = soft->positions.items[i], moved = vec3_of(member->nodes.displacement[i]);
    vec3s after = add(before, add(moved, frame));
    squared = glm_max(squared, length_squared(add(sub(moved, soft->remainders.items[i]), frame)));
    soft->positions.items[i] = after;
    soft->remainders.items[i] = add(moved, sub(frame, sub(after, before)));
    soft->velocities.items[i] = add(vec3_of(member->nodes.velocity[i]), island->frame_velocity);
  }
  for (int i = 0; i < soft->pins.count; i++) { // A pin to the world holds to the last bit.
    const Pin *pin = &soft->pins.items[i];
    if (pin->body.generation) continue;
    soft->positions.items[pin->node] = pin->anchor;
    soft->remainders.items[pin->node] = soft->velocities.items[pin->node] = ZERO;
  }
  member->speed = sqrtf(squared) * context->settings.rate;
  soft->substeps = island->substeps;
  if (soft->torn_count > member->torn_before)
    member->out_of_memory |= !mend_after_tearing(soft);
  else
    measure_soft_motion(soft);
}

static void step_island(SoftIsland *island) {
  island->out_of_memory = !begin_island(island);
  if (island->out_of_memory) return;
  float h = island->h;
  drift(island, h / 2, h / 2);
  for (int i = 0, next_search = 0; i < island->substeps; i++) {
    island->substep = i;
    if (i == next_search || has_turned_too_far(island))
      next_search = i + find_soft_contacts(island);
    kick(island);
    constrain(island);
    if (i + 1 < island->substeps)
      drift(island, h, ((float)i + 1.5f) * h);
    else
      drift(island, h / 2, island->world->context->dt);
  }
  finish_pins(island);
  unbatch_contacts(island);
  for_each_member(island, store_member);
  for (int m = 0; m < island->members.count; m++)
    update_rest_time(island, island->members.items[m]);
  finish_proxies(island);
}

static void step_small_islands(void *argument, int first, int end, int worker) {
  (void)worker;
  SoftIsland *islands = argument;
  for (int i = first; i < end; i++)
    if (!islands[i].pool) step_island(&islands[i]);
}

void step_soft_bodies(const SoftSurroundings *world, SoftSet *softs) {
  SoftScratch *scratch = softs->scratch;
  Pool *pool = world->context->pool;
  if (!check_alloc(world->context, group_soft_islands(world, softs))) return;
  apply_soft_gravitation(world, softs);
  SoftIsland *islands = scratch->islands.items;
  for (int i = 0; i < scratch->island_count; i++) {
    islands[i].pool = islands[i].element_count > MIN_SHARED_ELEMENTS ? pool : NULL;
    if (!check_alloc(world->context, make_proxies(&islands[i], &scratch->proxy_of))) return;
  }
  pool_for(pool, scratch->island_count, 1, step_small_islands, islands);
  for (int i = 0; i < scratch->island_count; i++) {
    if (islands[i].pool) step_island(&islands[i]);
    check_alloc(world->context, !islands[i].out_of_memory);
    for (int m = 0; m < islands[i].members.count; m++) {
      check_alloc(world->context, !islands[i].members.items[m]->out_of_memory);
      islands[i].members.items[m]->out_of_memory = false;
    }
    if (!islands[i].out_of_memory) apply_mean_forces(&islands[i]);
  }
}
