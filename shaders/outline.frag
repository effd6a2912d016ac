// Draws a band along the edge of a mask. The mask's red channel covers the selected bodies, and its
// green channel covers the hovered body.
uniform sampler2D picture;

out vec4 pixel;

const vec3 SELECTED = vec3(1.0, 0.56, 0.05), HOVERED = vec3(1.0);

void main() {
  vec2 here = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rg, around = vec2(0.0);
  // Sum the mask at eight points, 45 degrees apart, on a circle with a radius of 2.4 pixels.
  for (int i = 0; i < 8; i++) {
    vec2 reach = 2.4 * pixel_scale * vec2(cos(0.7854 * float(i)), sin(0.7854 * float(i)));
    around += textureLod(picture, (gl_FragCoord.xy + reach) / screen, 0.0).rg;
  }
  // The band is strongest just outside the mask, and fades just inside it.
  vec2 band = mix(min(around * 0.7, 1.0), 1.0 - around / 8.0, here);
  pixel = band.r >= band.g ? vec4(SELECTED, band.r) : vec4(HOVERED, band.g);
}
