#include "gl/execute/step_timer.h"

namespace weft::opengl {

void StepTimer::begin_frame(StepTiming timing) {
    if (is_waiting()) collect();
    timing_ = timing == StepTiming::background && is_waiting() ? StepTiming::none : timing;
}

void StepTimer::begin_step() {
    if (timing_ == StepTiming::blocking) {
        glFinish();
        step_start_ = Clock::now();
    } else if (timing_ == StepTiming::background && awaited_.empty()) {
        stamp(0);
    }
}

void StepTimer::end_step(std::uint32_t step) {
    if (timing_ == StepTiming::blocking) {
        glFinish();
        milliseconds_[step] = std::chrono::duration<double, std::milli>(Clock::now() - step_start_).count();
    } else if (timing_ == StepTiming::background) {
        awaited_.push_back(step);
        stamp(awaited_.size());
    }
}

void StepTimer::stamp(std::size_t query) {
    if (query == stamps_.size()) stamps_.emplace_back();
    glQueryCounter(stamps_[query].name(), GL_TIMESTAMP);
}

void StepTimer::collect() {
    GLuint last_is_ready = 0;
    glGetQueryObjectuiv(stamps_[awaited_.size()].name(), GL_QUERY_RESULT_AVAILABLE, &last_is_ready);
    if (last_is_ready == 0) return;

    const auto nanoseconds = [&](std::size_t query) {
        GLint64 time = 0;
        glGetQueryObjecti64v(stamps_[query].name(), GL_QUERY_RESULT, &time);
        return time;
    };
    GLint64 start = nanoseconds(0);
    for (std::size_t i = 0; i < awaited_.size(); ++i) {
        const GLint64 end = std::max(nanoseconds(i + 1), start);
        milliseconds_[awaited_[i]] = static_cast<double>(end - start) / 1e6;
        start = end;
    }
    awaited_.clear();
}

}  // namespace weft::opengl
