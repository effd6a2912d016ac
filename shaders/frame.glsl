// This comes before every shader. It holds the uniforms of a whole frame (FrameUniforms in gpu.h).
//
// Shaders work with offsets from the eye, in the world's axes, so that a scene far from the origin
// keeps its precision.
layout(std140) uniform Frame {
  mat4 to_clip; // from an offset to clip space
  mat4 to_shadow; // from an offset to the shadow map's unit cube
  vec3 eye;
  float haze_distance; // m at which half of a colour is lost
  vec3 to_sun; // unit
  float shadow_texel; // m that one texel of the shadow map covers
  vec3 view_right;    // these three span the picture at a depth of 1
  float shadow_size;  // texels along a side of the shadow map
  vec3 view_up;
  float pixel_scale; // multiplies the widths of lines: 2 on a HiDPI screen
  vec3 view_forward;
  float near_distance; // m from the eye to the near plane
  vec2 screen;        // pixels
  float grid_spacing; // m between the finest lines
  float grid_fade;    // 0 to 1, as the view widens towards the next spacing
  // For an orthographic camera, the depth at which view_right and view_up give the picture's size,
  // in m. It is 0 for a perspective one.
  float orthographic_distance;
};

// The colour of the sky at the horizon, which haze also fades to.
const vec3 HORIZON = vec3(0.86, 0.89, 0.925);

bool is_orthographic() { return orthographic_distance > 0.0; }

// Returns the offset, at a depth of 1, that is seen at a place in the picture from -1 to 1.
vec3 ray_through(vec2 place) { return view_forward + place.x * view_right + place.y * view_up; }

// Returns the direction of the ray that passes through a point. It is not a unit vector.
vec3 line_of_sight(vec3 offset) {
  return is_orthographic() ? view_forward * orthographic_distance : offset;
}

// Glass is drawn 0.05% farther along the same ray, so that it is hidden by an opaque body in the
// same place, and does not flicker against it.
vec3 with_glass_bias(vec3 offset) { return offset + 0.0005 * line_of_sight(offset); }

// Returns what the depth buffer holds for a point.
float depth_of(vec3 offset) {
  vec4 clip = to_clip * vec4(offset, 1.0);
  return 0.5 + 0.5 * clip.z / clip.w;
}

// These rotate a vector by a unit quaternion, and by its inverse.
vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unrotate(vec4 q, vec3 v) { return rotate(vec4(-q.xyz, q.w), v); }

// Returns one of the corners 0 to 3 of a triangle strip that fills the square from -1 to 1.
vec2 strip_corner(int index) { return vec2(index & 1, index >> 1) * 2.0 - 1.0; }
