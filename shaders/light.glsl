// Sunlight and ambient light, for the vertex and the fragment shaders of the mesh pass. Light is
// summed in linear units, and a square approximates the sRGB curve.

// Linear red, green and blue. Sun and sky add up to about 1 on a face that points up.
const vec3 SUN = vec3(0.65, 0.60, 0.51);
const vec3 SKY = vec3(0.51, 0.55, 0.62);
const vec3 GROUND_LIGHT = vec3(0.43, 0.41, 0.39); // light that comes up from the ground

// Returns the colour of a surface with the normal n, which this fraction of the sunlight reaches.
vec3 lit_color(vec3 albedo, vec3 offset, vec3 n, float gloss, float sunlight) {
  float sun = max(dot(n, to_sun), 0.0) * sunlight;
  // A little light from one side makes two faces differ even when both are in shadow.
  vec3 ambient = mix(GROUND_LIGHT, SKY, 0.5 + 0.5 * n.y) * (1.0 + 0.16 * n.x);
  // Phong highlight. Squaring four times gives an exponent of 16.
  float specular = max(dot(reflect(to_sun, n), offset) * inversesqrt(dot(offset, offset) + 1e-30), 0.0);
  for (int i = 0; i < 4; i++) specular *= specular;
  return sqrt(albedo * albedo * (ambient + SUN * sun) + gloss * specular * sun);
}

// Returns where to look a point up in the shadow map. Normal offset bias: that is some texels off
// the surface, more than the filter reaches, so that the surface does not shadow itself.
vec3 place_in_shadow_map(vec3 offset, vec3 n) {
  float bias = SHADOW_TAPS == 9 ? 2.6 : 1.5;
  return (to_shadow * vec4(offset + n * (bias * shadow_texel), 1.0)).xyz;
}

// The alpha of an opaque pixel is an edge tag, which differs between bodies and between faces.
// antialias.frag blurs where it changes. The weights only need to differ from one another.
float edge_tag(float body_tag, vec3 n) { return fract(body_tag + dot(n, vec3(0.11, 0.17, 0.23))); }
