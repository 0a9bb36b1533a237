#include "core/base/random.h"
#include "core/run/recorder.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void aSnapshotIsUntouchedByLaterRows() {
        ColumnWriter writer;
        for (int row = 0; row < 3000; ++row)
            writer.append(row);
        const Column early = writer.snapshot();
        for (int row = 0; row < 3000; ++row)
            writer.append(-1);
        QCOMPARE(early.size(), 3000U);
        QCOMPARE(early.extent(0, early.size()).low, 0.0);
        QCOMPARE(writer.snapshot().extent(0, 6000).low, -1.0);
    }

    void summariesAgreeWithAPlainScan() {
        Random random(3);
        const Column column = columnOf(9000, [&](std::size_t row) { return row % 7 == 0 ? missing : random.next(); });
        for (int trial = 0; trial < 100; ++trial) {
            const auto first = static_cast<std::size_t>(random.between(0, 4000));
            const auto end = static_cast<std::size_t>(random.between(4002, 9000));
            double highest = 0;
            for (std::size_t row = first; row < end; ++row)
                highest = std::fmax(highest, column[row]);
            QVERIFY(column.extent(first, end).high == highest);
        }
    }

    void numbersInterpolateAndStatesHoldButNotAcrossAGap() {
        const Axis axis = evenAxis("time", "s", 1, 4);
        const Column values = columnOf(4, [](std::size_t row) { return Numbers{0, 10, missing, 30}[row]; });
        QCOMPARE(sampleAt(axis, values, 0.25), 2.5);
        QCOMPARE(sampleAt(axis, values, 0.25, true), 0.0);
        QCOMPARE(sampleAt(axis, values, 1), 10.0);
        QVERIFY(std::isnan(sampleAt(axis, values, 1.5)));
        QVERIFY(std::isnan(sampleAt(axis, values, 3.5)));
    }

    void theHashSeesOneBitAndTheOrder() {
        const auto hashOf = [](const Numbers& frame) {
            Recorder recorder(false);
            recorder.declareChannels({{"a"}, {"b"}}, 10, {});
            recorder.addFrame(frame);
            return recorder.snapshot(true).hash;
        };
        QVERIFY(hashOf({1, 2}) == hashOf({1, 2}));
        QVERIFY(hashOf({1, 2}) != hashOf({2, 1}));
        QVERIFY(hashOf({1, 2}) != hashOf({-1, -2}));
        QVERIFY(hashOf({1, 2}) != hashOf({1, std::nextafter(2.0, 3.0)}));
    }
};

SHAKEDOWN_SUITE(TableTest)

} // namespace shakedown::testing

#include "table_test.moc"
