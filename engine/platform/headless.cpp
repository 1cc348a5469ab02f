#include "platform/headless.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string_view>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/spelling.h"
#include "platform/codes.h"
#include "weft/context.h"

namespace weft {
namespace {

/// A Candidate is a place where an EGL display may be had.
struct Candidate {
    EGLenum platform;
    void* device;
};

bool software_is_forced() {
    const char* setting = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    const std::string word = ascii_lower(setting ? setting : "");
    return word == "1" || word == "true" || word == "y" || word == "yes";
}

std::vector<EGLDeviceEXT> all_devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (!query || !query(static_cast<EGLint>(devices.size()), devices.data(), &count)) return {};
    devices.resize(count);
    return devices;
}

bool is_software(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query(device, EGL_EXTENSIONS);
    return extensions && std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
}

/// Lists GPUs first. The surfaceless platform is last, since a GPU's driver may claim it even if software is forced.
std::vector<Candidate> candidates() {
    std::vector<EGLDeviceEXT> devices = all_devices();
    const auto software = std::stable_partition(devices.begin(), devices.end(), std::not_fn(is_software));
    if (software_is_forced()) devices.erase(devices.begin(), software);

    std::vector<Candidate> list;
    list.reserve(devices.size() + 1);
    for (EGLDeviceEXT device : devices) list.push_back({EGL_PLATFORM_DEVICE_EXT, device});
    list.push_back({EGL_PLATFORM_SURFACELESS_MESA, nullptr});
    return list;
}

/// Some drivers give exactly the version that is asked for, so ask for the newest first.
EGLContext newest_core_context(EGLDisplay display) {
    constexpr EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0) {
        return EGL_NO_CONTEXT;
    }
    for (const EGLint version : {46, 45, 44, 43, 42, 41, 40, 33}) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     version / 10,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     version % 10,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
        if (EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes)) return context;
    }
    return EGL_NO_CONTEXT;
}

[[noreturn]] void fail(std::string_view reason) {
    throw Failure(code::no_opengl, {}, "no usable OpenGL: " + std::string(reason),
                  "install your GPU's driver, or Mesa to render with no GPU (on Debian and Ubuntu, the packages "
                  "libegl-mesa0 and libgl1-mesa-dri); EGL_LOG_LEVEL=debug shows what Mesa tried");
}

}  // namespace

/// The display is never terminated: EGL shares it with all else in the process, and does not count its users.
struct HeadlessContext::State {
    State(EGLDisplay its_display, EGLContext its_context) : display(its_display), context(its_context) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (eglGetCurrentContext() == context) eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    EGLDisplay display;
    EGLContext context;
};

Result<HeadlessContext> HeadlessContext::create() {
    return guarded([](Diagnostics&) {
        // Mesa warns of each device that it passes over, unless told not to.
        setenv("EGL_LOG_LEVEL", "fatal", 0);
        std::string_view reason = "EGL found no driver that works without a display";
        for (const Candidate& candidate : candidates()) {
            EGLDisplay display = eglGetPlatformDisplay(candidate.platform, candidate.device, nullptr);
            if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr)) continue;
            reason = "the driver has no OpenGL 3.3 core profile";
            EGLContext context = newest_core_context(display);
            if (context == EGL_NO_CONTEXT) continue;
            auto state = std::make_unique<State>(display, context);
            if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
                return HeadlessContext(std::move(state));
            }
            reason = "the context could not be made current (is a GLX one current on this thread?)";
        }
        fail(reason);
    });
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&& other) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&& other) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

opengl::Function opengl::find_function(const char* name) { return eglGetProcAddress(name); }

}  // namespace weft
