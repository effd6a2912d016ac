// A smooth line with round ends, faint where a body is in front of it.
uniform sampler2D picture; // the depth of the solids

noperspective in vec2 place;
flat in vec4 extent;
flat in vec3 color;
out vec4 pixel;

void main() {
  float inside = extent.y - length(vec2(max(abs(place.x) - extent.x, 0.0), place.y));
  // 1 - depth is near / distance. The slack keeps a line that lies on a surface in front of it.
  float solid = 1.0 - texelFetch(picture, ivec2(gl_FragCoord.xy), 0).r;
  bool hidden = 1.0 - gl_FragCoord.z < 0.992 * solid;
  float rim = extent.w * clamp(1.6 * pixel_scale - inside, 0.0, 1.0);
  float strength = hidden ? max(extent.z, 0.3) : 1.0;
  pixel = vec4(color * (1.0 - 0.7 * rim), strength * clamp(inside + 0.5, 0.0, 1.0));
}
