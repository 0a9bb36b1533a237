#include "panels/plots/lanes.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class DecimationTest : public QObject {
    Q_OBJECT

private slots:
    void spikesAndGapsSurviveAtEveryZoom() {
        constexpr std::size_t spike = 2'123'456;
        const Column values = columnOf(5'000'000, [](std::size_t row) {
            return row == spike ? 9 : (row > spike + 30'000 && row < spike + 70'000 ? missing : 0);
        });
        const Curve curve{evenAxis("time", "s", 1000, values.size()), {{}, values}};
        for (double width = 5000; width > 0.1; width /= 1.7) {
            for (const double share : {0.0001, 0.43, 0.9999}) {
                const double from = curve.axis.at(spike) - width * share;
                const auto spans = envelopeOf(curve, PixelRows(curve.axis, from, from + width, 500));
                const auto peak = std::ranges::max_element(spans, {}, &Extent<double>::high);
                QCOMPARE(peak->high, 9.0);
                VERIFY_NEAR(static_cast<double>(peak - spans.begin()), share * 500, 1.5);
                QVERIFY(share > 0.5 || width < 200 ||
                        std::any_of(peak, peak + 100, std::mem_fn(&Extent<double>::empty)));
            }
        }
    }

    void aStateOfOneFrameIsShown() {
        for (const double brief : {0.0, 1.0, 2.0}) {
            const double usual = brief == 1 ? 2 : 1;
            const Curve curve{evenAxis("time", "s", 1000, 1'000'000),
                              {{.states = {"a", "b", "c"}},
                               columnOf(1'000'000, [&](std::size_t row) { return row == 654'321 ? brief : usual; })}};
            QCOMPARE(std::ranges::count(statesOf(curve, PixelRows(curve.axis, 0, 1000, 500)), brief), 1);
        }
    }
};

SHAKEDOWN_SUITE(DecimationTest)

} // namespace shakedown::testing

#include "decimation_test.moc"
