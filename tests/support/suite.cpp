#include "tests/support/suite.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <iostream>
#include <map>

namespace shakedown::testing {
namespace {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& suites() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool addSuite(const char* name, std::function<std::unique_ptr<QObject>()> make) {
    return suites().emplace(name, std::move(make)).second;
}

int runSuites(QStringList arguments) {
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    arguments << "-nocrashhandler"; // Qt's own can loop for ever on an abort.
    const QTemporaryDir cache;
    for (const char* name : {"XDG_CACHE_HOME", "XDG_DATA_HOME"})
        qputenv(name, cache.path().toUtf8());
    const QString samples = qEnvironmentVariable("SHAKEDOWN_SAMPLES");
    if (!samples.isEmpty() && !QFileInfo(samples).isDir()) {
        std::cout << "FAIL!  : SHAKEDOWN_SAMPLES names " << samples.toStdString() << ", which is no folder\n";
        return 1;
    }
    const QString except = "except=";
    const auto isWanted = [&](const QString& name) {
        return wanted.startsWith(except) ? !wanted.mid(except.size()).split(',').contains(name)
                                         : wanted.isEmpty() || wanted == name;
    };
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        try {
            failures += isWanted(name) ? QTest::qExec(make().get(), arguments) : 0;
        } catch (const std::exception& error) {
            std::cout << "The exception was: " << error.what() << '\n';
            ++failures;
        }
    }
    return failures == 0 ? 0 : 1;
}

} // namespace shakedown::testing
