// Anti-aliases an edge by blurring along it. This is used where multisampling would cost too much.
// The idea is that of Lottes' FXAA (2009). Edges are found from the edge tags in the alpha channel,
// so lines that are smooth already, such as the grid, stay sharp.
uniform sampler2D picture;

in vec2 texel;
flat in vec2 pixel_size;
out vec4 pixel;

vec4 sample_nearby(vec2 pixels) {
  return textureLod(picture, texel + pixels * pixel_size, 0.0);
}

// Pixels are shaded in blocks of 2 x 2. Each reads the mean of four tags at its outer corner, and
// the differences between those give the gradient of the tags over 4 x 4 pixels.
vec2 tag_gradient() {
  vec2 odd = vec2(ivec2(gl_FragCoord.xy) & 1);
#ifdef GL_ES
  // A browser may give a whole block one dFdx and dFdy, which would fray the edges.
  vec2 corner = odd - 0.5;
  vec2 others = vec2(sample_nearby(corner * vec2(-3.0, 1.0)).a,
                     sample_nearby(corner * vec2(1.0, -3.0)).a);
  return (sample_nearby(corner).a - others) * sign(corner);
#else
  // This takes one lookup for each pixel. A pair may begin at an even or an odd row.
  float tag = sample_nearby((odd - 0.5) * vec2(dFdx(odd.x), dFdy(odd.y))).a;
  return vec2(dFdx(tag), dFdy(tag));
#endif
}

void main() {
  vec2 gradient = tag_gradient(), along = vec2(-gradient.y, gradient.x), size = abs(along);
  bool edge = size.x + size.y > 0.01;
  // The nearer an edge is to horizontal or vertical, the longer its steps, and so the longer the
  // blur. The blur reaches at most 2.5 pixels.
  along *= edge ? min(0.6 / (min(size.x, size.y) + 1e-6), 2.5 / max(size.x, size.y)) : 0.0;

  // This is a loop because a software renderer runs both sides of an `if`, but can leave a loop
  // early.
  float taps = edge ? 4.0 : 1.0, tap = 0.0;
  vec3 sum = vec3(0.0);
  do sum += sample_nearby(along * (tap / 1.5 - 1.0)).rgb;
  while (++tap < taps);
  pixel = vec4(sum / taps, 1.0);
}
