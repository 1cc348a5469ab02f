#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace weft::test {

/// Choices that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    double between(double low, double high) { return low + (high - low) * static_cast<double>(random_()) * 0x1p-32; }
    std::string of(const std::vector<std::string>& options) { return options[below(options.size())]; }
    /// One time in `count`, a key to follow others, with one of these values.
    std::string key(std::size_t count, std::string_view name, const std::vector<std::string>& values) {
        return one_in(count) ? fmt::format(R"(, "{}": {})", name, of(values)) : "";
    }

private:
    std::mt19937 random_;
};

}  // namespace weft::test
