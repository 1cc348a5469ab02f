#include "graph/elements.h"

#include <charconv>

namespace weft {

std::optional<ElementName> parse_element_name(std::string_view name) {
    const std::size_t bracket = name.rfind('[');
    if (bracket == std::string_view::npos || !name.ends_with(']')) return std::nullopt;
    ElementName element{name.substr(0, bracket)};
    const auto [end, error] = std::from_chars(&name[bracket + 1], &name.back(), element.index);
    return error == std::errc{} && end == &name.back() && element.index >= 0 ? std::optional(element) : std::nullopt;
}

std::map<int, const Entry<UniformValue>*> find_elements(const DrawSite& site, const Uniform& uniform) {
    std::map<int, const Entry<UniformValue>*> elements;
    if (uniform.type.array_length == 0) return elements;
    const auto names_it = [&](std::string_view name) {
        return name == uniform.name || (!name.empty() && name == uniform.qualified_name);
    };
    const auto* material = site.draw ? find_entry(site.draw->materials, site.part.material.name) : nullptr;
    for (const Bindings* bindings :
         std::array<const Bindings*, 3>{material ? &material->value : nullptr, site.draw, &site.pass}) {
        if (!bindings) continue;
        bool sets_whole = false;
        for (const auto& entry : bindings->uniforms) {
            sets_whole = sets_whole || names_it(entry.name);
            const auto element = parse_element_name(entry.name);
            if (element && names_it(element->array) && element->index < uniform.type.array_length)
                elements.try_emplace(element->index, &entry);
        }
        if (sets_whole) break;
    }
    return elements;
}

}  // namespace weft
