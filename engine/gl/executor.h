#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "optimize/driver/model.h"
#include "plan/plan.h"
#include "weft/context.h"
#include "weft/statistics.h"

namespace weft {

/// A SuppliedTexture is what a texture of the root graph holds in one frame.
struct SuppliedTexture {
    /// It is uploaded whenever it is not the image of the last frame.
    std::shared_ptr<const Image> image;
    /// Where there is no image, this names a host's own GL_TEXTURE_2D, which may change at any time.
    unsigned host_texture = 0;
};

struct RunOptions {
    /// Skip the steps whose inputs and values are those of the last time that they ran.
    bool reuse = true;
    StepTiming timing = StepTiming::none;
    /// Keep a copy of each Memory as it was before this run, so that the next can be `again`.
    bool rewindable = false;
    /// Draw the last frame once more, as a paused viewer does: from the Memories as they were before it, if it was
    /// `rewindable` or `again` itself.
    bool again = false;
    /// Favour compiling quickly over running quickly. It changes no pixel.
    bool hurries_compiler = false;
};

/// A PreparedPlan is a plan with its GL objects looked up. It calls no OpenGL itself, and may outlive its Executor.
class PreparedPlan;

/// Runs plans on the OpenGL context that is current, which must be so for its whole life. It keeps programs,
/// textures, buffers, framebuffers and Memories between frames and between plans, and lets go of what no living
/// PreparedPlan needs. Each call sets all the GL state that it relies on. Problems are thrown as Failures.
class Executor {
public:
    Executor();
    Executor(Executor&& other) noexcept;
    ~Executor();

    /// Returns the driver's name, as in GL_RENDERER.
    std::string renderer_name() const;
    /// Gives a model that measures this driver as it is asked. It must not be used once the Executor is gone.
    std::shared_ptr<const DriverModel> driver_model();
    /// Does early what most first frames would wait for. It never fails.
    void warm_up();
    /// Returns whether the driver ends long loops early: see gl/driver/loop_limit.h. It is probed on first use.
    bool limits_loops();

    /// Returns the size of a host's GL_TEXTURE_2D, and the format of ours that holds its pixels.
    ImageLayout describe_host_texture(unsigned texture);

    /// Compiles the programs that are new. Attachments are allocated when the plan first runs.
    std::shared_ptr<PreparedPlan> prepare(std::shared_ptr<const Plan> plan);
    RunStatistics run(const std::shared_ptr<PreparedPlan>& plan, const Numbers& numbers,
                      const IdVector<SuppliedTexture, Texture>& textures, const RunOptions& options);
    /// Waits until the driver has done all that was asked of it.
    void finish();

    /// Returns a root of the plan that ran last, without loss. sRGB formats give their stored bytes; depth and formats
    /// of one channel give grey; rgba16 and rgb10_a2 give uint16; missing channels are 0, and missing alpha is 1.
    Image read(Id<Version> root);
    /// Returns the size and sample type that `read` would give, in an image with no pixels.
    Image describe(Id<Version> root) const;
    /// Hands `take` the same image in bands of rows, from the bottom up, until it returns false. Returns how many rows
    /// it accepted, which is 0 on a driver where bands would be no quicker. The caller must `read` the rest.
    int read_bands(Id<Version> root, const std::function<bool(Image& band, int y)>& take);
    /// Returns all the words of such a root that is a buffer.
    std::vector<std::uint32_t> read_buffer(Id<Version> root);
    /// Returns the GL_TEXTURE_2D that holds such a root, until the next run.
    unsigned texture_of(Id<Version> root);
    /// Draws the last result over part of a framebuffer, giving it the bytes that saving an 8-bit file would.
    void present(const Destination& destination, const ColorDescription& color = {.data = true});

    /// Empties every Memory, as before the first frame.
    void forget();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace weft
