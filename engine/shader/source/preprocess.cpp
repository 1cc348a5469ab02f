#include "shader/source/preprocess.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/codes.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "shader/codes.h"
#include "shader/compile.h"
#include "shader/source/include_path.h"
#include "shader/source/macros.h"
#include "shader/source/version.h"

namespace weft::glsl {
namespace {

/// Defines `__VERSION__`, `GL_ES` and the like, as a compiler for the author's own version would.
void define_version_macros(GlslVersion version, Macros& macros, TokenStore& store) {
    const auto define = [&](const char* name, int value) {
        macros.set(store.generate(name, {})[0], store.generate(std::to_string(value), {}));
    };
    define("__VERSION__", version.number);
    define("__FILE__", 0);
    if (version.es) define("GL_ES", 1);
    if (version.es || version.number >= 130) define("GL_FRAGMENT_PRECISION_HIGH", 1);
    if (!version.es && version.number >= 150) define("GL_core_profile", 1);
    if (version.compatibility) define("GL_compatibility_profile", 1);
}

/// Makes a macro of an entry of a graph's `defines`. Its value is only ever tokens, so it cannot hold a directive.
void add_define(const Define& define, Macros& macros, TokenStore& store, Diagnostics& diagnostics) {
    const auto scan = [&](std::string_view text) { return store.scan(MappedText::generated(text, define.at)); };
    const Tokens name = scan(define.name);
    if (name.size() != 1 || !name[0].is_identifier() || name[0] != define.name) {
        diagnostics.report(code::invalid_define, define.at, fmt::format("'{}' cannot be a macro's name", define.name),
                           "use letters, digits and '_', and do not start with a digit");
        return;
    }
    Tokens value = scan(define.value);
    if (std::ranges::any_of(value, [](const Token& token) { return token.text.starts_with('#'); })) {
        diagnostics.report(code::invalid_define, define.at,
                           fmt::format("the value of define '{}' cannot hold a '#'", define.name),
                           "put directives in the shader itself");
        return;
    }
    for (Token& token : value) token.starts_line = false;
    macros.set(name[0], std::move(value));
}

namespace fs = std::filesystem;

const Token& macro_name(const Token& directive, TokenSpan rest) {
    if (!token_at(rest, 0).is_identifier()) fail(directive, fmt::format("'#{}' needs a macro's name", directive.text));
    return rest[0];
}

/// Returns one path for all the ways to name a file.
fs::path identity(const fs::path& path) {
    std::error_code error;
    fs::path canonical = fs::canonical(path, error);
    return error ? path : canonical;
}

class Preprocessor {
public:
    Preprocessor(TokenStore& store, FileReader& files, Diagnostics& diagnostics)
        : store_(store), files_(files), diagnostics_(diagnostics), macros_(store) {}

    Unit run(const ShaderSource& source) {
        unit_.stage = source.stage;
        unit_.start = source.text.origin(0);
        if (unit_.start) included_.insert(identity(unit_.start.file->path()));
        define_version_macros(unit_.version, macros_, store_);
        for (const Define& define : source.defines) add_define(define, macros_, store_, diagnostics_);
        read(source.text, source.folder, 0);
        flush();
        return std::move(unit_);
    }

private:
    /// A Branch is an `#if` that is still open.
    struct Branch {
        Token opened;
        bool active;
        bool settled;  ///< No later arm can be taken.
        bool in_else = false;
    };

    void read(MappedText text, const fs::path& folder, int depth) {
        bytes_ += text.text().size();
        const Tokens tokens = store_.scan(std::move(text));
        token_count_ += tokens.size();
        if (bytes_ > limits::source_bytes || token_count_ > most_tokens) {
            throw Failure(code::limit, unit_.start,
                          fmt::format("with its includes, the shader passes the limit of {} MiB or {} tokens",
                                      limits::source_bytes >> 20, most_tokens));
        }
        std::vector<Branch> branches;
        for (auto start = tokens.begin(); start != tokens.end();) {
            const auto end = std::find_if(start + 1, tokens.end(), [](const Token& next) { return next.starts_line; });
            const TokenSpan line(start, end);
            start = end;
            const bool active = branches.empty() || branches.back().active;
            if (line[0] == "#" && is_one_of(token_at(line, 1).text, "if ifdef ifndef elif")) {
                for (const Token& token : line.subspan(2)) unit_.conditions.insert(token.text);
            }
            if (line[0] != "#") {
                if (active) text_.insert(text_.end(), line.begin(), line.end());
            } else if (is_one_of(token_at(line, 1).text, "if ifdef ifndef")) {
                const bool taken = active && holds(line[1], line.subspan(2));
                branches.push_back({line[1], taken, taken || !active});
            } else if (is_one_of(token_at(line, 1).text, "elif else endif")) {
                next_arm(line[1], line.subspan(2), branches);
            } else if (active && line.size() > 1) {
                obey(line[1], line.subspan(2), folder, depth);
            }
        }
        if (branches.empty()) return;
        fail(branches.back().opened, fmt::format("this '#{}' has no '#endif'", branches.back().opened.text));
    }

    bool holds(const Token& directive, TokenSpan rest) {
        if (directive == "if" || directive == "elif") return evaluate_condition(directive, rest, macros_);
        return macros_.is_defined(macro_name(directive, rest).text) == (directive == "ifdef");
    }

