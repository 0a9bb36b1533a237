#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace shakedown::testing {

/// Returns true, so that it can initialise a constant.
bool addSuite(const char* name, std::function<std::unique_ptr<QObject>()> make);
/// Runs every suite, or the one that the first argument names, or all but those that it lists as `except=A,B`.
/// Further arguments go to Qt Test.
int runSuites(QStringList arguments);

} // namespace shakedown::testing

#define SHAKEDOWN_SUITE(Suite)                                                                                         \
    const bool added##Suite = shakedown::testing::addSuite(#Suite, [] { return std::make_unique<Suite>(); });

#define COMPARE_TEXT(actual, expected) QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string whole = std::string() + (text);                                                              \
        QVERIFY2(whole.find(part) != std::string::npos, ("no \"" + std::string(part) + "\" in: " + whole).c_str());    \
    } while (false)

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double measured = (actual);                                                                              \
        QVERIFY2(std::abs(measured - (expected)) <= (tolerance),                                                       \
                 qPrintable(QString(#actual " is %1, not %2").arg(measured).arg(expected)));                           \
    } while (false)
