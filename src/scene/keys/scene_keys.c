// The keys of a scene, and of its world, camera, view, lesson and expectations.
#include "scene/keys/table.h"

// clang-format off
const char *const panel_names[] = {
  "scene", "scenes", "lesson", "inspector", "world", "algorithms", "overlays", "inspection",
  "picking", "timing", "compare", "stages", "rewind", "plots", "timing-lab", "forces", "lab", NULL};
const char *const overlay_names[] = {
  "shapes", "aabbs", "tree", "pairs", "contacts", "forces", "friction", "velocities", "centers",
  "joints", "islands", "colors", "sleep", "triangles", "trails", "names", "ray", "strain", "free-body",
  "components", "xyz-components", "points-of-action", "acceleration", "spin", "faces", "strobe", NULL};
const char *const plot_names[] = {
  "energy", "momentum", "angular-momentum", "overlap", "position", "height", "velocity", "speed",
  "angular-velocity", "contact-force", "residual", NULL};
const char *const loop_names[] = {"threaded", "coupled", NULL};
const char *const smoothing_names[] = {"interpolate", "extrapolate", "none", NULL};
const char *const measure_names[] = {
  "last", "max", "min", "mean", "change", "ratio", "rate", "period", NULL};

#define OWNER tp_settings
static const Field world_rows[] = {
  {KEY("gravity", VECTOR, gravity), .unit = "m/s²", WITHIN(MAX_SPEED),
   .help = "The acceleration of free fall."},
  {KEY("rate", NUMBER, rate), .unit = "Hz", RANGE(1, 10000), .help = "Steps per second."},
  {KEY("solver", CHOICE, solver),
   .words = WORDS("soft-step", "sequential-impulse", "pgs", "plugin"),
   .help = "How contacts and joints become impulses."},
  {KEY("substeps", INTEGER, substeps), RANGE(1, TP_MAX_SUBSTEPS), .flags = FIELD_AUTO,
   .help = "Sub-steps in each step of the soft-step solver. On auto, each island chooses its own."},
  {KEY("iterations", INTEGER, iterations), RANGE(1, 10000),
   .help = "Iterations in each step of the sequential-impulse and PGS solvers."},
  {KEY("integrator", CHOICE, integrator),
   .words = WORDS("semi-implicit", "explicit", "rk4", "plugin"),
   .help = "How the sequential-impulse and PGS solvers integrate forces and springs."},
  {KEY("broadphase", CHOICE, broadphase), .words = WORDS("tree", "sweep", "brute", "plugin"),
   .help = "How pairs of bodies that may touch are found."},
  {KEY("narrowphase", CHOICE, narrowphase), .words = WORDS("auto", "sat", "gjk", "plugin"),
   .help = "How contact points are found. A pair that the choice cannot handle uses auto."},
  {KEY("sleep", BOOL, sleep), .help = "Islands at rest stop being simulated."},
  {KEY("ccd", BOOL, ccd), .help = "Continuous collision: fast bodies do not pass through others."},
  {KEY("warm_start", BOOL, warm_start), .help = "The solver starts from the last step's impulses."},
  {KEY("gyroscopic", BOOL, gyroscopic), .help = "Spinning bodies precess and tumble."},
  {KEY("position_correction", BOOL, position_correction),
   .help = "Overlaps are pushed apart, and stretched joints pulled together."},
  {KEY("sleep_time", NUMBER, sleep_time), .unit = "s", RANGE(0, 1e6),
   .help = "Time at rest before an island sleeps."},
  {KEY("bounce_threshold", NUMBER, bounce_threshold), .unit = "m/s", RANGE(0, MAX_SPEED),
   .help = "Slower impacts do not bounce."},
};
const FieldTable world_fields = TABLE("`world`", world_rows);
#undef OWNER

#define OWNER SceneCamera
static const Field camera_rows[] = {
  {KEY("position", VECTOR, position), COORDINATE, .flags = FIELD_REQUIRED, .help = "Where the camera is."},
  {KEY("target", VECTOR, target), COORDINATE, .help = "The point that it looks at and orbits."},
  {KEY("orthographic", BOOL, orthographic),
   .help = "Things do not shrink with distance, so lengths and angles can be read off."},
};
static const FieldTable camera_fields = TABLE("`camera`", camera_rows);
#undef OWNER

