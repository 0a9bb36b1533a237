#include "analysis/gap/wheel_gap.h"
#include "analysis/terrain/floor.h"
#include "sim/ground/town.h"
#include "tests/support/fixtures.h"
#include "tests/support/scans.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class TerrainTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const terrain::Bake> baked(const Points& points) {
        CaptureBuilder builder("scan", {UpAxis::Y});
        for (const glm::dvec3& point : points)
            builder.add(point);
        Binder defaults;
        return terrain::bake(builder.finish(), terrain::bindBakeRules(defaults));
    }

    static double groundAt(const std::shared_ptr<const terrain::Bake>& bake, double x, double z) {
        return bake->capture->space.heightInFile(
            terrain::groundFloor(bake)->heightAt(bake->capture->space.fromFile({x, 0, z})));
    }

    static bool isGuessedAt(const terrain::Bake& bake, double x, double z) {
        return bake.near(onPlan(bake.capture->space.fromFile({x, 0, z}))).isGuessed();
    }

private slots:
    void townsThatNoSceneShipsBakeToTheirTrueGround() {
        for (const int seed : {21, 22, 23}) {
            const ground::Town town(seed);
            const auto bake = baked(scanOfTown(seed));
            Random random(seed);
            Numbers errors;
            for (int i = 0; i < 3000; ++i) {
                const glm::dvec2 at{random.between(-46, 46), random.between(-46, 46)};
                const double error = std::abs(groundAt(bake, at.x, at.y) - town.groundAt(at));
                QVERIFY2(error < 0.3, "a house, a car, a tree or a stray is left in the floor");
                if (std::abs(ground::offTheRing(at)) < 2)
                    errors.push_back(error);
            }
            std::ranges::sort(errors);
            QVERIFY(errors[errors.size() / 2] < 0.004);
            QVERIFY(errors[errors.size() * 98 / 100] < 0.03);
        }
    }

    void kerbsAndSlopesSurviveAndHolesAreMarked() {
        const auto truth = [](double x, double z) { return 0.3 * z + (x > 0.25 ? 0.12 : 0); };
        const auto bake =
            baked(scanOf(40, [&](double x, double z) { return std::hypot(x + 10, z) < 3 ? missing : truth(x, z); }));
        for (const double x : {-15.0, -10.0, 0.0, 0.5, 12.0})
            VERIFY_NEAR(groundAt(bake, x, 1), truth(x, 1), 0.015);
        QVERIFY(isGuessedAt(*bake, -10, 0));
        QVERIFY(!isGuessedAt(*bake, -15, 0));
        QVERIFY(std::isnan(groundAt(bake, 25, 0)));
    }

    void aWarehouseGoesAndABridgeStays() {
        const auto warehouse =
            baked(scanOf(110, [](double x, double z) { return std::max(std::abs(x), std::abs(z)) < 30 ? 6 : 0; }));
        VERIFY_NEAR(groundAt(warehouse, 0, 0), 0, 0.03);
        const auto bridge =
            baked(scanOf(110, [](double x, double z) { return std::abs(x) < 12 && std::abs(z) > 4 ? -6 : 0; }));
        VERIFY_NEAR(groundAt(bridge, 0, 0), 0, 0.03);
        VERIFY_NEAR(groundAt(bridge, 0, 20), -6, 0.03);
    }

    void aLongDiagonalScanCostsItsPointsAndHasNoSeam() {
        const auto truth = [](double along) { return 3 * std::sin(along / 40); };
        Random random(2);
        Points points;
        for (int i = 0; i < 300'000; ++i) {
            const glm::dvec2 at{random.between(0, 1500), random.between(-4, 4)};
            points.emplace_back(at.x + at.y, truth(at.x), at.x - at.y);
        }
        const auto bake = baked(points);
        QVERIFY(bake->nodeCount < 150'000);
        for (int along = 5; along < 1495; ++along)
            VERIFY_NEAR(groundAt(bake, along, along), truth(along), 0.02);
    }

    void theGapHoldsOnASteepSlope() {
        const auto bake = baked(scanOf(10, [](double x, double) { return x / 2; }));
        gap::Gauge gauge(*bake->capture, 0.35, 4);
        for (int i = -40; i < 40; ++i)
            VERIFY_NEAR(gauge.gapAt({i / 10.0, i / 20.0, 0}), 0, 0.01);
    }

    void theGapIsUnknownWithFewPointsAndIgnoresACanopy() {
        Points points = scanOf(10, [](double x, double) { return x > 2 ? missing : 0; });
        for (int layer = 0; layer < 2; ++layer)
            std::ranges::copy(scanOf(2, [](double, double) { return 5; }), std::back_inserter(points));
        const auto bake = baked(points);
        gap::Gauge gauge(*bake->capture, 0.25, 4);
        VERIFY_NEAR(gauge.gapAt({0, 0.1F, 0}), 0.1, 0.01);
        VERIFY_NEAR(gauge.gapAt({-3, -6, 0}), -6, 0.01);
        QVERIFY(std::isnan(gauge.gapAt({3, 0, 0})));
        QVERIFY(std::isnan(gap::worstOf(Numbers{0.5, missing, 1})));
        QVERIFY(gap::worstOf(Numbers{0.5, -1}) == -1);
    }
};

SHAKEDOWN_SUITE(TerrainTest)

} // namespace shakedown::testing

#include "terrain_test.moc"
