#include "assets/image/codecs/tiff_file.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <new>

#include "assets/image/codecs/codecs.h"

namespace weft::codec {

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) { open("rm"); }

TiffFile::TiffFile(bool big_endian) { open(big_endian ? "wb" : "wl"); }

void TiffFile::open(const char* mode) {
    const auto read = [](thandle_t handle, void* to, tmsize_t count) {
        auto& file = *static_cast<TiffFile*>(handle);
        const std::size_t start = std::min(file.position_, file.bytes_.size());
        const std::size_t copied = file.bytes_.copy(static_cast<char*>(to), count, start);
        file.position_ += copied;
        return static_cast<tmsize_t>(copied);
    };
    const auto write = [](thandle_t handle, void* from, tmsize_t count) {
        auto& file = *static_cast<TiffFile*>(handle);
        file.written_.resize(std::max(file.written_.size(), file.position_ + count));
        std::copy_n(static_cast<const char*>(from), count, &file.written_[file.position_]);
        file.position_ += count;
        file.bytes_ = file.written_;
        return count;
    };
    const auto seek = [](thandle_t handle, toff_t offset, int from) -> toff_t {
        auto& file = *static_cast<TiffFile*>(handle);
        return file.position_ = offset + (from == SEEK_CUR   ? file.position_
                                          : from == SEEK_END ? file.bytes_.size()
                                                             : 0);
    };
    const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->bytes_.size(); };
    const auto note_error = [](TIFF*, void* first_error, const char*, const char* format, va_list arguments) {
        char message[256];
        std::vsnprintf(message, sizeof message, format, arguments);
        if (auto& first = *static_cast<std::string*>(first_error); first.empty()) first = message;
        return 1;
    };
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, &first_error_);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()));
    check(tiff_ != nullptr);
    first_error_.clear();
}

void TiffFile::check(bool succeeded) const {
    if (!succeeded) throw Error(first_error_.empty() ? "it is damaged or cut short" : first_error_);
}

std::string TiffFile::finish() {
    check(TIFFFlush(get()) == 1);
    tiff_.reset();
    return std::move(written_);
}

std::string_view TiffFile::block(std::uint32_t tag) const {
    std::uint32_t size = 0;
    const char* bytes = nullptr;
    return TIFFGetField(get(), tag, &size, &bytes) == 1 ? std::string_view(bytes, size) : "";
}

}  // namespace weft::codec
