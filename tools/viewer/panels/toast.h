#pragma once

#include <string>
#include <string_view>

#include <weft/diagnostic.h>

#include "viewer/model/geometry.h"

namespace weft::viewer {

/// A Toast is a line that shows for a few seconds, to say how something that the user did turned out.
class Toast {
public:
    void say(std::string text);
    /// Shows the first error and prints them all, or else says `success` and prints that.
    void report(const Status& status, const std::string& success = {});

    /// Draws the line at the bottom of the area.
    void draw(const Rect& area);
    /// Returns the time when it must be drawn again, so as to disappear.
    double expiry() const;

private:
    std::string text_;
    bool is_error_ = false;
    double until_ = 0;
};

}  // namespace weft::viewer
