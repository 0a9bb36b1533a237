#include "runner/batch/workers.h"
#include "core/base/stopwatch.h"
#include "core/platform/system.h"
#include "runner/batch/setup_recipe.h"
#include <QByteArray>
#include <iostream>

namespace shakedown {

// Each message is a line of base64, because file names and texts may hold any bytes. An answer's first byte says
// whether the rest is a result or an error.
namespace {

constexpr char resultMark = '=';
constexpr char errorMark = '!';
constexpr double secondsToLoad = 3600;

std::string encodedLine(std::string_view bytes) {
    return QByteArray(bytes.data(), std::ssize(bytes)).toBase64().toStdString();
}

std::string decodedLine(std::string_view line) {
    return QByteArray::fromBase64(QByteArray(line.data(), std::ssize(line))).toStdString();
}

std::optional<Workers::Answer> awaitAnswer(Child& worker, double timeout, const std::stop_token& stop) {
    for (const Stopwatch watch; !stop.stop_requested();) {
        if (const auto line = worker.receive(0.05)) {
            const std::string bytes = decodedLine(*line);
            if (bytes.starts_with(errorMark))
                throw InputError(fields::fromJson<Diagnostic>(fromCbor(std::string_view(bytes).substr(1))));
            if (bytes.starts_with(resultMark))
                return Workers::Answer{bytes.substr(1)};
        }
        if (worker.hasEnded())
            return Workers::Answer{.loss = worker.exitDescription()};
        if (watch.seconds() > timeout)
            return Workers::Answer{.loss = "gave no answer in " + roundedText(timeout) + " s"};
    }
    return std::nullopt;
}

/// Sends the result of `work`, or its error.
void answerWith(const std::function<std::string()>& work) {
    std::string answer;
    if (const auto problem = attempt([&] { answer = resultMark + work(); }))
        answer = errorMark + toCbor(fields::toJson(*problem));
    std::cout << encodedLine(answer) << '\n' << std::flush;
}

} // namespace

Workers::Workers(const Setup& setup, const nlohmann::json& task, double timeout)
    : m_opening(encodedLine(toCbor({{"setup", recipeOf(setup)}, {"task", task}}))), m_timeout(timeout) {}

std::optional<Workers::Answer> Workers::ask(std::string_view order, const std::stop_token& stop) {
    std::unique_ptr<Child> worker;
    if (const std::scoped_lock lock(m_mutex); !m_idle.empty()) {
        worker = std::move(m_idle.back());
        m_idle.pop_back();
    }
    if (!worker) {
        worker = std::make_unique<Child>(
            Child::Launch{{platform::programFile(), std::string(workerFlag)}, ".", {"shakedown"}});
        worker->send(m_opening);
        const std::optional<Answer> ready = awaitAnswer(*worker, secondsToLoad, stop);
        if (!ready)
            return std::nullopt;
        if (ready->loss)
            throw InputError({"shakedown"},
                             "a worker process " + *ready->loss + " while it was loading; try fewer --jobs");
    }
    worker->send(encodedLine(order));
    std::optional<Answer> answer = awaitAnswer(*worker, m_timeout, stop);
    if (const std::scoped_lock lock(m_mutex); answer && !answer->loss)
        m_idle.push_back(std::move(worker));
    return answer;
}

void serveOrders(const TaskStarter& start) {
    std::function<std::string(std::string_view)> work;
    for (std::string line; std::getline(std::cin, line);)
        answerWith([&, order = decodedLine(line)] {
            if (work)
                return work(order);
            const nlohmann::json opening = fromCbor(order);
            work = start(setupFrom(opening.at("setup")), opening.at("task"));
            return std::string();
        });
}

} // namespace shakedown
