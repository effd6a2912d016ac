// Programs and plugins that were compiled against version 0.1.0 must keep working. These are the
// functions, enum values and struct layouts of its headers. None of them may ever change.
#include "physics/topple.h"
#include "physics/topple_plugin.h"
#include "physics/topple_stages.h"
#include "physics/topple_trace.h"
#include "support/check.h"

typedef struct Fact {
  const char *name;
  size_t now, released;
} Fact;

static void check_facts(const Fact *facts, size_t count, int line) {
  for (const Fact *fact = facts; fact < facts + count; fact++)
    if (fact->now != fact->released)
      fail_msg("line %d: %s is %zu, not %zu", line, fact->name, fact->now, fact->released);
}

#define CHECK(...)                                                                                 \
  check_facts((Fact[]){__VA_ARGS__}, sizeof((Fact[]){__VA_ARGS__}) / sizeof(Fact), __LINE__)
#define IS(name, value)                                                                            \
  { #name, name, value }
#define SIZE(bytes)                                                                                \
  { "the size", sizeof(TYPE), bytes }
#define AT(member, offset, bytes)                                                                  \
  {"the offset of " #member, offsetof(TYPE, member), offset}, {                                    \
    "the size of " #member, sizeof(__typeof__(((TYPE *)0)->member)), bytes                         \
  }

TEST(enum_values_are_those_of_the_release) {
  CHECK(IS(TP_OK, 0), IS(TP_OUT_OF_MEMORY, 1), IS(TP_NOT_FINITE, 2), IS(TP_NO_SUCH_BODY, 3),
        IS(TP_NO_SUCH_JOINT, 4), IS(TP_BAD_CHOICE, 5), IS(TP_BAD_LENGTH, 6), IS(TP_BAD_POSITION, 7),
        IS(TP_BAD_ROTATION, 8), IS(TP_BAD_MASS, 9), IS(TP_BAD_MATERIAL, 10), IS(TP_BAD_SETTING, 11),
        IS(TP_BAD_SCALE, 12), IS(TP_FLAT_HULL, 13), IS(TP_EMPTY_SHAPE, 14), IS(TP_BAD_INDEX, 15),
        IS(TP_PART_NOT_CONVEX, 16), IS(TP_MUST_BE_STATIC, 17), IS(TP_NOT_DYNAMIC, 18),
        IS(TP_NOT_KINEMATIC, 19), IS(TP_JOINED_TO_ITSELF, 20), IS(TP_ZERO_AXIS, 21),
        IS(TP_BAD_LIMITS, 22), IS(TP_MID_STEP, 23), IS(TP_NO_THREADS, 24), IS(TP_BAD_PLUGIN, 25));
  CHECK(IS(TP_SPHERE, 0), IS(TP_CAPSULE, 1), IS(TP_BOX, 2), IS(TP_CYLINDER, 3), IS(TP_HULL, 4),
        IS(TP_PLANE, 5), IS(TP_MESH, 6), IS(TP_COMPOUND, 7));
  CHECK(IS(TP_SOFT_STEP, 0), IS(TP_SEQUENTIAL_IMPULSE, 1), IS(TP_PGS, 2), IS(TP_PLUGIN_SOLVER, 3));
  CHECK(IS(TP_SEMI_IMPLICIT, 0), IS(TP_EXPLICIT, 1), IS(TP_RK4, 2), IS(TP_PLUGIN_INTEGRATOR, 3));
  CHECK(IS(TP_TREE, 0), IS(TP_SWEEP, 1), IS(TP_BRUTE, 2), IS(TP_PLUGIN_BROADPHASE, 3));
  CHECK(IS(TP_BEST_FIT, 0), IS(TP_SAT, 1), IS(TP_GJK, 2), IS(TP_PLUGIN_NARROWPHASE, 3));
  CHECK(IS(TP_DYNAMIC, 0), IS(TP_STATIC, 1), IS(TP_KINEMATIC, 2));
  CHECK(IS(TP_LOCK_X, 1), IS(TP_LOCK_Y, 2), IS(TP_LOCK_Z, 4), IS(TP_LOCK_RX, 8), IS(TP_LOCK_RY, 16),
        IS(TP_LOCK_RZ, 32));
  CHECK(IS(TP_BALL, 0), IS(TP_HINGE, 1), IS(TP_SLIDER, 2), IS(TP_CONE_TWIST, 3), IS(TP_SIX_DOF, 4),
        IS(TP_DISTANCE, 5), IS(TP_ROPE, 6), IS(TP_SPRING, 7), IS(TP_FIXED, 8));
  CHECK(IS(TP_STAGE_FORCES, 0), IS(TP_STAGE_BOUNDS, 1), IS(TP_STAGE_PAIRS, 2),
        IS(TP_STAGE_MANIFOLDS, 3), IS(TP_STAGE_ISLANDS, 4), IS(TP_STAGE_IMPULSES, 5),
        IS(TP_STAGE_POSES, 6), IS(TP_STAGES, 7));
  CHECK(IS(TP_DRAW_SHAPES, 0), IS(TP_DRAW_AABBS, 1), IS(TP_DRAW_TREE, 2), IS(TP_DRAW_PAIRS, 3),
        IS(TP_DRAW_CONTACTS, 4), IS(TP_DRAW_FORCES, 5), IS(TP_DRAW_FRICTION, 6),
        IS(TP_DRAW_VELOCITIES, 7), IS(TP_DRAW_CENTERS, 8), IS(TP_DRAW_JOINTS, 9),
        IS(TP_DRAW_ISLANDS, 10), IS(TP_DRAW_COLORS, 11), IS(TP_DRAW_SLEEP, 12),
        IS(TP_DRAW_TRIANGLES, 13), IS(TP_DRAW_CATEGORIES, 14));
  CHECK(IS(TP_KIND_INTEGRATOR, 0), IS(TP_KIND_BROADPHASE, 1), IS(TP_KIND_NARROWPHASE, 2),
        IS(TP_KIND_SOLVER, 3), IS(TP_ALGORITHM_KINDS, 4));
  CHECK(IS(TP_TRACE_MID_PHASE, 0), IS(TP_TRACE_FORMULA, 1), IS(TP_TRACE_FACE_A, 2),
        IS(TP_TRACE_FACE_B, 3), IS(TP_TRACE_EDGES, 4), IS(TP_TRACE_SIMPLEX, 5),
        IS(TP_TRACE_POLYTOPE, 6), IS(TP_TRACE_CLIP, 7), IS(TP_TRACE_MANIFOLD, 8),
        IS(TP_TRACE_KINDS, 9));
  CHECK(IS(TP_MARK_A, 0), IS(TP_MARK_B, 1), IS(TP_MARK_GUIDE, 2), IS(TP_MARK_SEARCH, 3),
        IS(TP_MARK_RESULT, 4), IS(TP_MARK_ROLES, 5));
}

TEST(struct_layouts_are_those_of_the_release) {
  if (sizeof(void *) != 8) skip(); // The release was only for 64-bit systems.
#define TYPE tp_pose
  CHECK(SIZE(32), AT(position, 0, 12), AT(rotation, 16, 16));
#undef TYPE
#define TYPE tp_aabb
  CHECK(SIZE(24), AT(lower, 0, 12), AT(upper, 12, 12));
#undef TYPE
#define TYPE tp_shape
  CHECK(SIZE(32), AT(type, 0, 4), AT(size, 4, 12), AT(radius, 16, 4), AT(length, 20, 4),
        AT(geometry, 24, 8));
#undef TYPE
#define TYPE tp_part
  CHECK(SIZE(64), AT(shape, 0, 32), AT(pose, 32, 32));
#undef TYPE
#define TYPE tp_triangles
  CHECK(SIZE(24), AT(vertices, 0, 8), AT(indices, 8, 8), AT(vertex_count, 16, 4),
        AT(triangle_count, 20, 4));
#undef TYPE
#define TYPE tp_mass
  CHECK(SIZE(52), AT(mass, 0, 4), AT(center, 4, 12), AT(inertia, 16, 36));
#undef TYPE
#define TYPE tp_manifold_point
  CHECK(SIZE(16), AT(position, 0, 12), AT(separation, 12, 4));
#undef TYPE
#define TYPE tp_manifold
  CHECK(SIZE(80), AT(normal, 0, 12), AT(point_count, 12, 4), AT(points, 16, 64));
#undef TYPE
#define TYPE tp_settings
  CHECK(SIZE(56), AT(gravity, 0, 12), AT(rate, 12, 4), AT(solver, 16, 4), AT(substeps, 20, 4),
        AT(iterations, 24, 4), AT(integrator, 28, 4), AT(broadphase, 32, 4), AT(narrowphase, 36, 4),
        AT(sleep, 40, 1), AT(ccd, 41, 1), AT(warm_start, 42, 1), AT(gyroscopic, 43, 1),
        AT(position_correction, 44, 1), AT(sleep_time, 48, 4), AT(bounce_threshold, 52, 4));
#undef TYPE
#define TYPE tp_clock
  CHECK(SIZE(40), AT(step, 0, 8), AT(max_steps, 8, 4), AT(owed, 16, 8), AT(dropped, 24, 8),
        AT(alpha, 32, 4));
#undef TYPE
#define TYPE tp_body
  CHECK(SIZE(8), AT(index, 0, 4), AT(generation, 4, 4));
#undef TYPE
#define TYPE tp_body_def
  CHECK(SIZE(192), AT(type, 0, 4), AT(shape, 8, 32), AT(damping, 40, 4), AT(angular_damping, 44, 4),
        AT(lock, 48, 4), AT(sleep_time, 52, 4), AT(can_sleep, 56, 1), AT(has_gravity, 57, 1),
        AT(gravity, 60, 12), AT(position, 72, 12), AT(rotation, 96, 16), AT(velocity, 112, 12),
        AT(angular_velocity, 124, 12), AT(mass, 136, 4), AT(density, 140, 4),
        AT(has_center_of_mass, 144, 1), AT(center_of_mass, 148, 12), AT(friction, 160, 4),
        AT(static_friction, 164, 4), AT(rolling_friction, 168, 4), AT(restitution, 172, 4),
        AT(group, 176, 4), AT(mask, 180, 4), AT(user_data, 184, 8));
#undef TYPE
#define TYPE tp_body_state
  CHECK(SIZE(112), AT(pose, 0, 32), AT(previous, 32, 32), AT(center, 64, 12), AT(velocity, 76, 12),
        AT(angular_velocity, 88, 12), AT(asleep, 100, 1), AT(island, 104, 4), AT(substeps, 108, 4));
#undef TYPE
#define TYPE tp_joint
  CHECK(SIZE(8), AT(index, 0, 4), AT(generation, 4, 4));
#undef TYPE
#define TYPE tp_range
  CHECK(SIZE(8), AT(low, 0, 4), AT(high, 4, 4));
#undef TYPE
#define TYPE tp_joint_def
  CHECK(SIZE(192), AT(type, 0, 4), AT(a, 4, 8), AT(b, 12, 8), AT(frame_a, 32, 32),
        AT(frame_b, 64, 32), AT(limits, 96, 8), AT(motor_speed, 104, 4),
        AT(motor_max_force, 108, 4), AT(swing, 112, 4), AT(axes, 116, 48), AT(length, 164, 4),
        AT(stiffness, 168, 4), AT(damping, 172, 4), AT(collide, 176, 1), AT(user_data, 184, 8));
#undef TYPE
#define TYPE tp_joint_state
  CHECK(SIZE(96), AT(frame_a, 0, 32), AT(frame_b, 32, 32), AT(position, 64, 4), AT(speed, 68, 4),
        AT(force, 72, 12), AT(torque, 84, 12));
#undef TYPE
#define TYPE tp_grab_def
  CHECK(SIZE(28), AT(body, 0, 8), AT(point, 8, 12), AT(hold_rotation, 20, 1),
        AT(max_acceleration, 24, 4));
#undef TYPE
#define TYPE tp_contact_event
  CHECK(SIZE(48), AT(began, 0, 1), AT(a, 4, 8), AT(b, 12, 8), AT(point, 20, 12), AT(normal, 32, 12),
        AT(impulse, 44, 4));
#undef TYPE
#define TYPE tp_contact
  CHECK(SIZE(156), AT(a, 0, 8), AT(b, 8, 8), AT(manifold, 16, 80), AT(normal_force, 96, 16),
        AT(friction_force, 112, 12), AT(friction_point, 124, 12), AT(friction, 136, 4),
        AT(rolling_friction, 140, 4), AT(restitution, 144, 4), AT(slipping, 148, 1),
        AT(asleep, 149, 1), AT(color, 152, 4));
#undef TYPE
#define TYPE tp_stats
  CHECK(SIZE(128), AT(steps, 0, 8), AT(time, 8, 8), AT(bodies, 16, 4), AT(awake, 20, 4),
        AT(joints, 24, 4), AT(pairs, 28, 4), AT(contacts, 32, 4), AT(islands, 36, 4),
        AT(colors, 40, 4), AT(most_substeps, 44, 4), AT(bounds_tests, 48, 8),
        AT(deepest_overlap, 56, 4), AT(step_ms, 64, 8), AT(stage_ms, 72, 56));
#undef TYPE
#define TYPE tp_totals
  CHECK(SIZE(40), AT(kinetic, 0, 8), AT(potential, 8, 8), AT(momentum, 16, 12),
        AT(angular_momentum, 28, 12));
#undef TYPE
#define TYPE tp_callbacks
  CHECK(SIZE(24), AT(context, 0, 8), AT(should_collide, 8, 8), AT(warn, 16, 8));
#undef TYPE
#define TYPE tp_ray
  CHECK(SIZE(28), AT(origin, 0, 12), AT(direction, 12, 12), AT(length, 24, 4));
#undef TYPE
#define TYPE tp_hit
  CHECK(SIZE(36), AT(body, 0, 8), AT(point, 8, 12), AT(normal, 20, 12), AT(distance, 32, 4));
#undef TYPE
#define TYPE tp_filter
  CHECK(SIZE(32), AT(mask, 0, 4), AT(ignore, 4, 8), AT(accept, 16, 8), AT(context, 24, 8));
#undef TYPE
#define TYPE tp_frustum
  CHECK(SIZE(48), AT(pose, 0, 32), AT(field_of_view, 32, 4), AT(aspect, 36, 4),
        AT(near_distance, 40, 4), AT(far_distance, 44, 4));
#undef TYPE
#define TYPE tp_drawer
  CHECK(SIZE(40), AT(categories, 0, 4), AT(context, 8, 8), AT(line, 16, 8), AT(point, 24, 8),
        AT(text, 32, 8));
#undef TYPE
#define TYPE tp_motion
  CHECK(SIZE(88), AT(step, 0, 4), AT(count, 4, 4), AT(positions, 8, 8), AT(velocities, 16, 8),
        AT(accelerate, 24, 8), AT(scratch, 32, 40), AT(bodies, 72, 8), AT(engine, 80, 8));
#undef TYPE
#define TYPE tp_pair_search
  CHECK(SIZE(48), AT(count, 0, 4), AT(boxes, 8, 8), AT(report, 16, 8), AT(tests, 24, 8),
        AT(bodies, 32, 8), AT(engine, 40, 8));
#undef TYPE
#define TYPE tp_shape_pair
  CHECK(SIZE(160), AT(a, 0, 32), AT(b, 32, 32), AT(pose_a, 64, 32), AT(pose_b, 96, 32),
        AT(margin, 128, 4), AT(body_a, 132, 8), AT(body_b, 140, 8));
#undef TYPE
#define TYPE tp_solver_body
  CHECK(SIZE(80), AT(velocity, 0, 12), AT(angular_velocity, 12, 12), AT(inverse_mass, 24, 12),
        AT(inverse_inertia, 36, 36), AT(body, 72, 8));
#undef TYPE
#define TYPE tp_row
  CHECK(SIZE(76), AT(a, 0, 4), AT(b, 4, 4), AT(linear, 8, 12), AT(angular_a, 20, 12),
        AT(angular_b, 32, 12), AT(target, 44, 4), AT(softness, 48, 4), AT(effective_mass, 52, 4),
        AT(low, 56, 4), AT(high, 60, 4), AT(normal_row, 64, 4), AT(friction, 68, 4),
        AT(impulse, 72, 4));
#undef TYPE
#define TYPE tp_system
  CHECK(SIZE(24), AT(body_count, 0, 4), AT(row_count, 4, 4), AT(bodies, 8, 8), AT(rows, 16, 8));
#undef TYPE
#define TYPE tp_plugin
  CHECK(SIZE(64), AT(version, 0, 4), AT(name, 8, 8), AT(context, 16, 8), AT(integrate, 24, 8),
        AT(find_pairs, 32, 8), AT(shapes, 40, 8), AT(collide, 48, 8), AT(solve, 56, 8));
#undef TYPE
#define TYPE tp_progress
  CHECK(SIZE(16), AT(mid_step, 0, 1), AT(latest, 4, 4), AT(next, 8, 4), AT(rounds, 12, 4));
#undef TYPE
#define TYPE tp_count
  CHECK(SIZE(16), AT(label, 0, 8), AT(value, 8, 8));
#undef TYPE
#define TYPE tp_stage_facts
  CHECK(SIZE(104), AT(name, 0, 8), AT(algorithm, 8, 8), AT(sentence, 16, 8), AT(source, 24, 8),
        AT(count_count, 32, 4), AT(counts, 40, 64));
#undef TYPE
#define TYPE tp_worker_times
  CHECK(SIZE(1792), AT(ms, 0, 1792));
#undef TYPE
#define TYPE tp_row_facts
  CHECK(SIZE(128), AT(name, 0, 24), AT(a, 24, 8), AT(b, 32, 8), AT(is_angle, 40, 1),
        AT(point, 44, 12), AT(linear_a, 56, 12), AT(angular_a, 68, 12), AT(linear_b, 80, 12),
        AT(angular_b, 92, 12), AT(error, 104, 4), AT(rate, 108, 4), AT(effective_mass, 112, 4),
        AT(impulse, 116, 4), AT(low, 120, 4), AT(high, 124, 4));
#undef TYPE
#define TYPE tp_trace_mark
  CHECK(SIZE(28), AT(from, 0, 12), AT(to, 12, 12), AT(role, 24, 4));
#undef TYPE
#define TYPE tp_trace_step
  CHECK(SIZE(40), AT(kind, 0, 4), AT(normal, 4, 12), AT(separation, 16, 4), AT(bound, 20, 4),
        AT(count, 24, 4), AT(chosen, 28, 1), AT(first_mark, 32, 4), AT(mark_count, 36, 4));
#undef TYPE
#define TYPE tp_trace
  CHECK(SIZE(124964), AT(method, 0, 4), AT(piece, 4, 4), AT(piece_count, 8, 4), AT(origin, 12, 12),
        AT(truncated, 24, 1), AT(step_count, 28, 4), AT(mark_count, 32, 4), AT(steps, 36, 10240),
        AT(marks, 10276, 114688));
}

// A function that is missing stops this test from compiling or linking.
typedef void Function(void);
#define F(name) (Function *)name
__attribute__((used)) static Function *const functions[] = {F(tp_add_body),
                                                            F(tp_add_joint),
                                                            F(tp_add_plugin),
                                                            F(tp_advance_clock),
                                                            F(tp_algorithm_kind_name),
                                                            F(tp_apply_angular_impulse),
                                                            F(tp_apply_force),
                                                            F(tp_apply_impulse),
                                                            F(tp_apply_torque),
                                                            F(tp_blend_poses),
                                                            F(tp_body_at),
                                                            F(tp_body_exists),
                                                            F(tp_body_slots),
                                                            F(tp_box),
                                                            F(tp_capsule),
                                                            F(tp_cast_ray),
                                                            F(tp_cast_ray_all),
                                                            F(tp_check_body),
                                                            F(tp_check_plugin),
                                                            F(tp_check_shape),
                                                            F(tp_collide),
                                                            F(tp_compound),
                                                            F(tp_contact_events),
                                                            F(tp_contact_rows),
                                                            F(tp_copy_world),
                                                            F(tp_create_world),
                                                            F(tp_cylinder),
                                                            F(tp_default_body),
                                                            F(tp_default_filter),
                                                            F(tp_default_grab),
                                                            F(tp_default_joint),
                                                            F(tp_default_settings),
                                                            F(tp_describe_stage),
                                                            F(tp_destroy_world),
                                                            F(tp_draw_category_name),
                                                            F(tp_draw_stage),
                                                            F(tp_draw_world),
                                                            F(tp_get_body),
                                                            F(tp_get_contacts),
                                                            F(tp_get_joint),
                                                            F(tp_get_joint_state),
                                                            F(tp_get_lanes),
                                                            F(tp_get_mass),
                                                            F(tp_get_pose),
                                                            F(tp_get_progress),
                                                            F(tp_get_settings),
                                                            F(tp_get_state),
                                                            F(tp_get_stats),
                                                            F(tp_get_totals),
                                                            F(tp_get_workers),
                                                            F(tp_grab),
                                                            F(tp_grabbed_body),
                                                            F(tp_hash),
                                                            F(tp_hull),
                                                            F(tp_integrate),
                                                            F(tp_interpolated_pose),
                                                            F(tp_joint_at),
                                                            F(tp_joint_exists),
                                                            F(tp_joint_rows),
                                                            F(tp_joint_slots),
                                                            F(tp_last_error),
                                                            F(tp_make_clock),
                                                            F(tp_mesh),
                                                            F(tp_move_grab),
                                                            F(tp_move_to),
                                                            F(tp_moved_bodies),
                                                            F(tp_overlap_aabb),
                                                            F(tp_overlap_box),
                                                            F(tp_overlap_frustum),
                                                            F(tp_overlap_point),
                                                            F(tp_overlap_shape),
                                                            F(tp_overlap_sphere),
                                                            F(tp_place_joint),
                                                            F(tp_plane),
                                                            F(tp_plugin_name),
                                                            F(tp_plugin_replaces),
                                                            F(tp_record_residuals),
                                                            F(tp_release_grab),
                                                            F(tp_release_shape),
                                                            F(tp_remove_body),
                                                            F(tp_remove_joint),
                                                            F(tp_residuals),
                                                            F(tp_retain_shape),
                                                            F(tp_retired_bodies),
                                                            F(tp_scale_shape),
                                                            F(tp_search_pairs),
                                                            F(tp_set_body),
                                                            F(tp_set_callbacks),
                                                            F(tp_set_joint),
                                                            F(tp_set_lanes),
                                                            F(tp_set_pose),
                                                            F(tp_set_settings),
                                                            F(tp_set_velocity),
                                                            F(tp_set_workers),
                                                            F(tp_shape_bounds),
                                                            F(tp_shape_contains),
                                                            F(tp_shape_mass),
                                                            F(tp_shape_parts),
                                                            F(tp_shape_ray),
                                                            F(tp_shape_sweep),
                                                            F(tp_shape_triangles),
                                                            F(tp_sleep),
                                                            F(tp_solve_rows),
                                                            F(tp_sphere),
                                                            F(tp_stage_name),
                                                            F(tp_status_text),
                                                            F(tp_step),
                                                            F(tp_step_round),
                                                            F(tp_step_stage),
                                                            F(tp_sweep_shape),
                                                            F(tp_sweep_sphere),
                                                            F(tp_time_workers),
                                                            F(tp_trace_kind_name),
                                                            F(tp_trace_kind_text),
                                                            F(tp_trace_pair),
                                                            F(tp_wake),
                                                            F(tp_world_bytes)};

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(enum_values_are_those_of_the_release),
      cmocka_unit_test(struct_layouts_are_those_of_the_release),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
