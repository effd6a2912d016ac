// Casts this pixel's ray at the sphere, which makes it exactly round at any size with only
// two triangles. With unit direction d, centre c and radius r:
//
//   miss = |c - (c.d) d|          the ray's distance from the centre
//   t    = c.d - sqrt(r^2 - miss^2)
in vec3 offset;
in vec2 corner;
flat in vec4 sphere, sphere_rotation;

void main() {
#ifdef SHADOW_PASS
  if (dot(corner, corner) > 1.0) discard; // its shadow is that of a disc through its centre
  clamp_shadow_depth();
#else
  vec3 direction = normalize(line_of_sight(offset)), from_center = offset - sphere.xyz;
  vec3 lateral = (from_center - dot(from_center, direction) * direction) / sphere.w;
  float inside = 1.0 - dot(lateral, lateral), depth = sqrt(max(inside, 0.0));
  vec3 n = lateral - depth * direction, hit = sphere.xyz + n * sphere.w;
  vec3 local = unrotate(sphere_rotation, n);
  float pale = smooth_sign(local.x * local.y * local.z), cover = smooth_sign(inside);
#if defined(MULTISAMPLE) || defined(GLASS_PASS)
  if (cover <= 0.0) discard;
#else
  if (inside < 0.0) discard;
#endif

#ifdef MASK_PASS
  pixel = color;
#else
  // The rim is darkened, so that touching spheres can be told apart.
  float rim = 1.0 - depth;
  pixel.rgb = shade(marked(color.rgb, pale) * (1.0 - 0.22 * rim * rim), hit, n, 0.3);
#if defined(GLASS_PASS)
  pixel.a = cover * mix(color.a, 0.5 + 0.5 * color.a, rim * rim);
  hit = with_glass_bias(hit);
#elif defined(MULTISAMPLE)
  pixel.a = cover;
#else
  pixel.a = color.a;
#endif
#ifndef DISC
  gl_FragDepth = depth_of(hit);
#endif
#endif
#endif
}
