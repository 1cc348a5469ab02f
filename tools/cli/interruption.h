#pragma once

namespace weft::cli {

/// From now on, a signal that ends the program first ends its ffmpeg processes and removes its unfinished files.
void tidy_up_on_signals();

}  // namespace weft::cli