#define OWNER SceneView
static const Field view_rows[] = {
  {KEY("panels", WORDS, panels), .words = panel_names, .help = "Panels to open."},
  {KEY("overlays", WORDS, overlays), .words = overlay_names, .help = "Overlays to show."},
  {KEY("plots", WORDS, plots), .words = plot_names, .help = "Plots to draw."},
  {KEY("graphs", TEXTS, graphs),
   .help = "More plots, such as 'vx against x' or 'y = h - 4.905 * t^2'."},
  {KEY("select", TEXT, select), .help = "The name of the body to select."},
  {KEY("pair", TEXT, pair), .help = "A second body, to inspect the selected one against."},
  {KEY("follow", TEXT, follow), .help = "The name of a body that the camera moves with."},
  {KEY("strobe", NUMBER, strobe), .unit = "s", RANGE(0.001, 100), .flags = FIELD_AUTO,
   .help = "The time between the flashes of the strobe overlay."},
  {KEY("compare", ASSIGNMENTS, compare),
   .help = "World settings of a second run, which is drawn translucent."},
  {KEY("paused", BOOL, paused), .flags = FIELD_AUTO, .help = "Whether time stands still."},
  {KEY("speed", NUMBER, speed), RANGE(0.001, 16), .flags = FIELD_AUTO,
   .help = "Simulated seconds per real second. Less than 1 is slow motion."},
  {KEY("load_ms", NUMBER, load_ms), .unit = "ms", RANGE(0, 10000), .flags = FIELD_AUTO,
   .help = "Busy work added to every step."},
  {KEY("loop", CHOICE, loop), .words = loop_names, .flags = FIELD_AUTO,
   .help = "Physics on its own thread, or in turn with drawing."},
  {KEY("smoothing", CHOICE, smoothing), .words = smoothing_names, .flags = FIELD_AUTO,
   .help = "How poses between steps are drawn."},
  {KEY("fps", INTEGER, fps), RANGE(0, 10000), .flags = FIELD_AUTO,
   .help = "The most frames per second; 0 for no limit."},
  {KEY("catch_up", INTEGER, catch_up), RANGE(0, 10000), .flags = FIELD_AUTO,
   .help = "The most steps that physics runs at once to catch up; 0 for no limit."},
};
static const FieldTable view_fields = TABLE("`view`", view_rows);
#undef OWNER

#define VIEW_KEYS                                                                                  \
  {KEY("camera", RECORD, camera), .table = &camera_fields,                                         \
   .other = offsetof(OWNER, camera.given), .help = "Where the view starts."},                     \
  {KEY("view", RECORD, view), .table = &view_fields, .help = "What the window opens and shows."}

#define OWNER LessonStep
static const Field step_rows[] = {
  {KEY("title", TEXT, title), .help = "A word or two, such as Predict."},
  {KEY("text", TEXT, text), .help = "What to do, or what to notice."},
  {KEY("predict", TEXT, predict),
   .help = "The label of an expectation. The student's guess is shown beside its result."},
  {KEY("set", ASSIGNMENTS, set), .help = "Overrides, as for --set. The scene restarts with them."},
  {KEY("restart", BOOL, restart), .help = "Restart the scene even though nothing is set."},
  VIEW_KEYS,
};
const FieldTable step_fields = TABLE("a step", step_rows);
#undef OWNER

#define OWNER Lesson
static const Field lesson_rows[] = {
  {KEY("source", TEXT, source), .help = "The file of Topple's source to read next."},
  {KEY("steps", RECORDS, steps), .table = &step_fields, .help = "Shown one at a time."},
};
const FieldTable lesson_fields = TABLE("`lesson`", lesson_rows);
#undef OWNER

#define OWNER Bounds
static const Field bounds_rows[] = {
  {KEY("at_least", NUMBER, at_least), WITHIN(MAX_MAGNITUDE), .help = "The lowest value that passes."},
  {KEY("at_most", NUMBER, at_most), WITHIN(MAX_MAGNITUDE), .help = "The highest value that passes."},
};
const FieldTable bounds_fields = TABLE("a bound", bounds_rows);
#undef OWNER

