#include "context.hpp"

#include <EGL/eglext.h>

#include <array>
#include <vector>

namespace neuralengine::detail {
namespace {

std::vector<EGLDisplay> displays() {
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  if (const auto list =
          reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"))) {
    list(devices.size(), devices.data(), &count);
  }
  std::vector<EGLDisplay> found = {};
  found.reserve(devices.size());
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    found.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
  }
  if (found.empty()) found.push_back(eglGetDisplay(EGL_DEFAULT_DISPLAY));
  return found;
}

EGLContext context_on(EGLDisplay display) {
  constexpr std::array<EGLint, 5> wanted = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT,
                                            EGL_SURFACE_TYPE, 0, EGL_NONE};
  constexpr std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglChooseConfig(display, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) {
    return EGL_NO_CONTEXT;
  }
  const EGLenum api_before = eglQueryAPI();
  eglBindAPI(EGL_OPENGL_ES_API);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  eglBindAPI(api_before);
  return context;
}

}  // namespace

Status GlContext::open() {
  for (EGLDisplay display : displays()) {
    display_ = display;
    context_ = context_on(display);
    if (context_ != EGL_NO_CONTEXT) return {};
  }
  return Error{
      "EGL has no device with OpenGL ES 3: install a driver, such as Mesa, or draw on the CPU",
      ErrorCode::unsupported};
}

// The display is the whole process's, so it is not terminated.
GlContext::~GlContext() {
  if (context_ != EGL_NO_CONTEXT) eglDestroyContext(display_, context_);
}

GlContext::Use::Use(const GlContext& context)
    : display_(context.display_),
      succeeded_(eglBindAPI(EGL_OPENGL_ES_API) == EGL_TRUE &&
                 eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) ==
                     EGL_TRUE) {}

GlContext::Use::~Use() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglBindAPI(api_before_);
  if (context_before_ != EGL_NO_CONTEXT)
    eglMakeCurrent(display_before_, draw_before_, read_before_, context_before_);
}

}  // namespace neuralengine::detail
