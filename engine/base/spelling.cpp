#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include <fmt/core.h>

#include "base/uniform_names.h"

namespace weft {
namespace {

/// Counts the edits that turn one word into another. A swap of neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

/// A word that is not a transform's name must be within a slip of the fingers of one to be taken for it.
bool is_another_matrix(std::string_view word, std::string_view candidate, std::size_t distance) {
    const auto meant = matrix_meaning(word);
    const auto offered = matrix_meaning(candidate);
    if (meant && offered) return meant != offered;
    return (meant || offered) && distance > 2;
}

}  // namespace

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

std::string plain_word(std::string_view name) {
    std::string plain = ascii_lower(name);
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return plain;
}

bool is_listed(std::string_view word, std::string_view list) {
    for (std::size_t start = 0; start < list.size();) {
        const std::size_t end = std::min(list.find(' ', start), list.size());
        if (list.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

std::optional<std::string> closest_spelling(std::string_view word, std::span<const std::string> candidates) {
    constexpr std::size_t longest_word = 128;  // The distance is quadratic in length.
    if (word.size() > longest_word) return std::nullopt;
    const std::string lower = ascii_lower(word);
    std::optional<std::string> best;
    std::size_t best_distance = (word.size() + 1) / 3 + 1;
    for (const std::string& candidate : candidates) {
        if (candidate.size() >= word.size() + best_distance) continue;
        const std::size_t distance = edit_distance(lower, ascii_lower(candidate));
        if (distance < best_distance && !is_another_matrix(word, candidate, distance)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string quoted_list(std::span<const std::string> words, std::string_view conjunction) {
    constexpr std::size_t most_words = 24;
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i == most_words) return fmt::format("{} {} {} more", list, conjunction, words.size() - i);
        if (i > 0) list += i + 1 == words.size() ? fmt::format(" {} ", conjunction) : ", ";
        list += fmt::format("'{}'", words[i]);
    }
    return list;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates) {
    if (const auto closest = closest_spelling(word, candidates)) return fmt::format("did you mean '{}'?", *closest);
    return candidates.empty() ? "" : "expected " + quoted_list(candidates);
}

}  // namespace weft
