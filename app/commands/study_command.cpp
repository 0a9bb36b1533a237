#include "app/commands/study_command.h"

#include "app/commands/terminal.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "runner/write/authorship.h"

#include <atomic>
#include <condition_variable>
#include <csignal>

namespace shakedown {
namespace {

std::atomic<bool>& wasSignalled() {
    static std::atomic<bool> flag = false;
    return flag;
}

void noteSignal(int number) {
    wasSignalled() = true;
    std::signal(number, SIG_DFL);
}

} // namespace

/// A signal handler cannot safely use a stop source, so the handler sets a flag that this thread polls.
Interruption::Interruption()
    : m_watcher([this](const std::stop_token& done) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          for (std::condition_variable_any never; !done.stop_requested() && !wasSignalled();)
              never.wait_for(lock, done, std::chrono::milliseconds(20), [] { return false; });
          if (wasSignalled())
              m_stop.request_stop();
      }) {
    for (const int number : {SIGINT, SIGTERM})
        if (std::signal(number, noteSignal) == SIG_IGN)
            std::signal(number, SIG_IGN);
}

Interruption::~Interruption() {
    for (const int number : {SIGINT, SIGTERM})
        if (std::signal(number, SIG_DFL) == SIG_IGN)
            std::signal(number, SIG_IGN);
}

study::Options studyOptionsOf(const Arguments& arguments, const std::stop_token& stop) {
    return {arguments.jobs, stop, arguments.study.onlyChecks, arguments.study.skippedChecks};
}

std::vector<Variation> variationsOf(const Arguments& arguments, std::vector<Variation> named) {
    const std::ptrdiff_t own = std::ssize(named);
    for (const std::string& word : arguments.study.vary) {
        Variation variation = Variation::from(word, {"--vary"});
        if (variation.text.empty() && word.find('=') != std::string::npos)
            throw InputError({"--vary"},
                             inQuotes(word) + " has no values; leave out the `=` to use its slider's whole range");
        const auto same = std::ranges::find(named.begin(), named.begin() + own, variation.key, &Variation::key);
        (same == named.begin() + own ? named.emplace_back() : *same) = std::move(variation);
    }
    return named;
}

void clearForPart(const std::string& file, const WriteRules& rules) {
    if (extensionOf(file) == parts::ending && !startOfFile(file, 1).empty() && !bearsOurMark(file))
        writeOutput(rules, file, std::string_view());
}

study::SweepRequest sweepRequestOf(const Arguments& arguments, const std::stop_token& stop) {
    study::SweepRequest request{
        .options = studyOptionsOf(arguments, stop), .shard = arguments.shard, .fresh = arguments.fresh};
    if (!arguments.json)
        request.onProgress = [](const std::shared_ptr<const study::Sweep>& sweep) {
            showCaptionedProgress(sweep->rows.size(), sweep->planned,
                                  sweep->progressText() + "; " + std::to_string(sweep->failures()) + " failing");
        };
    return request;
}

} // namespace shakedown
