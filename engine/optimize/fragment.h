#pragma once

#include <memory>
#include <set>
#include <string>

#include "optimize/kernel/reads.h"

namespace weft {

/// Says what may take the place of the author's fragment shader.
enum class Rewrite {
    /// Nothing may. The kernel still tells what the shader reads and what it can give.
    none,
    /// The kernel may, with the call's uniforms folded in. What that does to the result fits the error budget.
    specialised,
    /// The kernel may. It has the author's arithmetic on the author's uniforms, without the branches that they rule
    /// out.
    verbatim
};

/// A Fragment is what the optimiser knows of a draw call's fragment shader. The call's own program always runs as it
/// stands, and `install` is the one place that gives it the kernel's GLSL.
class Fragment {
public:
    explicit Fragment(ir::Kernel kernel) { set_kernel(std::move(kernel)); }

    const ir::Kernel& kernel() const { return kernel_; }
    const ir::Refs& live_nodes() const { return live_nodes_; }
    /// This has an entry for each of the kernel's textures.
    const std::vector<ir::Reads>& reads() const { return reads_; }

    /// This is the only way to change the kernel, so what is derived from it stays true.
    void set_kernel(ir::Kernel kernel) {
        kernel_ = std::move(kernel);
        live_nodes_ = ir::live_nodes(kernel_);
        reads_ = find_reads(kernel_);
    }

    /// This is the author's shader. A fused kernel has that of the member with the latest GLSL version.
    std::shared_ptr<const Shader> original;
    /// It draws the full-screen triangle, and needs no varying but `v_texcoord`.
    bool plain_triangle = false;
    /// The author's shader indexes an array by something other than a literal.
    bool indexes_array = false;
    /// If this is not empty, it says why the kernel cannot be written as GLSL.
    std::string obstacle;
    /// Nothing reads these of its outputs, each of which is a location and a channel.
    std::set<std::pair<std::size_t, std::size_t>> unread_channels;
    /// The kernel saves this much work on each pixel.
    double saving = 0;
    /// This much of that is in branches that its uniforms rule out.
    double work_skipped = 0;
    /// This tells an author where that saving comes from.
    std::string source_of_saving;

    // The error budget sets these.
    Rewrite rewrite = Rewrite::none;
    /// It is verbatim, and has unrolled a loop that the driver may keep.
    bool has_long_loop = false;
    /// A shader may do its step's blending and storing.
    bool may_imitate_store = false;
    bool needs_exact_subnormals = true;
    /// The kernel works `v_texcoord` out from the pixel's place, so it does not show what the author's text does with
    /// it.
    bool computes_texcoord = false;

    /// The call's program was written from the kernel.
    bool is_installed = false;
    /// That program serves other kernels too, so it takes some of this one's constants as uniforms.
    bool has_lost_literals = false;

    /// Tells whether other GLSL from the kernel gives the bits that the call's own program does.
    bool is_as_drawn() const { return is_installed ? !has_lost_literals : rewrite == Rewrite::verbatim; }

private:
    ir::Kernel kernel_;
    ir::Refs live_nodes_;
    std::vector<ir::Reads> reads_;
};

}  // namespace weft