#define OWNER Parameter
static const Field parameter_rows[] = {
  {KEY("value", NUMBER, value), WITHIN(MAX_MAGNITUDE), .flags = FIELD_CUSTOM,
   .help = "A number, or an expression of other parameters."},
  {KEY("min", NUMBER, min), WITHIN(MAX_MAGNITUDE),
   .help = "The lowest value allowed. With `min` and `max`, the parameter gets a slider."},
  {KEY("max", NUMBER, max), WITHIN(MAX_MAGNITUDE), .help = "The highest value allowed."},
  {KEY("step", NUMBER, step), RANGE(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
   .help = "The slider moves by multiples of this."},
  {KEY("label", TEXT, label), .help = "Shown beside the slider, in place of the name."},
  {KEY("unit", TEXT, unit), .help = "Shown after the value."},
};
const FieldTable parameter_fields = TABLE("a parameter", parameter_rows);
#undef OWNER

#define SECONDS .unit = "s", RANGE(0, 86400) // A run that is longer than a day is a mistake.
#define IMPACTS RANGE(1, 1e6)

#define OWNER Impact
static const Field impact_rows[] = {
  {KEY("impact", INTEGER, number), IMPACTS, .flags = FIELD_REQUIRED | FIELD_CUSTOM,
   .help = "The time at which the body begins this touch, counted from 1."},
  {KEY("with", TEXT, with), .help = "Only touches with this body count."},
};
const FieldTable impact_fields = TABLE("an impact", impact_rows);
#undef OWNER

#define OWNER Expectation
const Field expectation_numbers[EXPECTATION_NUMBERS] = {
  [NUMBER_EXPECTED] = {KEY("the value", NUMBER, expected), WITHIN(MAX_MAGNITUDE)},
  [NUMBER_WITHIN] = {KEY("within", NUMBER, given_within), RANGE(0, MAX_MAGNITUDE), .flags = FIELD_AUTO},
  [NUMBER_FROM] = {KEY("from", NUMBER, from), SECONDS},
  [NUMBER_AT] = {KEY("at", NUMBER, at), SECONDS},
  [NUMBER_FROM_IMPACT] = {KEY("impact", INTEGER, from_impact.number), IMPACTS},
  [NUMBER_AT_IMPACT] = {KEY("impact", INTEGER, at_impact.number), IMPACTS},
  [NUMBER_TIMEOUT] = {KEY("timeout", NUMBER, timeout), SECONDS},
  [NUMBER_VALID_IF] = {KEY("valid_if", NUMBER, valid_if), WITHIN(MAX_MAGNITUDE)},
};

static const Field expectation_rows[] = {
  {KEY("label", TEXT, label), .help = "What is being tested. It is only displayed."},
  {KEY("formula", TEXT, formula), .help = "The formula behind the value. It is only displayed."},
  {KEY("body", TEXT, body), .help = "The body to measure. With no body or joint, the world."},
  {KEY("node", INTEGER, node), RANGE(0, TP_MAX_SOFT_NODES - 1), .flags = FIELD_AUTO,
   .help = "One node of a soft body, to measure in place of its centre of mass."},
  {KEY("joint", TEXT, joint), .help = "The joint to measure."},
  {KEY("measure", CHOICE, measure), .words = measure_names,
   .help = "How the samples from `from` to `at` become one number."},
  {KEY("from", MOMENT, from), SECONDS, .table = &impact_fields, .flags = FIELD_CUSTOM,
   .help = "When sampling starts: a time or an impact."},
  {KEY("at", MOMENT, at), SECONDS, .table = &impact_fields, .flags = FIELD_REQUIRED | FIELD_CUSTOM,
   .help = "When sampling ends: a time or an impact."},
  {.name = "with", .type = FIELD_TEXT, .flags = FIELD_CUSTOM,
   .help = "Only touches with this body count as impacts."},
  {KEY("timeout", NUMBER, timeout), SECONDS, .flags = FIELD_CUSTOM,
   .help = "When to stop waiting for an impact."},
  {KEY("within", NUMBER, given_within), RANGE(0, MAX_MAGNITUDE), .flags = FIELD_AUTO | FIELD_CUSTOM,
   .help = "The error allowed. On auto, it is 1% of the value, and at least 0.001."},
  {KEY("valid_if", NUMBER, valid_if), WITHIN(MAX_MAGNITUDE), .flags = FIELD_CUSTOM,
   .help = "The range in which the formula holds, as a condition such as =tan(a) > mu."},
  {KEY("otherwise", TEXT, otherwise), .help = "Shown in place of the result outside that range."},
  {KEY("set", ASSIGNMENTS, set), .help = "Overrides, as for --set, for the run that tests it."},
};
const FieldTable expectation_fields = TABLE("an expectation", expectation_rows);
#undef OWNER

#define OWNER Scene
static const Field scene_rows[] = {
  {.name = "version", .type = FIELD_ANYTHING, .help = "The version of the file format: 1."},
  {KEY("title", TEXT, title), .help = "Shown in the list of scenes."},
  {KEY("notes", TEXT, notes), .help = "Shown beside the scene."},
  {KEY("parameters", NAMED, parameters), .table = &parameter_fields, .flags = FIELD_CUSTOM,
   .help = "Named numbers, which any expression such as =h + 0.5 may use."},
  {KEY("world", RECORD, settings), .table = &world_fields, .help = "Gravity and algorithms."},
  VIEW_KEYS,
  {KEY("bodies", RECORDS, bodies), .table = &body_fields, .help = "The rigid bodies."},
  {KEY("soft", RECORDS, soft), .table = &soft_fields, .help = "Cables, cloth, solids and balloons."},
  {KEY("joints", RECORDS, joints), .table = &joint_fields, .help = "The joints between bodies."},
  {KEY("forces", RECORDS, forces.items), .table = &force_fields,
   .help = "Attraction, air, water and pushes."},
  {KEY("controls", RECORDS, controls.items), .table = &control_fields,
   .help = "What the keys of the keyboard drive."},
  {KEY("expect", RECORDS, expectations), .table = &expectation_fields,
   .help = "What should happen, for `topple check` to test."},
  {KEY("locked", TEXTS, locked),
   .help = "Keys, as for --set, that a file may not change if it is marked against this one."},
  {KEY("lesson", RECORD, lesson), .table = &lesson_fields, .help = "Steps that guide a student."},
  {.name = "templates", .type = FIELD_ANYTHING, .help = "A place for YAML anchors; not read."},
  {.name = "$schema", .type = FIELD_ANYTHING, .help = "For editors of JSON; not read."},
};
const FieldTable scene_fields = TABLE("a scene", scene_rows);
// clang-format on
