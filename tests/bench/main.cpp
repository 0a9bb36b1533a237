#include "app/window/application.h"
#include "runner/study/worker.h"

#include <QTemporaryDir>

#include <benchmark/benchmark.h>

int main(int argc, char** argv) {
    if (shakedown::serveIfWorker(argc, argv))
        return 0;
    const QTemporaryDir settings;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"})
        qputenv(name, settings.path().toUtf8());
    const shakedown::Application application;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
