#include "analysis/profile/creases.h"
#include "analysis/profile/stall.h"
#include "core/base/random.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

class ProfileTest : public QObject {
    Q_OBJECT

    static std::vector<Crease> creasesOf(const std::function<double(double)>& gradeAt, double spacing) {
        std::vector<GradeStep> steps;
        for (int i = 0; i * spacing < 1000; ++i)
            steps.push_back({i * spacing, (i + 1) * spacing, gradeAt(i * spacing)});
        return findCreases(steps, 0.02);
    }

private slots:
    void stallsFollowTheGivenRule() {
        const Column grades = columnOf(
            100, [](std::size_t row) { return row >= 20 && row < 30 ? 0.001 * static_cast<double>(row) : -0.1; });
        const Stalls stalls = findStalls(
            evenAxis("along", "m", 2, 100), grades, [](double grade) { return -10 * grade - 0.2; }, Severity::Failure);
        QCOMPARE(stalls.bands.size(), 1U);
        QCOMPARE(stalls.bands.front().from, 10.0);
        QCOMPARE(stalls.length, 5.0);
        QCOMPARE(stalls.bands.front().peak, 0.029);
        VERIFY_NEAR(stalls.threshold, -0.02, 1e-12);
    }

    void aKinkIsOneCreaseAtAnySpacing() {
        for (const double spacing : {0.5, 2.0, 10.0, 250.0}) {
            const auto creases = creasesOf([](double at) { return at < 500 ? -0.05 : -0.15; }, spacing);
            QCOMPARE(creases.size(), 1U);
            QCOMPARE(creases.front().at, 500.0);
            VERIFY_NEAR(creases.front().jump, -0.1, 1e-12);
        }
    }

    void smoothCrestsAndNoiseAreNot() {
        QVERIFY(creasesOf([](double at) { return 0.2 * std::sin(at / 15); }, 5).empty());
        Random random;
        QVERIFY(creasesOf([&](double) { return random.between(-0.1, 0.1); }, 2).size() <=
                5); // Of 400 jumps over the least.
    }
};

SHAKEDOWN_SUITE(ProfileTest)

} // namespace shakedown::testing

#include "profile_test.moc"
