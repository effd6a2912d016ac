// An endless level surface of water. Each pixel finds where its ray meets the surface, and takes
// the depth of that point, so that it tints only what lies beyond.
uniform float level; // m above the eye

in vec3 ray;
out vec4 pixel;

const vec3 WATER = vec3(0.10, 0.45, 0.72);

void main() {
  vec3 start = vec3(0.0), direction = ray;
  if (is_orthographic()) {
    start = (ray - view_forward) * orthographic_distance;
    direction = view_forward;
  }
  if (level > start.y) { // From below, everything is seen through water.
    gl_FragDepth = 0.0;
    pixel = vec4(WATER, 0.4);
    return;
  }
  if (direction.y >= -1e-6) discard; // A level ray never meets it, whatever the rounding.
  float depth = (level - start.y) / direction.y;
  vec3 offset = start + depth * direction;
  gl_FragDepth = clamp(depth_of(with_glass_bias(offset)), 0.0, 1.0);

  // Faint ripples show where the surface is. They fade out before they become too fine to draw.
  vec2 at = (eye.xz + offset.xz) / grid_spacing;
  float haze = 1.0 - exp2(-depth * length(direction) / haze_distance), near = pow(1.0 - haze, 12.0);
  float ripple = sin(5.0 * at.y + 1.5 * sin(2.1 * at.x)) * sin(1.3 * at.x + 2.0 * sin(1.7 * at.y));
  // Water reflects more of the sky, and hides more, the more glancing the view is.
  float glancing = pow(1.0 + normalize(direction).y, 5.0);
  vec3 color = mix(WATER, HORIZON, 0.35 * glancing + 0.12 * near * (1.0 + ripple));
  pixel = vec4(mix(color, HORIZON, haze), 0.5 + 0.4 * glancing);
}
