#pragma once

#include <array>
#include <string>
#include <vector>

#include "gl/executor.h"
#include "support/gl.h"

namespace weft::test {

using Rgba = std::array<float, 4>;

/// The frame's number `index`.
inline Scalar live(std::uint32_t index) { return {0, Pace::every_frame, index}; }

/// Makes plans by hand, for what a graph cannot ask of the executor directly.
class Sketch {
public:
    /// A full-screen step. `color` is GLSL over `uv`, the float `k`, and the samplers `a` and `b`.
    struct Pass {
        std::string color;
        std::vector<Id<Version>> inputs;
        Scalar k;
        /// If there is one, the colour is added to it.
        std::optional<Id<Version>> over;
        Filter filter = Filter::nearest;
    };

    /// Of the versions that are made from now on.
    ImageLayout layout{Format::rgba32f, {4, 2}};
    Plan plan;

    Id<Version> supplied();
    Id<Version> draw(const Pass& pass);
    Id<Version> clear(const Rgba& value, int stencil = 0);
    Id<Version> resolve(Id<Version> source);
    /// The `before` of a new Memory, which holds still until its `after` is set.
    Id<Version> remembered(const std::string& key, double initial = 0);
    Render& last_render() { return std::get<Render>(plan.steps.back().work); }

    std::shared_ptr<const Plan> finish(Id<Version> result);

private:
    Id<Version> add_step(Render render, Target target);
};

struct OnTestContext {
    OnTestContext() { require_gl(); }
};

/// An Executor on the tests' context, and what to run it with.
struct Bench : OnTestContext {
    RunStatistics run(const std::shared_ptr<PreparedPlan>& plan, std::vector<double> numbers = {});
    /// Runs a plan once, and reads its result.
    Image render(const std::shared_ptr<const Plan>& plan, std::vector<double> numbers = {});

    Executor executor;
    IdVector<SuppliedTexture, Texture> textures{1};
    RunOptions options;
};

/// Every pixel is `color`.
std::shared_ptr<const Image> plain_image(Extent size, const Rgba& color);

/// The largest difference in any channel of any pixel.
float distance(const Image& image, const Rgba& color);

}  // namespace weft::test
