#include <algorithm>
#include <cmath>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include "assets/image/image_file.h"
#include "assets/image/pixels.h"
#include "base/channel.h"
#include "video/codes.h"
#include "video/decoding.h"
#include "video/ffmpeg.h"
#include "weft/video.h"

namespace weft {
namespace video {

constexpr std::size_t frames_decoded_ahead = 3;
/// Up to this many frames are read and dropped, as that is quicker than starting ffmpeg again.
constexpr int frames_worth_a_seek = 30;

/// The frames of a video from one on, decoded on a thread.
class Decoder {
public:
    Decoder(const VideoHeader& header, double fps, int first)
        : header_(header), fps_(fps), first_(first), thread_([this] { run(); }) {}

    ~Decoder() {
        frames_.close();
        const std::scoped_lock lock(mutex_);
        cancelled_ = true;
        if (process_) process_->kill();
    }

    /// Null at the end.
    std::shared_ptr<const Image> next(Diagnostics& diagnostics) {
        if (auto frame = frames_.pop()) return *frame;
        if (damage_) diagnostics.add(*std::exchange(damage_, std::nullopt));
        return nullptr;
    }

private:
    void run() {
        try {
            header_.is_images ? load_images() : decode();
            frames_.close();
        } catch (const std::exception&) {
            frames_.close(std::current_exception());
        }
    }

    void load_images() {
        for (double frame = first_;; ++frame) {
            const double shown = std::floor(frame * (header_.fps / fps_) + 1e-6);
            if (!(shown >= 0 && shown < static_cast<double>(header_.files.size()))) return;
            if (!frames_.push(
                    std::make_shared<const Image>(read_image(header_.files[static_cast<std::size_t>(shown)]))))
                return;
        }
    }

    /// Seeks further and further back, until it lands early enough.
    void decode() {
        const double time = first_ / fps_;
        if (header_.clock && header_.seconds && time > *header_.seconds + 1) return;
        for (double lead = 0; header_.clock && lead < time; lead = std::max(2.0, 4 * lead)) {
            if (!start(lead)) return;
            if (const int count = pass_frames_on(); count > 0) return conclude(count, true);
        }
        if (start(std::nullopt)) conclude(pass_frames_on(), false);
    }

    bool start(std::optional<double> lead) {
        const auto ffmpeg = require_program("ffmpeg", fmt::format("reading '{}'", header_.file().string()));
        const std::scoped_lock lock(mutex_);
        if (!cancelled_) process_ = launch(ffmpeg, decoding_arguments(header_, fps_, first_, lead));
        return !cancelled_;
    }

    std::optional<Image> read_frame() {
        if (decodes_to_yuv(header_)) {
            planes_.resize(yuv_bytes(header_.size));
            if (process_->read(planes_) < planes_.size()) return std::nullopt;
            return from_yuv(planes_, header_.size, header_.matrix);
        }
        Image image = blank_image(header_.size, header_.type);
        if (process_->read(image.pixels) < image.pixels.size()) return std::nullopt;
        return image;
    }

    int pass_frames_on() {
        for (int count = 0;; ++count) {
            std::optional<Image> frame = read_frame();
            if (!frame || !frames_.push(std::make_shared<const Image>(std::move(*frame)))) return count;
        }
    }

    /// ffmpeg ends well on a file that is cut short or damaged, and only its log tells.
    void conclude(int count, bool sought) {
        const bool failed = process_->wait() != 0;
        const bool complained = !process_->log().empty();
        const double reached = count > 0 ? static_cast<double>(first_) + count : 0;
        const bool early = header_.seconds && reached + 1 < *header_.seconds * fps_;
        const std::string name = header_.file().string();
        if (failed || header_.cut_short || (complained && early) || (count == 0 && first_ == 0)) {
            const std::string where = count > 0 ? fmt::format(" past frame {}", reached - 1) : "";
            const std::string why = header_.cut_short && !failed ? "the file is cut short" : last_words(*process_);
            throw Failure(code::bad_video, {}, fmt::format("cannot read the video '{}'{}: {}", name, where, why),
                          count > 0 ? fmt::format("--frames :{} renders what can be read", reached) : "");
        }
        // After a seek, a decoder may complain of the pictures that come before a key frame.
        if (complained && !sought) {
            damage_ = make_diagnostic(code::damaged_video, {},
                                      fmt::format("the video '{}' is damaged: {}", name, last_words(*process_)));
        }
    }

    const VideoHeader& header_;
    double fps_;
    int first_;
    std::vector<std::byte> planes_;
    Channel<std::shared_ptr<const Image>> frames_{frames_decoded_ahead};
    std::optional<Diagnostic> damage_;  ///< Set before `frames_` is closed.
    std::mutex mutex_;                  ///< Keeps a process from starting while this is destroyed.
    bool cancelled_ = false;
    std::unique_ptr<Process> process_;
    std::jthread thread_;
};

}  // namespace video

struct VideoReader::State {
    std::shared_ptr<const VideoHeader> header;
    double fps = 0;
    std::unique_ptr<video::Decoder> decoder;
    std::int64_t next = 0;  ///< The frame that `decoder` gives next.
    std::shared_ptr<const Image> before_next;

    void head_for(int index) {
        if (index < 0 || !std::isnormal(fps) || fps < 0) {
            throw Failure(code::bad_video, {},
                          fmt::format("a video has no frame {} at {} frames a second", index, fps));
        }
        const bool ahead = index >= next && (index - next <= video::frames_worth_a_seek || !header->clock);
        if (decoder && (ahead || (index == next - 1 && before_next))) return;
        decoder = std::make_unique<video::Decoder>(*header, fps, index);
        next = index;
        before_next = nullptr;
    }
};

VideoReader::VideoReader(const Video& video, double fps) : state_(std::make_unique<State>(State{video.header_, fps})) {}
VideoReader::VideoReader(VideoReader&& other) noexcept = default;
VideoReader& VideoReader::operator=(VideoReader&& other) noexcept = default;
VideoReader::~VideoReader() = default;

Result<std::shared_ptr<const Image>> VideoReader::frame(int index) {
    return guarded([&](Diagnostics& diagnostics) {
        state_->head_for(index);
        for (; state_->next <= index; ++state_->next) {
            auto image = state_->decoder->next(diagnostics);
            if (!image) return image;
            state_->before_next = std::move(image);
        }
        return state_->before_next;
    });
}

void VideoReader::prepare(int index) {
    // What goes wrong here goes wrong again in `frame`, which reports it.
    static_cast<void>(guarded([&](Diagnostics&) { state_->head_for(index); }));
}

}  // namespace weft
