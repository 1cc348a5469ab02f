#include "cli/interruption.h"

#include <atomic>
#include <csignal>
#include <thread>

#include <semaphore.h>
#include <weft/output.h>

#include "cli/report.h"

namespace weft::cli {
namespace {

sem_t signalled;
std::atomic<int> caught_signal;

/// A handler may do next to nothing, and the main thread may be deep in a long frame, so a thread does the rest.
void wake_tidier(int number) {
    caught_signal = number;
    sem_post(&signalled);
}

void tidy_up_when_woken() {
    while (sem_wait(&signalled) != 0) {
    }
    abandon_outputs();
    show_status({});
    // Ending by the signal itself tells a shell's loop to stop too.
    std::signal(caught_signal, SIG_DFL);
    std::raise(caught_signal);
}

}  // namespace

void tidy_up_on_signals() {
    sem_init(&signalled, 0, 0);
    std::thread(tidy_up_when_woken).detach();
    for (const int number : {SIGINT, SIGTERM, SIGQUIT, SIGXCPU}) std::signal(number, wake_tidier);
    if (std::signal(SIGHUP, wake_tidier) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
    // The write then fails, and is reported as a full disk is.
    for (const int number : {SIGXFSZ, SIGPIPE}) std::signal(number, SIG_IGN);
}

}  // namespace weft::cli
