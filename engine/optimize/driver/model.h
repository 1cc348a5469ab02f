#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "graph/format.h"
#include "graph/state.h"
#include "optimize/driver/compute.h"

/// A DriverModel is all that the optimiser knows of the OpenGL driver: what things cost, and how it rounds.
///
/// A fused shader must do what the attachment between two passes would have done, and OpenGL leaves each driver free
/// in how it rounds a stored colour or a blend. So the model has the driver draw some awkward colours, and sees which
/// of the rules that a shader can follow gives the same bits. Where none does, the optimiser charges the worst case.
namespace weft {

/// These prices are rough, and good only for telling a clear win from a clear loss.
struct Prices {
    // These are for one pixel, counted in additions.
    double nearest_read;
    double filtered_read;
    double store;  ///< This is for covering the pixel and storing it, whatever the shader does.
    double uniform_load;

    // These are in seconds.
    double addition;
    double step;              ///< This is what a step takes before its first pixel.
    double compile_program;   ///< This is what the smallest program takes to compile.
    double compile_addition;  ///< Each addition's worth of code takes this much more.

    /// The driver runs both sides of a branch, so only a loop lets a group of pixels skip work.
    bool runs_both_branches;
    /// While one group of pixels waits for a result, the driver works on another.
    bool hides_latency;
};

inline constexpr Prices software_prices{.nearest_read = 30,
                                        .filtered_read = 100,
                                        .store = 100,
                                        .uniform_load = 7,
                                        .addition = 15e-12,
                                        .step = 30e-6,
                                        .compile_program = 20e-3,
                                        .compile_addition = 60e-6,
                                        .runs_both_branches = true,
                                        .hides_latency = false};

/// These are an H100's, as `tools/bench/run prices` measures them.
inline constexpr Prices gpu_prices{.nearest_read = 28,
                                   .filtered_read = 56,
                                   .store = 145,
                                   .uniform_load = 0.25,
                                   .addition = 0.5e-12,
                                   .step = 9e-6,
                                   .compile_program = 7e-3,
                                   .compile_addition = 20e-6,
                                   .runs_both_branches = false,
                                   .hides_latency = true};

/// A StoreRule says how a driver rounds a float as it stores it.
enum class StoreRule {
    nearest,
    /// llvmpipe does this for small floats.
    toward_zero,
    /// It rounds to 16 bits and keeps the top ones, or rounds those again for a 2-bit alpha, as llvmpipe does for
    /// rgb10_a2.
    top_of_16_bits,
    /// It truncates to four bits more than the format has, then rounds halves down, as NVIDIA does for integers.
    four_guard_bits
};

/// A BlendRule says how a driver blends.
enum class BlendRule {
    /// It works in floats, and stores the result as it would a shader's.
    floats,
    /// It works in bytes and rounds each product, as llvmpipe does.
    byte_products,
    /// It takes the source as it would be stored, and rounds only the result, to the nearest, as NVIDIA does.
    rounded_source
};

/// A FilterRule says how a driver's linear filter weighs texels.
enum class FilterRule {
    floats,
    /// It rounds a weight to 256ths, and rounds to a byte after weighing along x, and again after y. Halves go up.
    /// llvmpipe does this for bytes, unless they are sRGB or mirrored.
    rounded_bytes
};

using Rgba = std::array<float, 4>;

/// An Experiment is a row of pixels for the driver to draw.
struct Experiment {
    /// No few bits hold this.
    static constexpr float filter_fraction = 0.3F;

    enum class Shading {
        /// A fragment shader gives each colour as it is.
        copy,
        /// A fragment shader gives red times green plus blue, in every channel.
        multiply_add,
        /// The colours are copied, and then each is read by a linear filter, `filter_fraction` of the way to the next.
        filter,
        /// A compute shader stores each colour as it is.
        image_store
    };

    Format format = Format::rgba8;
    /// The target is cleared to this. If `under` is empty, nothing is drawn and the row has one pixel.
    Rgba clear{};
    /// These colours are drawn first, with no blending.
    std::vector<Rgba> under;
    /// These are then blended over them, unless there are none.
    std::vector<Rgba> over;
    BlendMode blend;
    Rgba blend_constant{};
    /// This says how `under` reaches the target.
    Shading shading = Shading::copy;
};

/// Does an experiment, and gives the colours that a shader then reads from the target.
using DriverProbe = std::function<std::vector<Rgba>(const Experiment&)>;

/// An ImageStore says how a compute shader can leave in an image the bits that drawing would have left.
enum class ImageStore {
    as_it_is,
    /// It must first clamp the colour to between 0 and 1. llvmpipe would otherwise store a NaN as 1, and draws it as 0.
    clamped_first,
    /// It must first round the colour by the format's StoreRule.
    rounded_first
};

/// It measures each behaviour when it is first asked about it, so a graph pays only for the formats that it fuses.
class DriverModel {
public:
    /// With no probe, the driver is taken to round as llvmpipe does.
    explicit DriverModel(const Prices& prices = software_prices, int samplers = 32, DriverProbe probe = {},
                         ComputeModel compute = {})
        : prices_(prices), samplers_(samplers), probe_(std::move(probe)), compute_(std::move(compute)) {}

    const Prices& prices() const { return prices_; }
    /// One fragment shader may have this many samplers.
    int samplers() const { return samplers_; }
    const ComputeModel& compute() const { return compute_; }

    /// These give nothing if no rule matches the driver to the bit.
    std::optional<StoreRule> store_rule(Format format) const;
    std::optional<BlendRule> blend_rule(Format format, const BlendMode& blend) const;
    std::optional<ImageStore> image_store(Format format) const;
    std::optional<FilterRule> filter_rule(Format format) const;

    /// Gives what a shader reads from an image that was cleared to that colour. A driver may round a clear on the
    /// processor, otherwise than a draw.
    Rgba cleared(Format format, const Rgba& color) const;

    /// Tells whether the driver's compiler merges a product into a sum, with one rounding for both.
    bool merges_products() const;

private:
    Prices prices_;
    int samplers_;
    DriverProbe probe_;
    ComputeModel compute_;
    mutable std::map<Format, std::optional<ImageStore>> image_stores_;
    mutable std::map<Format, std::optional<StoreRule>> store_rules_;
    mutable std::map<std::pair<Format, BlendMode>, std::optional<BlendRule>> blend_rules_;
    mutable std::map<std::pair<Format, Rgba>, Rgba> clears_;
    mutable std::optional<bool> merges_products_;
    mutable std::map<Format, std::optional<FilterRule>> filter_rules_;
};

}  // namespace weft
