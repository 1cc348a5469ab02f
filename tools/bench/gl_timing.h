#pragma once

// What the benchmark programs share. Include OpenGL's header first.
#include <algorithm>
#include <ctime>
#include <functional>
#include <vector>

namespace bench {

/// An rgba8 texture and a framebuffer that draws to it, which last as long as the context.
struct Target {
    GLuint texture = 0;
    GLuint framebuffer = 0;

    Target(int width, int height) {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    }
};

/// The median time of a frame on a clock, after two to warm up.
inline double median_ms(int frames, clockid_t clock, const std::function<void()>& draw) {
    const auto now_ms = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
    };
    draw();
    draw();
    std::vector<double> times(frames);
    for (double& time : times) {
        const double start = now_ms();
        draw();
        time = now_ms() - start;
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

}  // namespace bench
