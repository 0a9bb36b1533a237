#include "runner/study/worker.h"
#include "runner/study/case_runner.h"
#include "runner/study/launching.h"
#include <nlohmann/json.hpp>

namespace shakedown {

bool serveIfWorker(int argc, char** argv) {
    if (argc != 2 || argv[1] != workerFlag)
        return false;
    serveOrders([](Setup setup, const nlohmann::json& task) {
        return task.at("kind") == launchesKind ? serveLaunches(setup, task)
                                               : study::CaseRunner::serve(std::move(setup), task);
    });
    return true;
}

} // namespace shakedown
