// Comes before every shader: what is the same for a whole picture (FrameBlock in gpu.h).
//
// Shaders work with offsets from the eye, in the world's axes, so that a scene far from the origin
// keeps its precision.
layout(std140) uniform Frame {
  mat4 to_clip;
  mat4 to_shadow; // to the shadow map's unit cube
  vec3 eye;
  float haze_distance; // m at which half of a colour is lost
  vec3 to_sun;
  float shadow_texel; // m
  vec3 view_right;    // these three span the picture at a depth of 1
  float shadow_size;  // texels
  vec3 view_up;
  float pixel_scale;
  vec3 view_forward;
  float near_distance;
  vec2 screen;        // pixels
  float grid_spacing; // m between the finest lines
  float grid_fade;    // 0 to 1, as the view widens towards the next spacing
};

const vec3 HORIZON = vec3(0.86, 0.89, 0.925);

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec3 unrotate(vec4 q, vec3 v) { return rotate(vec4(-q.xyz, q.w), v); }

// Corners 0 to 3 of a triangle strip that fills the square from -1 to 1.
vec2 strip_corner(int index) { return vec2(index & 1, index >> 1) * 2.0 - 1.0; }
