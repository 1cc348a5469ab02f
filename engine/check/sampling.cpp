#include <fmt/core.h>

#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

/// `keys` is a texture, an attachment or an input, and `wrap` is the wrap that applies to it.
void check_border(const Node& keys, Wraps wrap, Diagnostics& diagnostics) {
    if (keys.broken || !keys.has("border") || wrap.contains(Wrap::border)) return;
    diagnostics.report(code::ignored_sampling, keys.place("border"),
                       R"(the "border" colour never shows, as no axis has that "wrap")", R"(add "wrap": "border")");
}

void check_unfiltered(const Node& keys, std::optional<Filter> filter, const Attachment& attachment,
                      Diagnostics& diagnostics) {
    const bool filters = filter.value_or(Filter::nearest) != Filter::nearest;
    if (!attachment.holds_integers() || (!filters && !keys.has("anisotropy"))) return;
    const char* const key = filters ? "filter" : "anisotropy";
    diagnostics.report(code::misplaced_key, keys.place(key),
                       fmt::format("'{}' holds integers, which cannot be filtered", attachment.name),
                       fmt::format(R"(remove "{}": integers are always read as "nearest")", key));
}

}  // namespace

void check_sampling_keys(const Graph& graph, Diagnostics& diagnostics) {
    // An input may ask for the border of something that is declared with another wrap.
    bool inputs_wrap = false;
    for_each<Pass>(graph, [&](const Pass& pass) {
        for (const Bindings* bindings : all_bindings(graph, pass)) {
            for (const auto& input : bindings->inputs)
                inputs_wrap = inputs_wrap || input.value.wrap.value_or(Wrap::clamp).contains(Wrap::border);
        }
    });
    for (const Texture& texture : graph.textures) {
        if (!inputs_wrap) check_border(texture, texture.wrap, diagnostics);
    }
    for (const Attachment& attachment : graph.attachments) {
        if (!inputs_wrap) check_border(attachment, attachment.wrap, diagnostics);
        check_unfiltered(attachment, attachment.filter, attachment, diagnostics);
    }
}

void check_input_sampling(const Graph& graph, const Input& input, Diagnostics& diagnostics) {
    if (const auto* texture = std::get_if<Id<Texture>>(&input.from))
        return check_border(input, input.wrap.value_or(graph.textures[*texture].wrap), diagnostics);
    const Attachment& attachment = graph.attachments[std::get<Id<Attachment>>(input.from)];
    check_border(input, input.wrap.value_or(attachment.wrap), diagnostics);
    check_unfiltered(input, input.filter, attachment, diagnostics);
}

}  // namespace weft::rules
