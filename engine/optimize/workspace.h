#pragma once

#include <map>
#include <memory>
#include <string>

#include "optimize/cost.h"
#include "optimize/kernel/reads.h"
#include "optimize/optimize.h"

namespace weft {

/// Which GLSL a call can be given.
enum class Form {
    written,   ///< The author's only. The kernel is still true of it.
    either,    ///< Whichever is cheaper, all told.
    generated  ///< The kernel's only, since the plan now relies on what was done to it.
};

/// A call's fragment stage while the optimiser works on it.
struct Fragment {
    ir::Kernel kernel;
    Form form = Form::either;
    std::shared_ptr<const Shader> written;
    /// The work for each pixel that the kernel saves over `written`.
    double saving = 0;
    /// It draws the full-screen triangle, and needs no varying but `v_texcoord`.
    bool plain_triangle = false;
    /// For each of the call's samplers.
    std::vector<ir::Reads> reads;
};

/// A plan on its way through the optimiser. A call that has a Fragment has a stand-in for its fragment shader until
/// `generate` has run, so that steps can be moved and dropped as ever.
class Workspace {
public:
    Workspace(Plan lowered, const OptimizerOptions& chosen);

    Plan plan;
    const OptimizerOptions options;
    const CostModel cost;
    /// What reading each version can give.
    IdVector<ir::ChannelRanges, Version> ranges;

    /// Null if its shader was not understood.
    Fragment* fragment_of(const DrawCall& call);
    /// That of a step with one call that covers the whole of its single-sampled targets with the plain triangle, if it
    /// may be rewritten.
    Fragment* per_pixel_fragment(const Step& step);
    /// Makes the call run that fragment, or go on running it after a change to its kernel. Drops the samplers that
    /// are no longer read where that frees a version, and works out `reads`.
    void attach(const Render& render, DrawCall& call, Fragment fragment);
    Fragment detach(const DrawCall& call);

    const ImageLayout& layout_of(Id<Version> version) const { return plan.versions[version].layout; }
    ir::Raster raster_of(const Render& render) const;
    /// How many pixels one of its calls is taken to shade.
    double pixels_of(const Render& render) const;
    bool is_written(Id<Version> version) const;
    /// In quotes.
    std::string name_of(Id<Version> version) const;
    std::string name_of(const Step& step) const;

    void note(std::string optimisation, bool applied, const Step& step, std::string reason);

private:
    void drop_unread_samplers(DrawCall& call, Fragment& fragment) const;

    std::map<std::shared_ptr<const Shader>, Fragment> fragments_;
};

/// Whether a stage before the fragment's has a use for that sampler or uniform.
bool is_used_earlier(const DrawCall& call, const std::string& driver_name);

}  // namespace weft
