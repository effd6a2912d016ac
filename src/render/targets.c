#include "render/targets.h"

// A format of 0 leaves that texture out.
static Target make_target(GLenum color, GLenum depth, int width, int height) {
  Target target = {0};
  glGenFramebuffers(1, &target.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  if (color) {
    target.color = make_texture(color, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.color, 0);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  if (depth) {
    target.depth = make_texture(depth, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.depth, 0);
  }
  return target;
}

static void free_target(Target target) {
  glDeleteFramebuffers(1, &target.framebuffer);
  glDeleteTextures(1, &target.color);
  glDeleteTextures(1, &target.depth);
}

static void make_multisampled(Targets *targets) {
  static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
  static const GLenum places[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
  glGenFramebuffers(1, &targets->multisampled);
  glBindFramebuffer(GL_FRAMEBUFFER, targets->multisampled);
  glGenRenderbuffers(2, targets->sample_buffers);
  for (int i = 0; i < 2; i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, targets->sample_buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, targets->samples, formats[i], targets->width,
                                     targets->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, places[i], GL_RENDERBUFFER,
                              targets->sample_buffers[i]);
  }
}

void fit_targets(Targets *targets, int width, int height, int samples, int shadow_size) {
  if (targets->width == width && targets->height == height && targets->samples == samples &&
      targets->shadow_size == shadow_size)
    return;
  free_targets(targets);
  *targets =
      (Targets){.width = width, .height = height, .samples = samples, .shadow_size = shadow_size};
  targets->scene = make_target(GL_RGBA8, GL_DEPTH_COMPONENT24, width, height);
  targets->mask = make_target(GL_RGBA8, 0, width, height);
  targets->shadow = make_target(0, GL_DEPTH_COMPONENT16, shadow_size, shadow_size);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  if (samples) make_multisampled(targets);
}

void free_targets(Targets *targets) {
  free_target(targets->scene);
  free_target(targets->shadow);
  free_target(targets->mask);
  glDeleteFramebuffers(1, &targets->multisampled);
  glDeleteRenderbuffers(2, targets->sample_buffers);
}
