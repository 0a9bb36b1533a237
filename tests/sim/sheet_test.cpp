#include "sim/particles/bounce.h"
#include "sim/particles/rigid_shape.h"
#include "sim/slide/apron.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

using particles::Sheet;

class SheetTest : public QObject {
    Q_OBJECT

private slots:
    void theBitsAreTheSameWithAnyInstructions() {
        Binder defaults;
        const slide::Model model(slide::bindParameters(defaults), 60);
        Sheet::State wide = slide::startApron(model, 0).lattice.sheet;
        Sheet::State narrow = wide;
        for (int step = 0; step < 2000; ++step) {
            Sheet::step(model.lattice.sheet, model.lattice.weights, wide, Sheet::Instructions::Widest);
            Sheet::step(model.lattice.sheet, model.lattice.weights, narrow, Sheet::Instructions::Baseline);
        }
        QVERIFY(wide == narrow);
        QVERIFY(wide.positions != model.lattice.sheet.rest);
    }

    void aNodeOnALinkHangsAsASpringWould() {
        Sheet::Model model(1 / 720.0, 8);
        const std::size_t pin = Sheet::indexOf(0, 0);
        model.addNode(pin, {0, 0, 0}, 0, {});
        model.addNode(pin + 1, {1, 0, 0}, 0.5, {});
        model.addLink(pin, 0, 100, 0);
        Sheet::Vectors pull{};
        pull[0][pin + 1] = 10;
        Sheet::State state{model.rest};
        for (int step = 0; step < 3000; ++step)
            Sheet::step(model, pull, state);
        VERIFY_NEAR(state.positions[0][pin + 1], 1 + 2 * 10 / 100.0, 1e-3);
    }

    void aBounceIsAgainstTheSurfacesOwnVelocity() {
        const glm::dvec3 up(0, 1, 0);
        const glm::dvec3 falling(0, -4, 0);
        QCOMPARE((falling + particles::bounceImpulse(falling, up, 1, {0.5})).y, 2.0);
        QCOMPARE((falling + particles::bounceImpulse(falling - up * 2.0, up, 1, {0.5})).y, 5.0);
        QCOMPARE(particles::bounceImpulse({10, -4, 0}, up, 1, {0.5, 0.1}).x, -0.6);
        QVERIFY(particles::bounceImpulse(-falling, up, 1, {0.5}) == glm::dvec3());
    }

    void aRigidShapeKeepsItsMomentumAndCannotTurnInsideOut() {
        const std::vector<particles::RigidShape::Member> corners{
            {0, {0, 0, 0}, 1}, {1, {1, 0, 0}, 2}, {2, {0, 0.1, 0}, 3}, {3, {0, 0, 1}, 4}};
        const particles::RigidShape shape(corners);
        particles::State state;
        for (const auto& corner : corners)
            state.add(corner.position, 1 / corner.mass);
        state.positions[2].y = -0.1; // Through the other three, at 144 m/s.
        glm::dquat turn(1, 0, 0, 0);
        for (int step = 0; step < 100; ++step) {
            shape.restore(turn, state);
            particles::fall({}, 0, 1 / 720.0, state);
        }
        shape.restore(turn, state);
        glm::dvec3 momentum{};
        for (const auto& corner : corners)
            momentum += state.velocityOf(corner.particle, 1) * corner.mass;
        VERIFY_NEAR(glm::distance(momentum, glm::dvec3(0, -0.6, 0)), 0, 1e-9);
        const std::vector<glm::dvec3>& at = state.positions;
        VERIFY_NEAR(glm::dot(glm::cross(at[1] - at[0], at[2] - at[0]), at[3] - at[0]), 0.1, 1e-9);
    }
};

SHAKEDOWN_SUITE(SheetTest)

} // namespace shakedown::testing

#include "sheet_test.moc"
