// An entry of `view.graphs`, which asks for one plot:
//
//   QUANTITY [against QUANTITY] [= FORMULA]        such as "vx against x" or "y = h - 4.905 * t^2"
#ifndef SCENE_MEASURE_GRAPH_REQUEST_H
#define SCENE_MEASURE_GRAPH_REQUEST_H

#include "scene/keys/lookup.h"
#include "scene/measure/expectation.h"

enum { MAX_GRAPHS = 6 };         // so many fill the window
enum { MAX_FORMULA_SIZE = 200 }; // bytes, with the final zero

typedef struct PlottedQuantity {
  int quantity; // in quantities[], or -1 for time
  unsigned of;  // OF_BODY, OF_JOINT or OF_WORLD
} PlottedQuantity;

typedef struct GraphRequest {
  PlottedQuantity y, x;
  char formula[MAX_FORMULA_SIZE]; // empty if there is none
} GraphRequest;

// Both return NULL, or a message for free() that says what is wrong.
char *parse_graph_request(const char *text, GraphRequest *request);
// A formula may name the time `t`, the quantity along x, and what an expectation may name.
char *evaluate_graph_formula(const SceneIndex *index, const char *formula, int x_quantity,
                             double time, double x, double *value);

#endif
