#pragma once

#include "base/codes.h"

namespace weft::code {

// Reading
inline constexpr Code json_syntax{"json-syntax"};
inline constexpr Code repeated_key{"repeated-key"};
inline constexpr Code unknown_key{"unknown-key"};
inline constexpr Code missing_key{"missing-key"};
inline constexpr Code conflicting_keys{"conflicting-keys"};
inline constexpr Code wrong_type{"wrong-type"};
inline constexpr Code wrong_length{"wrong-length"};
inline constexpr Code out_of_range{"out-of-range"};
inline constexpr Code unknown_word{"unknown-word"};
inline constexpr Code unknown_name{"unknown-name"};
inline constexpr Code name_taken{"name-taken"};
inline constexpr Code bad_expression{"bad-expression"};
inline constexpr Code bad_choice{"bad-choice"};
inline constexpr Code unknown_version{"unknown-version"};
inline constexpr Code draws_to_texture{"draws-to-texture"};
inline constexpr Code use_cycle{"use-cycle"};

// Evaluating
inline constexpr Code not_finite{"not-finite"};
inline constexpr Code no_such_level{"no-such-level"};
inline constexpr Code targets_differ{"targets-differ"};
inline constexpr Code texture_shape{"texture-shape"};
inline constexpr Code image_format{"image-format"};
inline constexpr Code block_layout{"block-layout"};
inline constexpr Code written_twice{"written-twice"};
inline constexpr Code never_written{"never-written"};
inline constexpr Code reads_itself{"reads-itself"};
inline constexpr Code cycle{"cycle"};

}  // namespace weft::code
