// Shades an anti-aliased line with round ends, faint where a body hides it. Lines that stay on top
// are first drawn a little wider and dark, as a halo, so that they show on a body of their own
// colour.
uniform sampler2D picture; // the depth texture of the mesh pass

in vec2 place;
flat in vec3 extent;
flat in vec3 color;
out vec4 pixel;

void main() {
  float inside = extent.y - length(vec2(max(abs(place.x) - extent.x, 0.0), place.y));
  float cover = clamp(inside + 0.5, 0.0, 1.0);
#ifdef HALO
  pixel = vec4(0.2 * color, 0.7 * cover);
#else
  // 1 - depth is near / distance. A bias of 0.8% keeps a line that lies on a surface visible.
  float solid = 1.0 - texelFetch(picture, ivec2(gl_FragCoord.xy), 0).r;
  bool hidden = 1.0 - gl_FragCoord.z < 0.992 * solid;
  // An orthographic depth is linear, and the same bias is this much of its range.
  if (is_orthographic()) hidden = 1.0 - gl_FragCoord.z < solid - 0.00025;
  pixel = vec4(color, hidden ? max(extent.z, 0.3) * cover : cover);
#endif
}
