#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "plan/plan.h"

namespace weft {

class LoopCounter;

namespace opengl {

struct Device;

/// llvmpipe in Mesa 22 silently ends a shader's loops after this many rounds in all. Mesa 25 and GPUs do not.
inline constexpr int most_loop_rounds = 65'535;

/// Finds whether the driver has that limit, by drawing one pixel with a longer loop.
bool measure_loop_limit(Device& device);

}  // namespace opengl

/// Reports the shaders of a plan whose loops the driver would end early, which gives a wrong image and no other sign.
///
/// A shader is counted once for each set of values of the uniforms that decide its loops. If none of those can change,
/// the plan's first frame is the only one that costs anything.
class LoopWatch {
public:
    /// The plan must be as it was lowered, so that its shaders are the author's.
    explicit LoopWatch(const Plan& plan);

    /// Throws a Failure if the limit is certain to be passed in this frame, and warns once for each shader that may
    /// pass it. `driver_has_limit` is called only if a shader could.
    void check(const Numbers& numbers, const std::function<bool()>& driver_has_limit, Diagnostics& diagnostics);

private:
    using UniformValues = std::map<std::string, std::vector<double>>;

    struct WatchedShader {
        std::shared_ptr<const LoopCounter> counter;
        /// These are the uniforms that were read in the last count, and the values that they had.
        std::optional<UniformValues> counted_with;
        bool has_warned = false;
    };

    struct WatchedCall {
        std::shared_ptr<WatchedShader> shader;
        std::string pass;
        std::vector<UniformBinding> uniforms;
        /// These live numbers decided the last count, with the values that they had. There are none before the first.
        std::optional<Scalars> deciding;
    };

    static void count(WatchedCall& call, const Numbers& numbers, const std::function<bool()>& driver_has_limit,
                      Diagnostics& diagnostics);

    std::vector<WatchedCall> calls_;
};

}  // namespace weft
