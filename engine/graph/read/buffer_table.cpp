#include "assets/table/table.h"
#include "graph/read/table.h"

namespace weft::syntax {
namespace {

using Listed = BufferAttribute::Listed;
using Columns = BufferAttribute::Columns;
using Each = BufferAttribute::Each;
using Random = BufferAttribute::Random;

/// A WrittenAttribute is an attribute being read. Its elements' lengths can be checked once its type is known.
struct WrittenAttribute : BufferAttribute {
    std::vector<Value> elements;
};

void parse_columns(const Json& json, WrittenAttribute& attribute, Reading& reading) {
    Columns& source = attribute.source.emplace<Columns>();
    const auto* names = json.get_if<Json::List>();
    for (const Json& name : names ? std::span(*names) : std::span(&json, 1)) {
        source.columns.push_back({text().read(name, reading), reading.at(name)});
    }
}

void parse_each(const Json& json, WrittenAttribute& attribute, Reading& reading) {
    reading.has_index = true;
    reading.attempt([&] { attribute.source = Each{value({}).read(json, reading)}; });
    reading.has_index = false;
}

void settle_source(WrittenAttribute& attribute) {
    const std::vector<std::string> sources{"values", "columns", "each", "random"};
    std::vector<std::string> given = sources;
    std::erase_if(given, [&](const std::string& key) { return !attribute.has(key); });
    if (given.empty()) {
        const int components = component_count(attribute.type);
        attribute.source = Each{{std::vector<Term>(components, 0.0), components}};
        attribute.has_source = false;
    }
    if (given.size() > 1) {
        throw Failure(code::conflicting_keys, attribute.place(given[1]),
                      "an attribute has one source, but this has " + quoted_list(given, "and"));
    }
}

void finish_attribute(WrittenAttribute& attribute, Reading&) {
    settle_source(attribute);
    const int components = component_count(attribute.type);
    if (auto* listed = std::get_if<Listed>(&attribute.source)) {
        listed->numbers.at = attribute.place("values");
        for (const Value& element : attribute.elements) {
            require_length(element.size, {components}, element.at);
            listed->numbers.terms.insert(listed->numbers.terms.end(), element.terms.begin(), element.terms.end());
            listed->numbers.size += components;
        }
    } else if (const auto* columns = std::get_if<Columns>(&attribute.source)) {
        if (std::ssize(columns->columns) == components) return;
        throw Failure(code::wrong_length, attribute.place("columns"),
                      fmt::format("this type needs {} columns, not {}", components, columns->columns.size()));
    } else if (const auto* each = std::get_if<Each>(&attribute.source)) {
        require_length(each->element.size, {components}, each->element.at);
    } else {
        const auto& random = std::get<Random>(attribute.source);
        const std::vector<int> lengths = components == 1 ? std::vector{1} : std::vector{1, components};
        for (const Value* bound : {&random.min, &random.max}) require_length(bound->size, lengths, bound->at);
    }
}

Syntax<BufferAttribute> buffer_attribute() {
    const auto seed =
        via<std::uint32_t>(whole_number(0, std::numeric_limits<std::uint32_t>::max()),
                           [](double whole, auto& result, Reading&) { result = static_cast<std::uint32_t>(whole); });
    const auto random = record<Random>(
        "random source", {
                             key("min", &Random::min, value({}), "The least: one number, or one for each component."),
                             key("max", &Random::max, value({}), "The bound above."),
                             key("seed", &Random::seed, seed, "The same seed gives the same numbers everywhere."),
                         });
    const auto names = Schema::make({Schema::Kind::any_of, {text().schema, list(text()).schema}});
    const auto written = record<WrittenAttribute>(
        "buffer attribute",
        {
            key("type", &BufferAttribute::type, word(attribute_types, &AttributeTypeInfo::type),
                "The type of the vertex shader's input.")
                .required(),
            key("divisor", &BufferAttribute::divisor, integer(1), "How many instances in a row share an element."),
            key("values", &WrittenAttribute::elements, list(value({})), "The elements, listed."),
            key("columns", Syntax<WrittenAttribute>{names, parse_columns}, "The columns of the buffer's file to take."),
            key("each", Syntax<WrittenAttribute>{value().schema, parse_each}, "A value, evaluated for each index."),
            key("random", &BufferAttribute::source, random, "Uniform random numbers."),
        },
        finish_attribute);
    return {written.schema, [written](const Json& json, BufferAttribute& result, Reading& reading) {
                WrittenAttribute attribute{result};
                written.parse(json, attribute, reading);
                result = std::move(static_cast<BufferAttribute&>(attribute));
            }};
}

void load_table(Buffer& buffer, Reading& reading) {
    std::vector<ColumnName> wanted;
    for (BufferAttribute& attribute : buffer.attributes) {
        auto* source = std::get_if<Columns>(&attribute.source);
        if (!source) continue;
        if (!buffer.file)
            throw Failure(code::missing_key, attribute.place("columns"), "'columns' need the buffer's 'file'");
        for (auto& column : source->columns) {
            column.value = wanted.size();
            wanted.push_back({column.name, column.at});
        }
    }
    if (!buffer.file) return;
    buffer.table =
        Reading::loaded(reading.resources.table(*buffer.file, wanted, buffer.place("file"), reading.diagnostics));
}

double default_count(const Buffer& buffer) {
    if (buffer.table) return static_cast<double>(buffer.table->rows);
    for (const BufferAttribute& attribute : buffer.attributes) {
        if (const auto* listed = std::get_if<Listed>(&attribute.source)) {
            return 1.0 * listed->numbers.size / component_count(attribute.type) * attribute.divisor;
        }
    }
    throw Failure(code::missing_key, buffer.at, "this buffer needs a 'count'",
                  "only a 'file' or 'values' can stand for it");
}

void finish_buffer(Buffer& buffer, Reading& reading) {
    load_table(buffer, reading);
    if (!buffer.count) buffer.count = {{default_count(buffer)}, 1, buffer.at};
}

}  // namespace

Syntax<Buffer> buffer() {
    return record<Buffer>("buffer",
                          {
                              key("count", &Buffer::count, value(),
                                  "How many instances. By default, as many as the file or the values give."),
                              key("file", &Buffer::file, path(), "A CSV file with a header."),
                              key("attributes", &Buffer::attributes, declarations(buffer_attribute()),
                                  "By the names of vertex shader inputs."),
                              key("persistent", &Buffer::persistent, boolean(),
                                  "Keep what compute passes write from one frame to the next."),
                              key("reset", &Buffer::reset, value(),
                                  "In a frame where this is not 0, it starts from its declared contents."),
                              key("counted", &Buffer::counted, boolean(),
                                  "It starts with a uint, in which a compute pass counts the instances to draw."),
                          },
                          finish_buffer);
}

}  // namespace weft::syntax
