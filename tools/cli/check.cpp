#include <algorithm>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/report.h"

namespace weft::cli {

void CheckCommand::run() const {
    if (json && !videos_opened) {
        emit(to_json(videos_opened.diagnostics));
        throw Stop{Exit::failure};
    }
    std::vector<Diagnostic> all;
    for (std::string graph : graphs) {
        CheckCommand own = *this;
        own.open_model(graph);
        const auto earlier = static_cast<std::ptrdiff_t>(all.size());
        for (Diagnostic& found : Pipeline::load(graph, own.settings()).diagnostics) {
            // Graphs that share a shader would each report its faults.
            if (std::count(all.begin(), all.begin() + earlier, found) == 0) all.push_back(std::move(found));
        }
    }
    if (json) {
        emit(to_json(all));
    } else {
        print(all);
    }
    if (has_errors(all)) throw Stop{status_for(all)};
    if (strict && !all.empty()) throw Stop{Exit::failure};
}

}  // namespace weft::cli