    void next_arm(const Token& directive, TokenSpan rest, std::vector<Branch>& branches) {
        if (branches.empty()) fail(directive, fmt::format("this '#{}' has no '#if'", directive.text));
        if (directive == "endif") return branches.pop_back();
        Branch& branch = branches.back();
        if (branch.in_else) fail(directive, fmt::format("this '#{}' follows an '#else'", directive.text));
        if (directive == "else" && token_at(rest, 0) == "if")
            fail(directive, "'#else if' is not GLSL", "write '#elif'");
        branch.in_else = directive == "else";
        branch.active = !branch.settled && (branch.in_else || holds(directive, rest));
        branch.settled |= branch.active;
    }

    void obey(const Token& directive, TokenSpan rest, const fs::path& folder, int depth) {
        flush();
        if (directive == "define") {
            unit_.macros.insert(macro_name(directive, rest).text);
            macros_.define(rest);
        } else if (directive == "undef") {
            macros_.undefine(macro_name(directive, rest).text);
        } else if (directive == "include") {
            include(directive, rest, folder, depth);
        } else if (directive == "pragma" && token_at(rest, 0) == "include") {  // This is openFrameworks' spelling.
            include(rest[0], rest.subspan(1), folder, depth);
        } else if (directive == "version") {
            set_version(read_version(directive, rest), depth);
        } else if (directive == "extension") {
            extension(directive, rest);
        } else if (directive == "error") {
            fail(directive, "#error " + spelling(rest));
        } else if (directive == "pragma") {
            const std::string pragma = "#pragma " + spelling(rest);
            if (pragma == "#pragma STDGL invariant(all)" && unit_.stage != Stage::fragment) {
                unit_.directives.push_back({pragma, directive.at()});
            }
        } else if (directive != "line") {  // Messages name the true line, whatever `#line` says.
            const auto known =
                split_words("define undef if ifdef ifndef elif else endif include version extension error pragma line");
            fail(directive, fmt::format("unknown directive '#{}'", directive.text), suggestion(directive.text, known));
        }
    }

    void include(const Token& directive, TokenSpan rest, const fs::path& folder, int depth) {
        const Tokens name = macros_.expand(rest);
        if (token_at(name, 0).kind != TokenKind::string || name.size() > 2 || (name.size() == 2 && name[1] != ";")) {
            fail(directive, "'#include' needs a file's name in double quotes", "write #include \"file.glsl\"");
        }
        const fs::path path = find_include(name[0].text.substr(1, name[0].text.size() - 2), folder);
        if (!included_.insert(identity(path)).second) return;
        if (depth >= limits::nesting) {
            throw Failure(code::limit, name[0].at(),
                          fmt::format("includes nest past the limit of {}", limits::nesting));
        }
        std::shared_ptr<const SourceFile> file;
        try {
            file = files_.text(path);
        } catch (const Failure& failure) {
            Diagnostic missing = failure.diagnostic();
            if (missing.hint.empty() && name[0].text.starts_with("\"lygia/"))
                missing.hint = "put LYGIA's folder beside the shader, above it, or in a folder of WEFT_INCLUDE_PATH";
            diagnostics_.add(std::move(missing), name[0].at());
            return;
        }
        read(MappedText(file), path.parent_path(), depth + 1);
    }

    /// An included file's version counts only if it comes before all code, and before any other.
    void set_version(GlslVersion version, int depth) {
        if (has_version_ || (depth > 0 && !unit_.tokens.empty())) return;
        has_version_ = true;
        unit_.version = version;
        define_version_macros(version, macros_, store_);
    }

    void extension(const Token& directive, TokenSpan rest) {
        if (rest.size() != 3 || !rest[0].is_identifier() || rest[1] != ":" ||
            !is_one_of(rest[2].text, "require enable warn disable")) {
            fail(directive, "malformed '#extension'", "write '#extension NAME : enable', or ': require'");
        }
        const Token& name = rest[0];
        if (is_absorbed_extension(name.text)) return;
        if (rest[2] == "require" || (rest[2] == "enable" && name.text.starts_with("GL_ARB_"))) {
            macros_.set(name, store_.generate("1", {}));
        }
        unit_.directives.push_back({fmt::format("#extension {} : {}", name.text, rest[2].text), name.at()});
    }

    /// Text waits until a directive could change its meaning, as a macro's arguments may span lines and `#if`s.
    void flush() {
        const Tokens expanded = macros_.expand(text_);
        unit_.tokens.insert(unit_.tokens.end(), expanded.begin(), expanded.end());
        text_.clear();
        enforce_limit(unit_.tokens.size(), most_tokens, "tokens", token_at(unit_.tokens, most_tokens));
    }

    TokenStore& store_;
    FileReader& files_;
    Diagnostics& diagnostics_;
    Macros macros_;
    Unit unit_;
    Tokens text_;
    std::set<fs::path> included_;
    bool has_version_ = false;
    std::size_t bytes_ = 0;
    std::size_t token_count_ = 0;
};

}  // namespace

Unit preprocess(const ShaderSource& source, TokenStore& store, FileReader& files, Diagnostics& diagnostics) {
    return Preprocessor(store, files, diagnostics).run(source);
}

}  // namespace weft::glsl
