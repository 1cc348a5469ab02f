// Prints the ms that a graph takes to load with its table, and then those that libcsv and from_chars take to parse that
// table alone: table_bench GRAPH TABLE
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <csv.h>
#include <weft/pipeline.h>

#include "timing.h"

namespace {

void add_cell(void* text, std::size_t length, void* numbers) {
    const char* start = static_cast<const char*>(text);
    std::from_chars(start, start + length, static_cast<std::vector<double>*>(numbers)->emplace_back());
}

void parse_alone(const char* table) {
    std::string text(std::filesystem::file_size(table), '\0');
    std::ifstream(table, std::ios::binary).read(text.data(), std::ssize(text));
    std::vector<double> numbers;
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_parse(&parser, text.data(), text.size(), add_cell, nullptr, &numbers);
    csv_free(&parser);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    bool loaded = true;
    std::printf("%f\n", bench::median_ms(3, CLOCK_MONOTONIC, [&] { loaded &= bool(weft::Pipeline::load(argv[1])); }));
    std::printf("%f\n", bench::median_ms(3, CLOCK_MONOTONIC, [&] { parse_alone(argv[2]); }));
    return loaded ? 0 : 1;
}
