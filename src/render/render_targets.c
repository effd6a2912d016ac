#include "render/render_targets.h"

// OpenGL ES can filter a depth texture only when it compares depths, as it does for the shadow map.
static const TextureFormat color_format = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_LINEAR},
                           depth_format = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT,
                                           GL_UNSIGNED_INT, GL_NEAREST},
                           shadow_format = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT,
                                            GL_UNSIGNED_SHORT, GL_LINEAR};

// A format of NULL leaves that texture out.
static RenderTarget make_target(const TextureFormat *color, const TextureFormat *depth, int width,
                                int height) {
  RenderTarget target = {0};
  glGenFramebuffers(1, &target.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
  if (color) {
    target.color = make_texture(*color, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.color, 0);
  } else {
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
  }
  if (depth) {
    target.depth = make_texture(*depth, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.depth, 0);
  }
  return target;
}

static void free_target(RenderTarget target) {
  glDeleteFramebuffers(1, &target.framebuffer);
  glDeleteTextures(1, &target.color);
  glDeleteTextures(1, &target.depth);
}

static void make_multisampled(RenderTargets *targets) {
  const GLenum formats[] = {color_format.internal_format, depth_format.internal_format};
  static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
  glGenFramebuffers(1, &targets->multisampled);
  glBindFramebuffer(GL_FRAMEBUFFER, targets->multisampled);
  glGenRenderbuffers(2, targets->sample_buffers);
  for (int i = 0; i < 2; i++) {
    glBindRenderbuffer(GL_RENDERBUFFER, targets->sample_buffers[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, targets->samples, formats[i], targets->width,
                                     targets->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                              targets->sample_buffers[i]);
  }
}

static bool is_complete(GLuint framebuffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool resize_render_targets(RenderTargets *targets, int width, int height, int samples,
                           int shadow_size) {
  if (targets->width == width && targets->height == height && targets->samples == samples &&
      targets->shadow_size == shadow_size)
    return targets->complete;
  free_render_targets(targets);
  *targets = (RenderTargets){
      .width = width, .height = height, .samples = samples, .shadow_size = shadow_size};
  targets->scene = make_target(&color_format, &depth_format, width, height);
  targets->mask = make_target(&color_format, NULL, width, height);
  targets->shadow = make_target(NULL, &shadow_format, shadow_size, shadow_size);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  if (samples) make_multisampled(targets);
  targets->complete =
      is_complete(targets->scene.framebuffer) && is_complete(targets->mask.framebuffer) &&
      is_complete(targets->shadow.framebuffer) && (!samples || is_complete(targets->multisampled));
  return targets->complete;
}

void free_render_targets(RenderTargets *targets) {
  free_target(targets->scene);
  free_target(targets->shadow);
  free_target(targets->mask);
  glDeleteFramebuffers(1, &targets->multisampled);
  glDeleteRenderbuffers(2, targets->sample_buffers);
}
