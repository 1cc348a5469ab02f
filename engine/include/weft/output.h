#pragma once

#include <filesystem>
#include <memory>

#include "weft/diagnostic.h"
#include "weft/image.h"

namespace weft {

/// Saves many images, encoding them on other threads. A new file appears once it is whole. Files that exist are
/// replaced only by `finish`, so a run that fails leaves them all as they were.
class ImageWriter {
public:
    ImageWriter();
    ~ImageWriter();

    /// Waits only if several images are in hand. An error may be that of an earlier image.
    Status write(Image image, const std::filesystem::path& file);
    Status finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Finds out whether a file could be saved, and changes nothing.
Status check_writable(const std::filesystem::path& file);

/// For a program that is about to end on a signal: ends every ffmpeg, and removes every unfinished file. A thread that
/// goes on to start or finish either then waits for ever. Call it from a thread, not from the signal's handler.
void abandon_outputs();

}  // namespace weft
