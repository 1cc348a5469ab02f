#include "support/command.h"

#include <csignal>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "support/project.h"

namespace weft::test {
namespace {

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        if (!changes.contains(std::string(text.substr(0, text.find('='))))) entries.emplace_back(text);
    }
    for (const auto& [name, value] : changes) entries.emplace_back(name).append("=").append(value);
    return entries;
}

std::vector<char*> null_ended(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
}

}  // namespace

Command::Command(std::vector<std::string> arguments, const CommandOptions& options) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());

    // Tests that were started in the background have Ctrl-C ignored, which their programs must not inherit.
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    std::vector<std::string> environment = environment_with(options.environment);
    const int error = posix_spawnp(&id_, arguments.at(0).c_str(), &actions, &attributes, null_ended(arguments).data(),
                                   null_ended(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
}

Command::~Command() {
    if (ended_) return;
    ::kill(-id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

Outcome Command::so_far() const {
    return {0, FileReader().bytes(streams_ / "out"), FileReader().bytes(streams_ / "err")};
}

Outcome Command::wait() {
    int status = 0;
    ended_ = ::waitpid(id_, &status, 0) == id_;
    if (!ended_) throw std::system_error(errno, std::generic_category(), "cannot wait for a program");
    Outcome outcome = so_far();
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return outcome;
}

Outcome run(std::vector<std::string> arguments, const CommandOptions& options) {
    return Command(std::move(arguments), options).wait();
}

std::string weft_program() { return (binary_dir() / "weft").string(); }

Outcome run_weft(std::vector<std::string> arguments, const CommandOptions& options) {
    arguments.insert(arguments.begin(), weft_program());
    return run(std::move(arguments), options);
}

}  // namespace weft::test
