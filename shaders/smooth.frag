// Softens stair-stepped edges where multisampling would cost too much, by blurring along the edge.
// The idea is that of Lottes' FXAA (2009). Edges are found in the tags that solids leave in alpha,
// so lines that are smooth already, such as the grid, stay sharp.
uniform sampler2D picture;

out vec4 pixel;

vec4 near_here(vec2 pixels) { return textureLod(picture, (gl_FragCoord.xy + pixels) / screen, 0.0); }

void main() {
  // Pixels are shaded two by two. Each looks outwards at the mean of four, so that with one lookup
  // apiece their differences give the slope of the tags over a block of sixteen.
  vec2 odd = vec2(ivec2(gl_FragCoord.xy) & 1); // a pair may begin at an even or an odd row
  float tag = near_here((odd - 0.5) * vec2(dFdx(odd.x), dFdy(odd.y))).a;
  vec2 along = vec2(-dFdy(tag), dFdx(tag)), size = abs(along);
  bool edge = size.x + size.y > 0.01;
  // The nearer an edge is to level or upright, the longer its steps.
  along *= edge ? min(0.6 / (min(size.x, size.y) + 1e-6), 2.5 / max(size.x, size.y)) : 0.0;

  // A software renderer runs both sides of a branch, but does leave a loop early.
  float taps = edge ? 4.0 : 1.0, tap = 0.0;
  vec3 sum = vec3(0.0);
  do sum += near_here(along * (tap / 1.5 - 1.0)).rgb;
  while (++tap < taps);
  pixel = vec4(sum / taps, 1.0);
}
