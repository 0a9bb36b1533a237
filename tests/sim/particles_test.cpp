#include "sim/particles/solver.h"
#include "tests/support/suite.h"

#include <cmath>

namespace shakedown::testing {

/// The solver and its diagnostics, against cases solved on paper.
class ParticlesTest : public QObject {
    Q_OBJECT

    static constexpr double dt = 1 / 120.0;

    struct Chain {
        /// Along x, 0.2 m apart, with no gravity.
        Chain(std::uint32_t nodes, int passes, double tipInverseMass = 1) : model{.seconds = dt, .passes = passes} {
            for (std::uint32_t node = 0; node < nodes; ++node) {
                state.add({0.2 * node, 0, 0}, node + 1 == nodes ? tipInverseMass : 1);
                if (node > 0)
                    model.links.push_back({node - 1, node, 0.2});
            }
        }
        [[nodiscard]] ParticlePush onTip(glm::dvec3 push) const {
            return {static_cast<std::uint32_t>(state.positions.size() - 1), push};
        }
        [[nodiscard]] SolverReading read(glm::dvec3 push) const {
            return particles::measure(model, onTip(push), state);
        }
        void run(int steps, glm::dvec3 push = {}) {
            const ParticlePush pushed = onTip(push);
            for (int step = 0; step < steps; ++step)
                particles::step(model, {&pushed, 1}, state);
        }

        particles::Model model;
        particles::State state;
    };

private slots:
    void aFreeParticleKeepsAllOfItsPush() {
        const SolverReading reading = Chain(1, 9).read({3, 4, 0});
        VERIFY_NEAR(reading.removed, 0, 1e-9);
        VERIFY_NEAR(reading.effectiveMass, 1, 1e-9);
        QVERIFY(reading.along == glm::dvec3());
        QVERIFY(reading.across == glm::dvec3(3, 4, 0));
        QVERIFY(reading.sustainedMass == 1);
    }

    void aPinnedRodRemovesTheSquareOfTheCosine() {
        Chain rod(2, 9);
        rod.state.inverseMasses.front() = 0;
        for (const double angle : {0.0, 0.4, 1.0, std::acos(0.0)}) {
            const SolverReading reading = rod.read(glm::dvec3(std::cos(angle), std::sin(angle), 0) * 0.1);
            VERIFY_NEAR(reading.removed, std::cos(angle) * std::cos(angle), 1e-4);
            VERIFY_NEAR(glm::length(reading.along), 0.1 * std::cos(angle), 1e-12);
            VERIFY_NEAR(glm::length(reading.across), 0.1 * std::sin(angle), 1e-12);
        }
        QCOMPARE(rod.read({1, 0, 0}).effectiveMass, SolverReading::immovable);
    }

    void aStraightChainWeighsAllItsNodesAlongItAndOneAcross() {
        VERIFY_NEAR(Chain(2, 1, 0.25).read({1, 0, 0}).effectiveMass, 1.25, 1e-6);
        VERIFY_NEAR(Chain(5, 300).read({1, 0, 0}).effectiveMass, 5, 1e-4);
        for (const auto& [inverseMass, overAStep, sustained] :
             {std::tuple(1.0, 5.4, 22.0), std::tuple(0.13, 1.5, 3.73)}) {
            Chain rope(22, 9, inverseMass);
            VERIFY_NEAR(rope.read({45.9, 0, 0}).effectiveMass, overAStep, 0.05);
            VERIFY_NEAR(rope.read({45.9, 0, 0}).sustainedMass, sustained, 1e-9);
            VERIFY_NEAR(rope.read({1, 1, 0}).massAlong, overAStep, 0.05);
            VERIFY_NEAR(rope.read({0, 45.9, 0}).effectiveMass, 1, 0.001);
            rope.run(600, {45.9, 0, 0});
            VERIFY_NEAR(45.9 / (rope.state.velocityOf(21, dt).x / 5), sustained, sustained / 200);
        }
    }

    void theResidualIsMeasuredAfterEachPass() {
        Chain chain(3, 3);
        chain.state.place(2, {0.44, 0, 0});
        // A pass leaves the first link 0.02 m too long, and each further pass a quarter of that.
        const Numbers residuals = chain.read({}).residuals;
        QCOMPARE(residuals.size(), 3U);
        for (std::size_t pass = 0; pass < 3; ++pass)
            VERIFY_NEAR(residuals[pass], 0.1 / std::sqrt(2) / std::pow(4, pass), 1e-12);
    }

    void aCompliantLinkStretchesByHookesLawWhateverTheStepAndPasses() {
        for (const auto& [seconds, passes] : {std::pair(dt, 1), std::pair(dt, 20), std::pair(dt / 4, 3)}) {
            Chain spring(2, passes, 0.5);
            spring.state.inverseMasses.front() = 0;
            spring.model.links.front().compliance = 0.001;
            spring.model.seconds = seconds;
            spring.model.gravity.x = 10.0;
            spring.model.drag = 20.0;
            spring.run(2000);
            VERIFY_NEAR(spring.state.positions.back().x, 0.2 + 2 * 10 * 0.001, 1e-9);
        }
    }

    void aMinimumDistanceOnlyPushes() {
        Chain pair(2, 4);
        pair.state.inverseMasses.front() = 0;
        pair.model.links.front().isMinimum = true;
        VERIFY_NEAR(pair.read({1, 0, 0}).removed, 0, 1e-9);
        QVERIFY(pair.read({1, 0, 0}).along == glm::dvec3());
        QVERIFY(pair.read({-1, 0, 0}).across == glm::dvec3());
        pair.run(50, {-5, 0, 0});
        VERIFY_NEAR(pair.state.positions.back().x, 0.2, 1e-12);
        pair.run(50, {5, 0, 0});
        QVERIFY(pair.state.positions.back().x > 0.6);
    }

    void contactsHoldAndFrictionTakesItsShare() {
        Chain ball(1, 1);
        ball.model.gravity.y = -10;
        ball.model.contacts = {0.0, {{{1, 0, -1}, {2, 0.5, 1}}}, 0.05, 0.3};
        ball.state.place(0, {0, 0.05, 0});
        ball.state.previous[0].x = -dt;
        ball.run(2);
        VERIFY_NEAR(ball.state.velocityOf(0, dt).x, 0.49, 1e-12);
        ball.run(500, {50, 0, 0});
        QVERIFY(ball.state.positions[0] == glm::dvec3(0.95, 0.05, 0));
        ball.state.place(0, {1.5, 2, 0});
        ball.run(200);
        VERIFY_NEAR(ball.state.positions[0].y, 0.55, 1e-12);
    }

    void aSavedStateRunsOnAlike() {
        Chain rope(10, 4);
        rope.run(30, {0, 9, 2});
        Chain copy = rope;
        rope.run(60, {1, -9, 0});
        QVERIFY(copy.state != rope.state);
        copy.run(60, {1, -9, 0});
        QVERIFY(copy.state == rope.state);
    }
};

SHAKEDOWN_SUITE(ParticlesTest)

} // namespace shakedown::testing

#include "particles_test.moc"
