// Casts this pixel's ray at the sphere, which makes it exactly round at any size for the price of
// two triangles. With unit direction d, centre c and radius r:
//
//   miss = |c - (c.d) d|          the ray's distance from the centre
//   t    = c.d - sqrt(r^2 - miss^2)
in vec3 offset;
in vec2 corner;
flat in vec4 ball, turn;

void main() {
#ifdef SHADOW_PASS
  if (dot(corner, corner) > 1.0) discard; // its shadow is that of a disc through its centre
#else
  vec3 direction = normalize(offset);
  float along = dot(ball.xyz, direction);
  vec3 aside = (along * direction - ball.xyz) / ball.w;
  float inside = 1.0 - dot(aside, aside), depth = sqrt(max(inside, 0.0));
  vec3 n = aside - depth * direction, hit = ball.xyz + n * ball.w;
  vec3 local = unrotate(turn, n);
  float pale = smooth_sign(local.x * local.y * local.z), cover = smooth_sign(inside);
#if defined(MULTISAMPLE) || defined(GLASS_PASS)
  if (cover <= 0.0) discard;
#else
  if (inside < 0.0) discard;
#endif

#ifdef MASK_PASS
  pixel = color;
#else
  float rim = 1.0 - depth;
  pixel.rgb = shade(marked(color.rgb, pale) * (1.0 - 0.22 * rim * rim), hit, n, 0.3);
#if defined(GLASS_PASS)
  pixel.a = cover * mix(color.a, 0.5 + 0.5 * color.a, rim * rim);
  hit *= 1.0005; // as in place_vertex()
#elif defined(MULTISAMPLE)
  pixel.a = cover;
#else
  pixel.a = color.a;
#endif
  gl_FragDepth = 1.0 - near_distance / dot(hit, view_forward);
#endif
#endif
}
