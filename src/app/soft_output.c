// The soft bodies in the outputs of `run`. In --csv and --json each stands for its centre of mass,
// which is a point, so it has no rotation.
#include "app/headless_run.h"

#include <inttypes.h>

static const float no_rotation[4] = {0, 0, 0, 1}, no_spin[3] = {0};

static void start_row(FILE *out, const HeadlessRun *run, int index) {
  char label[BODY_LABEL_SIZE];
  fprintf(out, "%" PRIu64 ",%.15g,", run->steps, simulated_time(run));
  print_csv_text(out, soft_label(&run->scene->soft[index], index, label));
}

void print_soft_csv_rows(FILE *out, const HeadlessRun *run) {
  for (int i = 0; i < scene_soft_count(run->scene); i++) {
    tp_soft_state state;
    if (tp_get_soft_state(run->world, tp_soft_at(run->world, i), &state) != TP_OK) continue;
    start_row(out, run, i);
    print_cells(out, state.center.raw, 3);
    print_cells(out, no_rotation, 4);
    print_cells(out, state.velocity.raw, 3);
    print_cells(out, no_spin, 3);
    fputc('\n', out);
  }
}

void print_node_header(FILE *out) { fputs("step,time,body,node,mass,x,y,z,vx,vy,vz\n", out); }

void print_node_rows(FILE *out, const HeadlessRun *run) {
  for (int i = 0; i < scene_soft_count(run->scene); i++) {
    tp_soft_nodes nodes = tp_get_soft_nodes(run->world, tp_soft_at(run->world, i));
    for (int node = 0; node < nodes.count; node++) {
      start_row(out, run, i);
      fprintf(out, ",%d", node);
      print_cells(out, &nodes.masses[node], 1);
      print_cells(out, nodes.positions[node].raw, 3);
      print_cells(out, nodes.velocities[node].raw, 3);
      fputc('\n', out);
    }
  }
}

void print_json_soft(const HeadlessRun *run, int index) {
  const SceneSoft *soft = &run->scene->soft[index];
  char label[BODY_LABEL_SIZE];
  fputs("    {\"name\": ", stdout);
  print_json_text(stdout, soft_label(soft, index, label));
  printf(", \"soft\": \"%s\"", soft_names[soft->def.type]);
  tp_soft_state state;
  if (tp_get_soft_state(run->world, tp_soft_at(run->world, index), &state) != TP_OK) {
    print_json_retired();
    return;
  }
  print_json_floats("position", state.center.raw, 3);
  print_json_floats("quaternion", no_rotation, 4);
  print_json_floats("velocity", state.velocity.raw, 3);
  print_json_floats("angular_velocity", no_spin, 3);
  print_json_floats("lower", state.bounds.lower.raw, 3);
  print_json_floats("upper", state.bounds.upper.raw, 3);
  print_json_number(", \"strain\": ", state.max_strain);
  printf(", \"nodes\": %d, \"torn\": %d, \"asleep\": %s}", soft_node_count(soft), state.torn,
         state.asleep ? "true" : "false");
}

void print_soft_summary(const HeadlessRun *run) {
  int bodies = 0, awake = 0, nodes = 0;
  for (int i = 0; i < tp_soft_slots(run->world); i++) {
    tp_soft soft = tp_soft_at(run->world, i);
    if (!soft.generation) continue;
    bodies++;
    awake += !tp_soft_is_asleep(run->world, soft);
    nodes += tp_get_soft_nodes(run->world, soft).count;
  }
  if (bodies) printf("  soft     %d (%d awake), with %d nodes\n", bodies, awake, nodes);
}
