#pragma once

namespace weft::viewer {

/// In pixels, from the top left.
struct Point {
    double x = 0;
    double y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
};

struct Rect {
    Point corner;  ///< The top left one.
    Point size;

    Point end() const { return corner + size; }
    Point centre() const { return corner + size * 0.5; }
    bool contains(Point point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
    }
    bool overlaps(const Rect& other) const {
        return corner.x < other.end().x && other.corner.x < end().x && corner.y < other.end().y &&
               other.corner.y < end().y;
    }
};

}  // namespace weft::viewer
