// An endless level surface of water. Each pixel finds where its ray meets the surface, and takes
// the depth of that point, so that it tints only what lies beyond.
uniform float level; // m above the eye

in vec2 place;
out vec4 pixel;

const vec3 WATER = vec3(0.10, 0.45, 0.72);

void main() {
  vec3 ray = view_forward + place.x * view_right + place.y * view_up;
  if (level > 0.0) { // From below, everything is seen through water.
    gl_FragDepth = 0.0;
    pixel = vec4(WATER, 0.4);
    return;
  }
  if (ray.y >= 0.0) discard;
  float depth = level / ray.y;
  gl_FragDepth = clamp(1.0 - near_distance / (depth * GLASS_DEPTH_BIAS), 0.0, 1.0);

  // Faint ripples show where the surface is. They fade out before they become too fine to draw.
  vec2 at = (eye.xz + depth * ray.xz) / grid_spacing;
  float haze = 1.0 - exp2(-depth * length(ray) / haze_distance), near = pow(1.0 - haze, 12.0);
  float ripple = sin(5.0 * at.y + 1.5 * sin(2.1 * at.x)) * sin(1.3 * at.x + 2.0 * sin(1.7 * at.y));
  // Water reflects more of the sky, and hides more, the more glancing the view is.
  float glancing = pow(1.0 + normalize(ray).y, 5.0);
  vec3 color = mix(WATER, HORIZON, 0.35 * glancing + 0.12 * near * (1.0 + ripple));
  pixel = vec4(mix(color, HORIZON, haze), 0.5 + 0.4 * glancing);
}
