#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "platform/process.h"
#include "video/codes.h"
#include "weft/image.h"

/// Every call of ffmpeg and ffprobe shares these.
namespace weft::video {

/// Finds "ffmpeg" or "ffprobe", or throws a Failure that says that `job` needs it.
std::filesystem::path require_program(const std::string& name, const std::string& job);

/// Starts a program that `require_program` found, or throws a Failure.
std::unique_ptr<Process> launch(const std::filesystem::path& program, Arguments arguments);

[[noreturn]] void fail_to_read(const std::filesystem::path& file, std::string_view why,
                               DiagnosticCode code = code::bad_video);

/// Returns the options that ffmpeg starts with. If timestamps stay the file's own, they do not depend on a seek.
/// Otherwise ffmpeg moves them to start at 0, and mends their jumps.
Arguments common_options(bool keep_timestamps);

/// Returns a file's name in a form that cannot be taken for an option or a protocol.
std::string file_url(const std::filesystem::path& file);

/// Returns the options that open a file as an input, and let it lead to nothing else.
Arguments input_options(const std::filesystem::path& file);

/// Returns the options that start the next input at a key frame near a timestamp, and drop nothing after it.
Arguments seek_options(double seconds);

/// Returns ffmpeg's name for the layout of an Image of uint8 or uint16.
std::string pixel_format(SampleType type);
/// Returns the four characters by which containers name that layout.
const char* pixel_format_tag(SampleType type);

/// Without these flags, the scale filter's colours are up to 3/255 too dark, and it takes chroma from every other
/// pixel.
inline constexpr const char* exact_scaling = "bilinear+accurate_rnd+full_chroma_int+full_chroma_inp";

/// In converting to or from limited range, ffmpeg takes 16-bit white for 65280, which is short by this factor.
inline constexpr double sixteen_bit_gain = 65535.0 / 65280;
/// Returns a filter that multiplies red, green and blue.
std::string gain_filter(double gain);

/// Returns why a process that has ended failed: the last lines of its log, or else how it ended.
std::string last_words(Process& process);

}  // namespace weft::video
