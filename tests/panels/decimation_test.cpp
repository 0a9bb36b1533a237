#include "panels/plots/lanes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class DecimationTest : public QObject {
    Q_OBJECT

private slots:
    void spikesAndGapsSurviveAtEveryZoom() {
        const Column values = columnOf(200'000, [](std::size_t row) {
            return row == 123'456 ? 9 : (row > 124'000 && row < 126'000 ? missing : 0);
        });
        const Curve curve{evenAxis("time", "s", 1000, values.size()), {{}, values}};
        for (const double width : {200.0, 77.0, 9.0}) {
            const std::vector<PlotPoint> points = decimated(curve, 123 - width / 2, 123 + width / 2, 500);
            QVERIFY(points.size() <= 1200);
            QCOMPARE(std::ranges::count(points, 9, &PlotPoint::value), 1);
            QVERIFY(std::ranges::any_of(points, [](const PlotPoint& point) { return std::isnan(point.value); }));
        }
    }
};

SHAKEDOWN_SUITE(DecimationTest)

} // namespace shakedown::testing

#include "decimation_test.moc"
