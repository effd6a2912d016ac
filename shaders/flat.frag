// Fills with the colour of the vertices. For a label, the glyph atlas gives the opacity.
uniform sampler2D picture;

in vec2 place;
in vec4 color;
out vec4 pixel;

void main() {
  pixel = color;
#ifdef ON_SCREEN
  pixel.a *= texelFetch(picture, ivec2(place), 0).r;
#endif
}
