#pragma once

#include <array>
#include <optional>

#include <weft/plan_summary.h>

#include "viewer/model/geometry.h"

/// This is the viewer's own OpenGL, which shows the textures that Renderer::inspect returns.
namespace weft::viewer {

/// A Subject is the texture of the version that is being inspected.
struct Subject {
    unsigned texture = 0;
    PlanSummary::Version version;
    bool linear = false;  ///< The graph works in linear light.

    bool is_depth() const { return version.format.starts_with("depth"); }
    bool has_stencil() const { return version.format.ends_with("stencil8"); }
    bool is_srgb() const { return version.format.starts_with("srgb"); }
    int channels() const;
};

/// A Look says how to turn a texture's values into colours.
struct Look {
    /// Depth is `red`, as is `all` of a format that has one channel.
    enum class Channel { all, red, green, blue, alpha, stencil };

    Channel channel = Channel::all;
    double exposure = 0;  ///< This is in stops.
    /// Spreads the values that occur over black to white. Depth always is.
    bool stretch = false;
    bool mark_non_finite = true;
};

struct Texel {
    std::array<float, 4> values{};  ///< These are as stored. Depth is the first.
    std::optional<int> stencil;
};

/// An OwnTexture is an 8-bit texture that the viewer made, such as a thumbnail.
class OwnTexture {
public:
    OwnTexture();
    ~OwnTexture();
    OwnTexture(const OwnTexture&) = delete;
    OwnTexture& operator=(const OwnTexture&) = delete;

    unsigned name() const { return name_; }
    /// Makes it RGBA, with `reds` as its first channel if they are given. It is left bound.
    void allocate(Extent size, const unsigned char* reds = nullptr);

private:
    unsigned name_ = 0;
};

class TextureView {
public:
    TextureView();
    ~TextureView();
    TextureView(const TextureView&) = delete;
    TextureView& operator=(const TextureView&) = delete;

    /// Draws to the window, with the image at `placed`, as far as it is within `area`.
    void paint(const Subject& subject, const Look& look, const Rect& placed, const Rect& area, Extent window);
    void paint_thumbnail(const Subject& subject, OwnTexture& thumbnail, Extent size);
    /// `x` is from the left and `y` from the bottom.
    Texel read(const Subject& subject, int x, int y);

private:
    void draw(const Subject& subject, const Look& look, const std::array<float, 4>& placed);
    template <class Work>
    void with_attached(const Subject& subject, const Work& work);
    unsigned stencil_as_texture(const Subject& subject);

    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
    unsigned sampler_ = 0;
    unsigned framebuffer_ = 0;
    OwnTexture stencil_;
};

/// Fills the window with the colour that is behind everything.
void clear_window();

}  // namespace weft::viewer
