#include "optimize/driver/compute.h"

#include <string>

#include <fmt/core.h>

#include "base/codes.h"
#include "base/diagnostics.h"
#include "shader/source/tokens.h"

namespace weft {

void ComputeModel::force(std::string_view words) {
    const auto is_side = [](char digit) { return digit >= '1' && digit <= '8'; };
    for (const std::string& word : glsl::split_words(words)) {
        if (word == "raster" || word == "compute") {
            forced_compute = word == "compute";
        } else if (word == "interleaved") {
            forced_interleaving = 3;  // Few heights are multiples of this.
        } else if (word == "exact") {
            forces_same_bits = true;
        } else if (word.size() == 3 && is_side(word[0]) && word[1] == 'x' && is_side(word[2])) {
            forced_shape = {.across = word[0] - '0', .along = word[2] - '0'};
        } else if (forced_shape && word == "rows") {
            forced_shape->axis = 0;
        } else if (forced_shape && word == "eager") {
            forced_shape->is_eager = true;
        } else {
            throw Failure(
                code::limit, {}, fmt::format("WEFT_TILES has the unknown word '{}'", word),
                "use raster, compute, interleaved, exact, or a shape from 1x1 to 8x8, which rows and eager may follow");
        }
    }
}

}  // namespace weft
