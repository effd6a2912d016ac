// The shadow map needs only the depth of a pixel.
void main() { clamp_shadow_depth(); }
