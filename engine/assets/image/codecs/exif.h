#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// EXIF is a TIFF file without pixels: a directory of tagged fields, some of which point to further directories. Weft
// moves those fields between EXIF blocks and real TIFF files without interpreting them. libexif cannot do that, as it
// reads no further than 64 KiB into a file, and libtiff copies only the fields that it knows, one type at a time.
namespace weft::codec {

/// A TiffField keeps its values as the bytes that the file holds.
struct TiffField {
    std::uint16_t type = 0;
    std::uint32_t count = 0;
    std::string bytes;
    std::size_t offset = 0;  ///< This is where the bytes were found.
};

using TiffDirectory = std::map<std::uint16_t, TiffField>;

/// These are the fields of a TIFF structure's first image. Later images, such as EXIF's thumbnail, are left out.
struct TiffFields {
    bool big_endian = false;
    TiffDirectory image;
    TiffDirectory camera;
    TiffDirectory gps;
    TiffDirectory interoperability;

    /// Reads what it can, and skips damaged fields. It gives no fields for bytes that are not classic TIFF.
    static TiffFields read(std::string_view bytes);

    /// Returns the value of a field that holds one 16-bit or 32-bit number.
    std::optional<std::uint32_t> number(const TiffDirectory& directory, std::uint16_t tag) const;
    void set_short(TiffDirectory& directory, std::uint16_t tag, std::uint16_t value) const;

    /// Appends the directories to a TIFF file of the same byte order, and points its header at them. An empty `file`
    /// becomes an EXIF block.
    void append_to(std::string& file) const;
};

}  // namespace weft::codec
