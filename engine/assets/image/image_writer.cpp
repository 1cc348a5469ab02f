#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "assets/image/image_file.h"
#include "base/diagnostics.h"
#include "base/output_file.h"
#include "weft/output.h"

namespace weft {
namespace {

/// Writes an image. It gives the file back, not yet committed, if it would replace another.
std::unique_ptr<OutputFile> write_unless_replacing(const Image& image, const std::filesystem::path& file,
                                                   const SaveOptions& options) {
    const std::string bytes = encode_image(image, file, options);
    auto output = std::make_unique<OutputFile>(file);
    output->write(bytes);
    output->close();
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) return output;
    output->commit();
    return nullptr;
}

/// Allows one image for each core, as far as a modest amount of memory allows.
std::size_t most_pending_images(const Image& image) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 2U, 16U);
    return std::clamp<std::size_t>(most_bytes / (image.pixels.size() + 1), 1, cores);
}

}  // namespace

struct ImageWriter::State {
    SaveOptions options;
    std::deque<std::future<std::unique_ptr<OutputFile>>> pending;
    std::vector<std::unique_ptr<OutputFile>> replacements;

    void wait_until_at_most(std::size_t count) {
        while (pending.size() > count) {
            auto oldest = std::move(pending.front());
            pending.pop_front();
            if (auto replacement = oldest.get()) replacements.push_back(std::move(replacement));
        }
    }
};

ImageWriter::ImageWriter() : ImageWriter(SaveOptions{}) {}
ImageWriter::ImageWriter(const SaveOptions& options) : state_(std::make_unique<State>()) { state_->options = options; }
ImageWriter::~ImageWriter() = default;

Status ImageWriter::write(Image image, const std::filesystem::path& file) {
    return guarded([&](Diagnostics&) {
        state_->wait_until_at_most(most_pending_images(image) - 1);
        state_->pending.push_back(
            std::async(std::launch::async, write_unless_replacing, std::move(image), file, state_->options));
    });
}

Status ImageWriter::finish() {
    return guarded([&](Diagnostics&) {
        state_->wait_until_at_most(0);
        for (const auto& replacement : std::exchange(state_->replacements, {})) replacement->commit();
    });
}

}  // namespace weft
