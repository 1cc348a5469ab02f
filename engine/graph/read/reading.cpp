#include "graph/read/reading.h"

#include "graph/read/hints.h"

namespace weft {

void Reading::report(const Diagnostic& diagnostic) {
    constexpr std::size_t most_reports = 300;
    diagnostics.add(diagnostic);
    ++faults;
    if (++reports == most_reports) throw TooManyErrors{};
}

bool Reading::attempt(const std::function<void()>& work) {
    const std::size_t faults_before = faults;
    try {
        work();
    } catch (const Failure& failure) {
        report(failure.diagnostic());
    } catch (const AlreadyReported&) {
        ++faults;
    }
    return faults == faults_before;
}

void Reading::fail_unknown(std::string_view kind, const std::string& name, const Location& at,
                           std::span<const std::string> known) const {
    if (lost_names) throw AlreadyReported{};
    std::string hint = syntax::undeclared_hint(kind, name, known);
    if (hint.empty()) hint = known.empty() ? "none is declared" : suggestion(name, known);
    throw Failure(code::unknown_name, at, fmt::format("there is no {} named '{}'", kind, name), hint);
}

}  // namespace weft
