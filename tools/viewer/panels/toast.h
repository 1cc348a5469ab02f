#pragma once

#include <string>
#include <string_view>

#include <weft/diagnostic.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// A line that shows for a few seconds, to say how something that the user did turned out.
class Toast {
public:
    void say(std::string text);
    /// Shows the first error and prints them all, or else says `success` and prints that.
    void report(const Status& status, const std::string& success = {});

    /// At the bottom of the area.
    void draw(const Rect& area);
    /// When it must be drawn again, to disappear.
    double expiry() const;

private:
    std::string text_;
    bool is_error_ = false;
    double until_ = 0;
};

}  // namespace weft::viewer
