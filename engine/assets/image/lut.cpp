#include "assets/image/lut.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/image/pixels.h"
#include "assets/text/statements.h"
#include "base/spelling.h"

namespace weft {
namespace {

/// These limits are those of Adobe's specification.
constexpr int most_curve_entries = 65'536;
constexpr int most_cube_side = 256;
/// A layer is wide enough that the longest curves take few layers.
constexpr int least_side_with_curves = 64;

using LutEntry = std::array<float, 3>;

class LutReader {
public:
    explicit LutReader(const std::shared_ptr<const SourceFile>& file) : lines_(file), last_line_{file, 0} {}

    Lut read() {
        while (lines_.next()) {
            last_line_ = lines_.locate(lines_.keyword());
            const bool is_entry = std::string_view("+-.0123456789").find(lines_.keyword()[0]) != std::string_view::npos;
            is_entry ? read_entry() : read_keyword();
        }
        require_size();
        if (entries_.size() < needed()) {
            fail(fmt::format("the table ends after {} entries, but its size needs {}", entries_.size(), needed()),
                 "the file may have been cut short");
        }
        // It is the domain of the colours that come in, which the curves see first.
        LutDomain& first = domains_.curves.size > 0 ? domains_.curves : domains_.cube;
        first.min = domain_min_.value_or(first.min);
        first.max = domain_max_.value_or(first.max);
        for (const LutDomain& domain : {domains_.curves, domains_.cube}) {
            if (std::ranges::equal(domain.min, domain.max, std::less())) continue;
            throw Failure(code::bad_lut, domain_at_, "the domain's minimum must be below its maximum in each channel");
        }
        return {domains_, texels()};
    }

private:
    [[noreturn]] void fail(std::string message, std::string hint = {}) const {
        throw Failure(code::bad_lut, last_line_, std::move(message), std::move(hint));
    }

    void require_size() const {
        if (needed() == 0) fail("the table has no size", "a .cube file starts with LUT_3D_SIZE or LUT_1D_SIZE");
    }

    std::size_t needed() const {
        const std::size_t side = domains_.cube.size;
        return domains_.curves.size + side * side * side;
    }

    /// Returns the rest of the line, from `word` on.
    template <std::size_t count>
    std::array<float, count> numbers(std::string_view word) {
        std::array<float, count> all{};
        std::size_t found = 0;
        for (; !word.empty(); word = lines_.word(), ++found) {
            if (word.ends_with(',') || word.ends_with(';')) word.remove_suffix(1);
            const auto number = to_number(word);
            if (!number) {
                throw Failure(code::bad_lut, lines_.locate(word),
                              fmt::format("'{}' is not a finite number", word.substr(0, 40)),
                              "a line holds numbers with spaces between them");
            }
            if (found < count) all.at(found) = *number;
        }
        if (found != count)
            fail(fmt::format("expected {} number{} on this line, not {}", count, count == 1 ? "" : "s", found));
        return all;
    }

    void read_entry() {
        require_size();
        if (entries_.size() == needed())
            fail(fmt::format("the table has more than the {} entries that its size needs", needed()));
        entries_.push_back(numbers<3>(lines_.keyword()));
    }

    void read_size(LutDomain& domain, int most) {
        const float size = numbers<1>(lines_.word())[0];
        if (domain.size > 0 || !entries_.empty()) fail("a table's size is given once, before the entries");
        if (size < 2 || size > static_cast<float>(most) || size != std::floor(size)) {
            fail(fmt::format("the size must be a whole number from 2 to {}, not {}", most, size));
        }
        domain.size = static_cast<int>(size);
    }

    void read_range(LutDomain& domain) {
        const auto [least, most] = numbers<2>(lines_.word());
        domain.min.fill(least);
        domain.max.fill(most);
        domain_at_ = last_line_;
    }

    void read_keyword() {
        static const std::vector<std::string> known{"LUT_1D_SIZE",        "LUT_3D_SIZE", "LUT_1D_INPUT_RANGE",
                                                    "LUT_3D_INPUT_RANGE", "DOMAIN_MIN",  "DOMAIN_MAX"};
        const std::string keyword = ascii_lower(lines_.keyword());
        if (keyword == "lut_1d_size") return read_size(domains_.curves, most_curve_entries);
        if (keyword == "lut_3d_size") return read_size(domains_.cube, most_cube_side);
        if (keyword == "lut_1d_input_range") return read_range(domains_.curves);
        if (keyword == "lut_3d_input_range") return read_range(domains_.cube);
        if (keyword == "domain_min" || keyword == "domain_max") {
            (keyword == "domain_min" ? domain_min_ : domain_max_) = numbers<3>(lines_.word());
            domain_at_ = last_line_;
        } else if (const auto meant = closest_spelling(lines_.keyword(), known)) {
            fail(fmt::format("unknown keyword '{}'", lines_.keyword()), fmt::format("did you mean '{}'?", *meant));
        } else if (!entries_.empty() && entries_.size() < needed()) {
            read_entry();
        }
        // What is left is a title, or a note that some program leaves for itself.
    }

    Image texels() const {
        const int cube = domains_.cube.size;
        const int curves = domains_.curves.size;
        const int side = curves > 0 ? std::max(cube, least_side_with_curves) : cube;
        const int layer = side * side;
        Image image = blank_image({side, side * (cube + (curves + layer - 1) / layer)}, SampleType::float32);
        const auto put = [&](int texel, const LutEntry& entry) {
            const float color[] = {entry[0], entry[1], entry[2], 1};
            std::memcpy(&image.pixels[texel * sizeof color], color, sizeof color);
        };
        for (int i = 0; i < curves; ++i) put(cube * layer + i, entries_[i]);
        for (int i = 0; i < cube * cube * cube; ++i) {
            put(i / (cube * cube) * layer + i / cube % cube * side + i % cube, entries_[curves + i]);
        }
        return image;
    }

    Statements lines_;
    Location last_line_;
    LutDomains domains_;
    std::optional<LutEntry> domain_min_, domain_max_;
    Location domain_at_;
    std::vector<LutEntry> entries_;
};

}  // namespace

bool is_lut_file(const std::filesystem::path& path) { return ascii_lower(path.extension().string()) == ".cube"; }

Lut read_lut(const std::shared_ptr<const SourceFile>& file) { return LutReader(file).read(); }

}  // namespace weft
