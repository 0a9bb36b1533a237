#include "analysis/signals/spectrum.h"
#include "analysis/signals/statistics.h"
#include "analysis/trail/positions.h"
#include "core/base/text.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <cmath>
#include <numbers>

namespace shakedown::testing {

class SignalsTest : public QObject {
    Q_OBJECT

    static Column columnFrom(const Numbers& values) {
        return columnOf(values.size(), [&](std::size_t row) { return values[row]; });
    }

private slots:
    void statisticsSkipGapsAndKeepDigitsFarFromZero() {
        const Statistics all = statisticsOf(columnFrom({-50, 1e9 + 1, missing, 1e9 + 3, 1e9 + 5, 70}), {1, 5});
        QCOMPARE(all.count, 3U);
        QCOMPARE(all.mean, 1e9 + 3);
        VERIFY_NEAR(all.deviation, std::sqrt(8 / 3.0), 1e-12);
        QVERIFY(std::isnan(statisticsOf(columnFrom({missing}), {0, 1}).mean));
    }

    void aHistogramHasRoundEdgesAndCountsEverySample() {
        const Histogram spread = histogramOf({{}, columnFrom({0.1, 0.3, 0.35, missing, 0.99})}, {0, 5}, 10);
        QCOMPARE(spread.width, 0.1);
        QVERIFY(spread.counts == (std::vector<std::size_t>{1, 0, 2, 0, 0, 0, 0, 0, 1}));
        const Histogram gears = histogramOf({{}, columnFrom({1, 3, 3})}, {0, 3}, 10);
        QVERIFY(gears.from == 0.5);
        QVERIFY(gears.counts == (std::vector<std::size_t>{1, 0, 2}));
    }

    void aSpectrumFindsASineOnUnevenRowsWithGaps() {
        for (const std::size_t rows : {std::size_t{2000}, std::size_t{300'000}}) {
            TickWriter ticks;
            for (std::size_t row = 0; row < rows; ++row)
                ticks.append(static_cast<std::int64_t>(row * 100 + row * 7 % 30));
            const Axis axis{"time", "s", 10'000, ticks.snapshot()};
            const Column values = columnOf(rows, [&](std::size_t row) {
                return row % 97 == 0 ? missing : 40 + 2 * std::sin(2 * std::numbers::pi * 1.7 * axis.at(row));
            });
            const Spectrum spectrum = spectrumOf(axis, values, {0, rows});
            VERIFY_NEAR(spectrum.peak, 1.7, 0.002);
            VERIFY_NEAR(spectrum.peakAmplitude, 2, 0.02);
        }
        QVERIFY(std::isnan(spectrumOf(evenAxis("time", "s", 1, 9), columnFrom(Numbers(9, 0.1)), {0, 9}).peak));
    }

    void placesAreFoundByNameAndVelocitiesAreNot() {
        const auto placesIn = [](const Texts& names) {
            Table table;
            for (const std::string& name : names)
                table.channels.push_back({{name}});
            Texts found;
            for (const PositionChannels& position : findPositions(table))
                found.push_back(joined({position.names.begin(), position.names.end()}, ","));
            return joined(found, " ");
        };
        COMPARE_TEXT(placesIn({"vx", "vy", "vz", "z", "y", "x"}), "x,y,z");
        COMPARE_TEXT(placesIn({"tipX", "tipY", "tipZ", "car.pos.0", "car.pos.1", "car.pos.2"}),
                     "car.pos.0,car.pos.1,car.pos.2 tipX,tipY,tipZ");
        COMPARE_TEXT(placesIn({"GPS Latitude", "GPS Longitude", "GPS LatAcc"}), "GPS Longitude,,GPS Latitude");
        COMPARE_TEXT(placesIn({"accel_x", "accel_y", "accel_z", "q.x", "q.y", "q.z", "q.w"}), "");
    }
};

SHAKEDOWN_SUITE(SignalsTest)

} // namespace shakedown::testing

#include "signals_test.moc"
