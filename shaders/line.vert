// Draws a line of a fixed width in pixels, as a screen-space rectangle around the projected
// segment. A point is a line of no length.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 packed_color;
layout(location = 3) in float width;
layout(location = 4) in float on_top;

out vec2 place; // pixels along the line from its middle, and across it
flat out vec3 extent;         // half the length, half the width, on top
flat out vec3 color;

void main() {
  vec4 a = to_clip * vec4(from - eye, 1.0), b = to_clip * vec4(to - eye, 1.0);
  // Clip the segment just in front of the near plane, before dividing by w.
  float nearest = 1.01 * near_distance;
  if (a.w < nearest && b.w >= nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
  if (b.w < nearest && a.w >= nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));

  vec2 span = (b.xy / b.w - a.xy / a.w) * screen / 2.0;
  float pixels = length(span), radius = width * pixel_scale / 2.0;
#ifdef HALO
  radius += 0.8 * pixel_scale;
  if (on_top == 0.0) a.w = b.w = -1.0; // no halo: put it behind the eye, to be clipped
#endif
  vec2 along = pixels > 1e-4 ? span / pixels : vec2(1.0, 0.0), corner = strip_corner(gl_VertexID);
  vec2 margin = corner * (radius + 1.0); // one more pixel, for the anti-aliased edge
  vec4 end = corner.x < 0.0 ? a : b;
  vec2 shift = margin.x * along + margin.y * vec2(-along.y, along.x);
  // A w of 1 makes `place` interpolate linearly on the screen. A w of -1 clips the line away.
  float w = min(a.w, b.w) > near_distance ? 1.0 : -1.0;
  gl_Position = vec4(end.xyz / end.w + vec3(2.0 * shift / screen, 0.0), w);

  place = margin + vec2(corner.x * pixels / 2.0, 0.0);
  extent = vec3(pixels / 2.0, radius, on_top > 0.0);
  color = packed_color.bgr;
}
