#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/temp_dir.h"

/// Running real programs in tests, with no shell.
namespace weft::test {

struct CommandOptions {
    std::filesystem::path folder;                    ///< The working folder; empty for the test's own.
    std::map<std::string, std::string> environment;  ///< Added to the test's own, or put in its place.
};

struct Outcome {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string err;
};

/// A running program, in a process group of its own. It is killed if nothing waited for it.
class Command {
public:
    /// The first argument is the program: a path, or a name on the PATH. Throws if it cannot start.
    explicit Command(std::vector<std::string> arguments, const CommandOptions& options = {});
    ~Command();
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;

    int id() const { return id_; }
    /// What it has written so far.
    Outcome so_far() const;
    Outcome wait();

private:
    TempDir streams_;
    int id_ = 0;
    bool ended_ = false;
};

Outcome run(std::vector<std::string> arguments, const CommandOptions& options = {});

/// The path of the `weft` program that was built with the tests.
std::string weft_program();
Outcome run_weft(std::vector<std::string> arguments, const CommandOptions& options = {});

}  // namespace weft::test
