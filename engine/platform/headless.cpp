#include "platform/headless.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string_view>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>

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
    set_driver_defaults();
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

constexpr unsigned gl_renderer = 0x1F01;
constexpr unsigned gl_version = 0x1F02;

std::string driver_string(unsigned name) {
    return reinterpret_cast<const char* (*)(unsigned)>(eglGetProcAddress("glGetString"))(name);
}

constexpr std::string_view no_driver = "EGL found no driver that works without a display";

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

    /// Makes a context and makes it current. If it cannot, it returns null and may give a better `reason`.
    static std::unique_ptr<State> start(const Candidate& candidate, std::string_view& reason) {
        const SubnormalFlush flush;
        EGLDisplay display = eglGetPlatformDisplay(candidate.platform, candidate.device, nullptr);
        if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr)) return nullptr;
        reason = "the driver has no OpenGL 3.3 core profile";
        EGLContext context = newest_core_context(display);
        if (context == EGL_NO_CONTEXT) return nullptr;
        auto state = std::make_unique<State>(display, context);
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return state;
        reason = "the context could not be made current (is a GLX one current on this thread?)";
        return nullptr;
    }

    EGLDisplay display;
    EGLContext context;
};

Result<HeadlessContext> HeadlessContext::create(std::optional<int> device) {
    return guarded([&](Diagnostics&) {
        const std::vector<Candidate> all = candidates();
        std::string_view reason = no_driver;
        for (int number = 0; number < std::ssize(all); ++number) {
            if (device && number != *device) continue;
            // This is listed only if nothing else works. Otherwise it would share a GPU that has another number.
            const auto works = [&](const Candidate& other) { return State::start(other, reason) != nullptr; };
            if (device && !all[number].device && std::any_of(all.begin(), all.end() - 1, works)) continue;
            if (auto state = State::start(all[number], reason)) return HeadlessContext(std::move(state));
        }
        if (!device) fail(reason);
        throw Failure(code::no_opengl, {}, fmt::format("there is no usable device {}", *device),
                      "'weft devices' lists those that there are");
    });
}

Result<std::vector<DeviceInfo>> HeadlessContext::devices() {
    return guarded([](Diagnostics&) {
        const std::vector<Candidate> all = candidates();
        std::string_view reason = no_driver;
        std::vector<DeviceInfo> usable;
        for (int number = 0; number < std::ssize(all); ++number) {
            // The surfaceless platform is only another way to reach one of the devices before it.
            if (!all[number].device && !usable.empty()) break;
            if (const auto state = State::start(all[number], reason))
                usable.push_back({number, driver_string(gl_renderer), driver_string(gl_version)});
        }
        if (usable.empty()) fail(reason);
        return usable;
    });
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&& other) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&& other) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

opengl::Function opengl::find_function(const char* name) { return eglGetProcAddress(name); }

}  // namespace weft
