// Shades a soft body. Each side of a sheet is lit and shadowed by its own normal, and the back is a
// little darker, so that a fold can be told from a bulge.
in vec3 offset, normal, albedo;

void main() {
#if defined(MASK_PASS)
  pixel = color;
#elif defined(SHADOW_PASS)
  clamp_shadow_depth();
#else
  vec3 n = normalize(gl_FrontFacing ? normal : -normal);
  pixel.rgb = shade(gl_FrontFacing ? albedo : 0.88 * albedo, offset, n, 0.08);
#if defined(GLASS_PASS)
  pixel.a = color.a;
#elif defined(MULTISAMPLE)
  pixel.a = 1.0;
#else
  pixel.a = edge_tag(color.a, n);
#endif
#endif
}
