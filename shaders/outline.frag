// Draws a band round a mask: red where the selection is, green where the hovered body is.
uniform sampler2D picture;

out vec4 pixel;

const vec3 SELECTED = vec3(1.0, 0.56, 0.05), HOVERED = vec3(1.0);

void main() {
  vec2 here = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rg, around = vec2(0.0);
  for (int i = 0; i < 8; i++) {
    vec2 reach = 2.4 * pixel_scale * vec2(cos(0.7854 * float(i)), sin(0.7854 * float(i)));
    around += textureLod(picture, (gl_FragCoord.xy + reach) / screen, 0.0).rg;
  }
  // Strong just outside the mask, and fading just within it.
  vec2 band = mix(min(around * 0.7, 1.0), 1.0 - around / 8.0, here);
  pixel = band.r >= band.g ? vec4(SELECTED, band.r) : vec4(HOVERED, band.g);
}
