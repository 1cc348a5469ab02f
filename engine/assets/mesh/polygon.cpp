#include "assets/mesh/polygon.h"

#include <algorithm>

#include <glm/geometric.hpp>

namespace weft {
namespace {

using Point = glm::dvec2;

/// Projects the corners, counter-clockwise, on the axis plane that shows most of them. Dropping an axis loses no
/// precision, so corners that were in line still are.
std::vector<Point> flatten(std::span<const glm::vec3> corners) {
    glm::dvec3 normal(0);
    const glm::dvec3 origin = corners[0];
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(glm::dvec3(corners[i - 1]) - origin, glm::dvec3(corners[i]) - origin);
    }
    const glm::dvec3 size = glm::abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const double side = normal[axis] < 0 ? -1 : 1;
    std::vector<Point> points;
    points.reserve(corners.size());
    for (const glm::vec3& corner : corners) points.emplace_back(corner[(axis + 1) % 3], side * corner[(axis + 2) % 3]);
    return points;
}

/// The result is positive where a path through the points turns left.
double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Cuts off corners whose triangle holds no other part of the outline, until what is left is convex.
class EarClipper {
public:
    explicit EarClipper(std::vector<Point> points) : points_(std::move(points)) {
        const auto count = static_cast<std::uint32_t>(points_.size());
        for (std::uint32_t i = 0; i < count; ++i) links_.push_back({(i + count - 1) % count, (i + 1) % count});
        for (std::uint32_t i = 0; i < count; ++i) {
            if (!is_convex(i)) reflex_.push_back(i);
        }
    }

    std::vector<Triangle> run() {
        std::vector<Triangle> triangles;
        std::uint32_t at = 0;
        // An outline that crosses itself may run out of ears.
        for (std::size_t left = points_.size(), tried = 0; !reflex_.empty() && left > 3 && tried < left;) {
            const auto [before, after] = links_[at];
            ++tried;
            if (const bool repeated = points_[at] == points_[after]; repeated || is_ear(at)) {
                if (repeated) {
                    std::erase(reflex_, at);
                } else {
                    triangles.push_back({before, at, after});
                }
                links_[before].after = after;
                links_[after].before = before;
                for (const std::uint32_t neighbour : {before, after}) {
                    if (is_convex(neighbour)) std::erase(reflex_, neighbour);
                }
                --left;
                tried = 0;
            }
            at = after;
        }
        for (std::uint32_t next = links_[at].after; links_[next].after != at; next = links_[next].after) {
            triangles.push_back({at, next, links_[next].after});
        }
        return triangles;
    }

private:
    struct Link {
        std::uint32_t before;
        std::uint32_t after;
    };

    bool is_convex(std::uint32_t at) const {
        return turn(points_[links_[at].before], points_[at], points_[links_[at].after]) > 0;
    }

    bool is_ear(std::uint32_t at) const {
        const Point& a = points_[links_[at].before];
        const Point& b = points_[at];
        const Point& c = points_[links_[at].after];
        return is_convex(at) && std::ranges::none_of(reflex_, [&](std::uint32_t dent) {
                   const Point& p = points_[dent];
                   // The cut that joins a hole to the outline visits its ends twice.
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    }

    std::vector<Point> points_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> reflex_;  ///< These corners are not convex. Only they can lie in an ear.
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const glm::vec3> corners) {
    if (corners.size() < 3) return {};
    if (corners.size() == 3) return {{0, 1, 2}};
    return EarClipper(flatten(corners)).run();
}

}  // namespace weft
