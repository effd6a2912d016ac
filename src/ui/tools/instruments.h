// The instruments are a ruler, a protractor, a stopwatch and a spring scale. The first three only
// measure, so they belong to the window and are not saved with a scene.
#ifndef UI_TOOLS_INSTRUMENTS_H
#define UI_TOOLS_INSTRUMENTS_H

#include "ui/sandbox.h"

// A pin is a point by which an instrument is held. On a body, it moves with that body.
typedef struct Pin {
  uint32_t body; // 0 for the world
  vec3s point;   // in the body's frame
} Pin;

typedef enum Handle {
  RULER_START,
  RULER_END,
  PROTRACTOR_CORNER,
  PROTRACTOR_FIRST_ARM,
  PROTRACTOR_SECOND_ARM,
  PINS,
  RULER_MIDDLE = PINS, // This moves the whole ruler.
  SCALE_RING,          // This aims the spring scale.
  NO_HANDLE
} Handle;

// It shows simulated time, so slow motion and a pause do not change what it measures.
typedef struct Stopwatch {
  bool shown, running;
  double time;     // s: its reading
  int laps;        // so far
  double lap_time; // s: its reading at the latest lap
  double last_lap; // s: the length of that lap
  uint64_t run;    // of the simulation, in the previous frame
  double clock;    // the simulated time in that frame

  // With the gate on, the selected body starts it by crossing the ruler, and each later crossing in
  // the same direction is a lap.
  bool gate;
  uint32_t gated_body; // in the previous frame
  float side;          // m: that body's distance from the ruler's line then, with a sign
  float direction;     // the sign of its first crossing, or 0 before that
} Stopwatch;

typedef struct Instruments {
  bool ruler, protractor;
  Pin pins[PINS];
  Handle hovered; // the handle that is under the cursor or being dragged
  Stopwatch stopwatch;
} Instruments;

// ---- instruments.c

// Each puts its instrument in the middle of the view, or takes it away.
void show_ruler(Sandbox *sandbox, bool shown);
void show_protractor(Sandbox *sandbox, bool shown);
vec3s pin_position(const Sandbox *sandbox, Handle pin); // in the world
// Returns the vector between two pins. An orthographic view leaves out its depth, so that an
// instrument reads what is seen.
vec3s span_between(const Sandbox *sandbox, Handle from, Handle to);
float ruler_length(const Sandbox *sandbox);     // m
float protractor_angle(const Sandbox *sandbox); // degrees, 0 to 180
void find_hovered_handle(Sandbox *sandbox);
void drag_handle(Sandbox *sandbox, vec2s moved); // by so many pixels in this frame

// ---- stopwatch.c

void update_stopwatch(Sandbox *sandbox);
void start_or_stop(Stopwatch *stopwatch);
void take_lap(Stopwatch *stopwatch, double reading);
void reset_stopwatch(Stopwatch *stopwatch);

// ---- spring_scale.c

const SceneForce *find_spring_scale(const Sandbox *sandbox); // NULL if the scene has none
void attach_spring_scale(Sandbox *sandbox);                  // to the selected body
void set_scale_force(Sandbox *sandbox, float newtons);
bool find_scale_ring(const Sandbox *sandbox, vec2s *pixel);
void aim_spring_scale(Sandbox *sandbox); // at the cursor
void draw_spring_scale(Sandbox *sandbox);

// ---- instrument_drawing.c

void draw_instruments(Sandbox *sandbox);

#endif
