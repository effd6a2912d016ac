// The instance builder decides how each body and joint of a frame looks, and adds its instances.
// It makes no OpenGL calls.
#ifndef RENDER_INSTANCE_BUILDER_H
#define RENDER_INSTANCE_BUILDER_H

#include "render/extents.h"
#include "render/instances.h"
#include "render/renderer.h"

#define X_RAY_OPACITY 0.22f       // low enough to show contacts through several bodies
#define SELECTED_MASK 0xffff0000u // the channels that shaders/outline.frag reads
#define HOVERED_MASK 0xff00ff00u

// A zeroed builder is ready for use. Both members are stb_ds arrays that describe the latest frame.
typedef struct InstanceBuilder {
  int *static_slots;
  tp_body *see_through; // the walls that are drawn as glass
} InstanceBuilder;

void build_instances(InstanceBuilder *builder, Instances *instances, const FrameInput *picture);
bool is_see_through(const InstanceBuilder *builder, tp_body body);
void free_instance_builder(InstanceBuilder *builder);

void add_joint_instances(Instances *instances, const FrameInput *picture);
void add_force_instances(Instances *instances, const FrameInput *picture);

#endif
