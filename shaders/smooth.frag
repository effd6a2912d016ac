// Softens stair-stepped edges where multisampling would cost too much, by blurring along the edge.
// The idea is that of Lottes' FXAA (2009). Edges are found in the tags that solids leave in alpha,
// so lines that are smooth already, such as the grid, stay sharp.
uniform sampler2D picture;

out vec4 pixel;

vec4 near_here(vec2 pixels) { return textureLod(picture, (gl_FragCoord.xy + pixels) / screen, 0.0); }

void main() {
  // Each lookup is the mean of four pixels. Most of the picture has no edge, and stays as it is.
  float rising = near_here(vec2(0.5, 0.5)).a - near_here(vec2(-0.5, -0.5)).a;
  if (abs(rising) < 0.01) discard;

  float falling = near_here(vec2(0.5, -0.5)).a - near_here(vec2(-0.5, 0.5)).a;
  vec2 along = normalize(vec2(falling - rising, falling + rising));
  // The nearer an edge is to level or upright, the longer its steps.
  along *= min(0.6 / (min(abs(along.x), abs(along.y)) + 0.05), 3.0);
  pixel = 0.25 * (near_here(-along) + near_here(-0.33 * along) + near_here(0.33 * along) +
                  near_here(along));
  pixel.a = 1.0;
}
