#include "tests/support/fixtures.h"
#include "tests/support/fuzz_targets.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// The inputs that the fuzzers start from, and those that once broke a parser.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsReadOrRefused() {
        for (const auto& [name, target] : fuzzTargets()) {
            const QFileInfoList inputs =
                QDir(QString::fromStdString(sourceFile("tests/fuzz/inputs/" + name))).entryInfoList(QDir::Files);
            QVERIFY2(!inputs.empty(), name.c_str());
            for (const QFileInfo& input : inputs)
                QVERIFY_THROWS_NO_EXCEPTION(target(contentOf(input.filePath().toStdString())));
        }
    }
};

SHAKEDOWN_SUITE(FuzzInputsTest)

} // namespace shakedown::testing

#include "fuzz_inputs_test.moc"
