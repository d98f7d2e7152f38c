// An OpenGL ES 3 context with no surface. Destroying it frees all that was made in it.
#pragma once

#include <EGL/egl.h>

#include "neuralengine/model/result.hpp"

namespace neuralengine::detail {

class GlContext {
 public:
  /// Makes a context current while it lives.
  class Use {
   public:
    explicit Use(const GlContext& context);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

    explicit operator bool() const { return succeeded_; }

   private:
    EGLenum api_before_ = eglQueryAPI();
    EGLDisplay display_before_ = eglGetCurrentDisplay();
    EGLSurface draw_before_ = eglGetCurrentSurface(EGL_DRAW);
    EGLSurface read_before_ = eglGetCurrentSurface(EGL_READ);
    EGLContext context_before_ = eglGetCurrentContext();
    EGLDisplay display_;
    bool succeeded_;
  };

  GlContext() = default;
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  /// On the first device that can; drivers list GPUs before software.
  Status open();

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace neuralengine::detail
