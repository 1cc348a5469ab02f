#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <tiffio.h>

namespace weft::codec {

/// A TiffFile lets libtiff read or write a file in memory, and keeps its messages off the terminal.
class TiffFile {
public:
    /// Opens bytes for reading. They must outlive this object.
    explicit TiffFile(std::string_view bytes);
    /// Opens an empty file for writing.
    explicit TiffFile(bool big_endian);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    TIFF* get() const { return tiff_.get(); }
    /// Unless `succeeded`, throws an Error with libtiff's first complaint.
    void check(bool succeeded) const;
    /// Closes a file that was written, and returns its bytes.
    std::string finish();

    /// Returns a field that holds one number, or TIFF's default for it, or else 0.
    template <class Number>
    Number field(std::uint32_t tag) const {
        Number value = 0;
        TIFFGetFieldDefaulted(get(), tag, &value);
        return value;
    }
    /// Returns a field that holds bytes, which is empty if the file lacks it.
    std::string_view block(std::uint32_t tag) const;

private:
    void open(const char* mode);

    std::string written_;
    std::string_view bytes_;
    std::size_t position_ = 0;
    std::string first_error_;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace weft::codec
