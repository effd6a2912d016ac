// The method is greedy. Each tag tries eight directions from its arrow's tip, first close to it and
// then further out, and takes the first place that is free.
#include "render/tag_layout.h"

#include "base/lists.h"

enum { DIRECTIONS = 8, RINGS = 16 };

void reserve_rect(TagLayout *layout, ScreenRect rect) { arrput(layout->taken, rect); }

void reserve_line(TagLayout *layout, vec2s from, vec2s to) {
  arrput(layout->line_ends, from);
  arrput(layout->line_ends, to);
}

static bool rects_overlap(ScreenRect a, ScreenRect b) {
  return a.lower.x < b.upper.x && b.lower.x < a.upper.x && a.lower.y < b.upper.y &&
         b.lower.y < a.upper.y;
}

// This is the separating axis test. The axes are x, y and the line's normal.
static bool line_crosses(vec2s from, vec2s to, ScreenRect rect) {
  if (!rects_overlap(rect, (ScreenRect){glms_vec2_minv(from, to), glms_vec2_maxv(from, to)}))
    return false;
  vec2s normal = quarter_turn(glms_vec2_sub(to, from));
  vec2s half = glms_vec2_scale(glms_vec2_sub(rect.upper, rect.lower), 0.5f);
  float distance = glms_vec2_dot(normal, glms_vec2_sub(glms_vec2_add(rect.lower, half), from));
  return fabsf(distance) <= fabsf(normal.x) * half.x + fabsf(normal.y) * half.y;
}

static bool is_free(const TagLayout *layout, ScreenRect rect) {
  rect = (ScreenRect){glms_vec2_subs(rect.lower, layout->gap),
                      glms_vec2_adds(rect.upper, layout->gap)};
  for (int i = 0; i < arrlen(layout->taken); i++)
    if (rects_overlap(rect, layout->taken[i])) return false;
  for (int i = 0; i < arrlen(layout->line_ends); i += 2)
    if (line_crosses(layout->line_ends[i], layout->line_ends[i + 1], rect)) return false;
  return true;
}

bool place_tag(TagLayout *layout, vec2s tip, vec2s ahead, vec2s size, ScreenRect *place) {
  vec2s half = glms_vec2_scale(size, 0.5f);
  for (int i = 0; i < RINGS * DIRECTIONS; i++) {
    int ring = i / DIRECTIONS, turns = (i % DIRECTIONS + 1) / 2; // 0, 1, -1, 2, -2 and so on
    vec2s direction = glms_vec2_rotate(ahead, (i % 2 ? turns : -turns) * 2 * GLM_PIf / DIRECTIONS);
    // This is how far the tag's centre must go for its edge to clear the tip.
    float clear = fminf((half.x + 2 * layout->gap) / fabsf(direction.x),
                        (half.y + 2 * layout->gap) / fabsf(direction.y));
    vec2s lower = glms_vec2_sub(step_along(tip, direction, clear + ring * size.y), half);
    lower = glms_vec2_maxv(glms_vec2_minv(lower, glms_vec2_sub(layout->room.upper, size)),
                           layout->room.lower);
    *place = (ScreenRect){lower, glms_vec2_add(lower, size)};
    if (!is_free(layout, *place)) continue;
    reserve_rect(layout, *place);
    return true;
  }
  return false;
}

void free_tag_layout(TagLayout *layout) {
  arrfree(layout->taken);
  arrfree(layout->line_ends);
}
