#include "core/base/limits.h"
#include "core/platform/heap.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <future>
#include <malloc.h>

namespace shakedown::testing {

class HeapTest : public QObject {
    Q_OBJECT

    /// The MiB that the allocator hands back when another thread frees 24 MiB.
    static std::size_t handedBack() {
        const auto takeAndFree = [] {
            std::vector<std::string> blocks(24, std::string(limits::mebibyte, 'x'));
            const std::size_t held = mallinfo2().arena;
            blocks.clear();
            return (held - std::min(held, mallinfo2().arena)) / limits::mebibyte;
        };
        return std::async(std::launch::async, takeAndFree).get();
    }

private slots:
    void freedMemoryIsKeptOnlyWhileAStudyRuns() {
        if (isSanitized)
            QSKIP("The sanitizers bring their own allocator.");
        if (!QCoreApplication::arguments().contains(
                "HeapTest")) { // Other suites leave holes that would be filled first.
            QProcess alone;
            alone.start(QCoreApplication::applicationFilePath(), {"HeapTest"});
            QVERIFY(alone.waitForFinished());
            QVERIFY2(alone.exitStatus() == QProcess::NormalExit, alone.readAll().data());
            QVERIFY2(alone.exitCode() == 0, alone.readAll().data());
            return;
        }
        {
            const platform::KeptHeap study;
            { const platform::KeptHeap shorterStudy; }
            platform::giveBackFreedMemory();
            QCOMPARE(handedBack(), 0U);
        }
        QVERIFY(handedBack() >= 12);
    }
};

SHAKEDOWN_SUITE(HeapTest)

} // namespace shakedown::testing

#include "heap_test.moc"
