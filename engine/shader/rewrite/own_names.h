#pragma once

#include <span>
#include <string>
#include <string_view>

#include "shader/messages/token_log.h"
#include "shader/source/preprocess.h"

namespace weft::glsl {

/// Renames what the author declared under a name that another version of GLSL has taken, such as a sampler called
/// `texture`. A variable is renamed whatever the shader's version, so that stages of different versions still match.
void rename_taken_names(Unit& unit, TokenStore& store);

/// An author's `max(vec3)` adds to GLSL's `max` on some drivers and hides it on others, so it is renamed too, with
/// every call that the tokens do not show to be GLSL's (see shader/rewrite/overloads.h). Where only the arguments'
/// types tell, this gives GLSL back the calls that glslang found no such function to take. Returns whether there were
/// any.
bool call_built_ins_instead(std::span<const TokenError> errors, Unit& unit);

/// Returns a name, path or message, with our names for the author's variables and for legacy built-ins turned back.
std::string as_written(std::string_view text);

}  // namespace weft::glsl
