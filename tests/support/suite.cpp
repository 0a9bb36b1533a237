#include "tests/support/suite.h"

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
    qputenv("QTEST_DISABLE_STACK_DUMP", "1"); // Attaching a debugger to a crash can hang.
    int failures = 0;
    for (const auto& [name, make] : suites())
        if (wanted.isEmpty() || wanted == name)
            failures += QTest::qExec(make().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace shakedown::testing
