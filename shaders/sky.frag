// The sky is blue overhead. At the horizon it has the colour that distant ground fades to.
in vec3 ray;
out vec4 pixel;

void main() {
  float height = ray.y * inversesqrt(dot(ray, ray));
  vec3 far_colour = height > 0.0 ? vec3(0.40, 0.60, 0.88) : vec3(0.66, 0.71, 0.79);
  pixel = vec4(mix(HORIZON, far_colour, abs(height) / (abs(height) + 0.35)), 1.0);
  // Parallel rays all see the same part of the sky. A pale one suits a slide.
  if (is_orthographic()) pixel = vec4(0.94, 0.96, 0.985, 1.0);
}
