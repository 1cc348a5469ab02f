#include "assets/image/codecs/exif.h"

#include <algorithm>

namespace weft::codec {
namespace {

constexpr std::uint16_t camera_pointer = 0x8769;
constexpr std::uint16_t gps_pointer = 0x8825;
constexpr std::uint16_t interoperability_pointer = 0xA005;
constexpr std::uint16_t maker_note = 0x927C;

constexpr std::uint16_t short_type = 3;
constexpr std::uint16_t long_type = 4;
constexpr std::size_t entry_bytes = 12;
constexpr std::size_t tiff_header_bytes = 8;

/// Returns the size of one value of a field type, or 0 for an unknown type.
std::size_t value_bytes(std::uint32_t type) {
    constexpr std::size_t by_type[]{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4};
    return type < std::size(by_type) ? by_type[type] : 0;
}

std::uint32_t read_number(std::string_view bytes, bool big_endian) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | static_cast<std::uint8_t>(bytes[big_endian ? i : bytes.size() - 1 - i]);
    return value;
}

std::string number_bytes(std::size_t value, int size, bool big_endian) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * (big_endian ? size - 1 - i : i));
    return bytes;
}

TiffDirectory read_directory(std::string_view file, std::size_t start, bool big_endian) {
    TiffDirectory directory;
    if (start < tiff_header_bytes || start + 2 > file.size()) return directory;
    const auto number = [&](std::size_t at, std::size_t size) {
        return read_number(file.substr(at, size), big_endian);
    };
    const std::size_t end = std::min(start + 2 + entry_bytes * number(start, 2), file.size());
    std::size_t budget = file.size();  // Fields that overlap could otherwise hold far more than the file does.
    for (std::size_t at = start + 2; at + entry_bytes <= end; at += entry_bytes) {
        const auto type = static_cast<std::uint16_t>(number(at + 2, 2));
        const std::uint32_t count = number(at + 4, 4);
        const std::size_t size = value_bytes(type) * count;
        const std::size_t offset = size <= 4 ? at + 8 : number(at + 8, 4);
        if (size == 0 || size > budget || offset + size > file.size()) continue;
        budget -= size;
        directory[number(at, 2)] = {type, count, std::string(file.substr(offset, size)), offset};
    }
    return directory;
}

/// Appends bytes at an even offset, as TIFF requires, and returns that offset.
std::size_t append_aligned(std::string& file, std::string_view bytes) {
    file.append(file.size() % 2, '\0').append(bytes);
    return file.size() - bytes.size();
}

std::size_t append_directory(std::string& file, const TiffDirectory& directory, bool big_endian) {
    std::string entries = number_bytes(directory.size(), 2, big_endian);
    for (const auto& [tag, field] : directory) {
        entries += number_bytes(tag, 2, big_endian) + number_bytes(field.type, 2, big_endian) +
                   number_bytes(field.count, 4, big_endian);
        const std::size_t size = field.bytes.size();
        if (size <= 4) {
            entries.append(field.bytes).append(4 - size, '\0');
        } else {
            const bool in_place = field.offset >= tiff_header_bytes && field.offset < file.size() &&
                                  file.compare(field.offset, size, field.bytes) == 0;
            entries += number_bytes(in_place ? field.offset : append_aligned(file, field.bytes), 4, big_endian);
        }
    }
    return append_aligned(file, entries.append(4, '\0'));
}

}  // namespace

TiffFields TiffFields::read(std::string_view bytes) {
    using namespace std::string_view_literals;
    TiffFields fields{bytes.starts_with("MM\0*"sv)};
    if (bytes.size() < tiff_header_bytes || !(fields.big_endian || bytes.starts_with("II*\0"sv))) return fields;
    const auto follow = [&](TiffDirectory& parent, std::uint16_t pointer) {
        const std::uint32_t start = fields.number(parent, pointer).value_or(0);
        parent.erase(pointer);
        return read_directory(bytes, start, fields.big_endian);
    };
    fields.image = read_directory(bytes, read_number(bytes.substr(4, 4), fields.big_endian), fields.big_endian);
    fields.camera = follow(fields.image, camera_pointer);
    fields.gps = follow(fields.image, gps_pointer);
    fields.interoperability = follow(fields.camera, interoperability_pointer);
    return fields;
}

std::optional<std::uint32_t> TiffFields::number(const TiffDirectory& directory, std::uint16_t tag) const {
    const auto found = directory.find(tag);
    if (found == directory.end() || found->second.count != 1 || found->second.bytes.size() > 4) return std::nullopt;
    return read_number(found->second.bytes, big_endian);
}

void TiffFields::set_short(TiffDirectory& directory, std::uint16_t tag, std::uint16_t value) const {
    directory[tag] = {short_type, 1, number_bytes(value, 2, big_endian)};
}

void TiffFields::append_to(std::string& file) const {
    if (file.empty()) {
        file = (big_endian ? "MM" : "II") + number_bytes(42, 2, big_endian) + std::string(4, '\0');
        // Some makers' notes hold offsets from the start of the block, so a note stays where it was if that is near.
        constexpr std::size_t most_padding = 8192;
        const auto note = camera.find(maker_note);
        if (note != camera.end() && note->second.offset >= file.size() && note->second.offset <= most_padding)
            file.append(note->second.offset - file.size(), '\0').append(note->second.bytes);
    }
    const auto link = [&](TiffDirectory& parent, std::uint16_t pointer, const TiffDirectory& child) {
        if (child.empty()) return;
        parent[pointer] = {long_type, 1, number_bytes(append_directory(file, child, big_endian), 4, big_endian)};
    };
    TiffDirectory linked_image = image;
    TiffDirectory linked_camera = camera;
    link(linked_camera, interoperability_pointer, interoperability);
    link(linked_image, camera_pointer, linked_camera);
    link(linked_image, gps_pointer, gps);
    const std::size_t first = append_directory(file, linked_image, big_endian);
    file.replace(4, 4, number_bytes(first, 4, big_endian));
}

}  // namespace weft::codec
