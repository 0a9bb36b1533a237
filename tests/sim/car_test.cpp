#include "analysis/driving/car_channels.h"
#include "core/base/random.h"
#include "core/mesh/mesh_reader.h"
#include "sim/car/car.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace shakedown::testing {

class CarTest : public QObject {
    Q_OBJECT

    struct Rig {
        std::shared_ptr<const driving::CarModel> model;
        std::unique_ptr<driving::Car> car = model->makeCar();
        driving::CarState state;

        void place(glm::vec2 point, double heading = 0, float speed = 0) {
            state = car->place({{point.x, model->spec().rideHeight, point.y}, driving::axesOf({heading, 0, 0})}, speed);
        }
        const driving::CarState& drive(double seconds, const driving::Controls& controls) {
            for (int step = 0; step < seconds * 120; ++step)
                state = car->step(controls);
            return state;
        }
        [[nodiscard]] double kmh() const { return glm::length(state.velocity) * 3.6; }
    };

    static Rig rigOn(
        const Yard& yard, const std::function<void(car::Parameters&)>& tune = [](car::Parameters&) {}) {
        Binder defaults;
        car::Parameters parameters = car::bindParameters(defaults);
        tune(parameters);
        return {car::modelOf(
            parameters, car::terrainOf(*placeMesh(readMesh(yard.obj(), "yard.obj"), UpAxis::Y, 1, glm::dvec3())), 120)};
    }

    static Yard plain() {
        Yard yard;
        yard.floor("asphalt", {-100, -200}, {1500, 200});
        return yard;
    }

    static Yard walled() {
        Yard yard = plain();
        yard.walls(0, 7);
        yard.box("block", {6, -3}, {9, 0}, 0.5);
        return yard;
    }

private slots:
    void itRestsAtItsRideHeightAndReaches180() {
        Rig rig = rigOn(plain());
        rig.place({0, 0});
        VERIFY_NEAR(rig.drive(2, {}).pose.position.y, 0.6, 0.002);
        QCOMPARE(rig.state.wheelsDown(), 4);
        rig.drive(14, {.throttle = 1});
        QVERIFY(rig.kmh() > 180);
        const float from = rig.state.pose.position.x;
        const double speed = rig.kmh() / 3.6;
        QVERIFY(rig.drive(7, {.brake = 1}).pose.position.x - from < speed * speed / 2 / 9.81);
        QVERIFY(rig.kmh() < 0.1);
    }

    void itClimbsA40DegreeBankAtAWalk() {
        Yard yard;
        yard.floor("asphalt", {-20, -9}, {0, 9});
        yard.quad("bank", {{{0, 0, -9},
                            {0, 0, 9},
                            {60, 60 * std::tan(glm::radians(40.0)), 9},
                            {60, 60 * std::tan(glm::radians(40.0)), -9}}});
        Rig rig = rigOn(yard);
        rig.place({-7, 0});
        QVERIFY(rig.drive(6, {.throttle = 1}).pose.position.y > 12);
        QVERIFY(rig.state.wheelsDown() == 4);
        QVERIFY(rig.state.velocity.y > 3);
    }

    void eachTunableDoesWhatItSays() {
        const auto after = [](const driving::Controls& controls, const std::function<void(car::Parameters&)>& tune) {
            Rig rig = rigOn(plain(), tune);
            rig.place({0, 0}, 0, 25);
            return rig.drive(1, controls);
        };
        const auto asItIs = [](car::Parameters&) {};
        const auto slip = [](const driving::CarState& state) {
            return std::abs(glm::dot(state.velocity, state.pose.right()));
        };
        const float speed = after({.throttle = 1}, asItIs).velocity.x;
        QVERIFY(after({.throttle = 1}, [](car::Parameters& p) { p.power = 60; }).velocity.x < speed - 3);
        QVERIFY(after({.throttle = 1}, [](car::Parameters& p) { p.mass = 2600; }).velocity.x < speed - 2);
        const float turned = after({.steer = 0.2F}, asItIs).velocity.z;
        QVERIFY(turned > 6);
        QVERIFY(after({.steer = 0.2F}, [](car::Parameters& p) { p.grip = 0.4; }).velocity.z < turned / 2);
        QVERIFY(slip(after({.steer = 0.1F, .handbrake = true}, asItIs)) > 5 * slip(after({.steer = 0.1F}, asItIs)));
        VERIFY_NEAR(after({},
                          [](car::Parameters& p) {
                              p.clearance = 0.5;
                              p.bounce = 1;
                          })
                        .pose.position.y,
                    0.85, 0.01);
    }

    void itSlidesAlongAWallOfManyPanelsWithoutSnagging() {
        Yard yard = plain();
        for (int panel = 0; panel < 200; ++panel)
            yard.wall({panel + 1, 3}, {panel, 3}, 7);
        Rig rig = rigOn(yard);
        rig.place({5, 0}, 8, 28);
        QVERIFY(rig.drive(4, {0.3F, 0.05F}).pose.position.z < 2.1);
        QVERIFY(rig.kmh() > 80);
    }

    void aSnapshotAndTheShortcutsChangeNoBit() {
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const double heading = random.between(0, 360);
            const driving::Controls controls{1, static_cast<float>(random.between(-0.3, 0.3))};
            Rig quick = rigOn(walled());
            Rig stock = rigOn(walled(), [](car::Parameters& p) { p.shortcuts = {false, false}; });
            quick.place({0, 5}, heading, 44);
            stock.place({0, 5}, heading, 44);
            quick.drive(0.5, controls);
            const driving::Car::Snapshot saved = quick.car->save();
            const driving::CarState end = quick.drive(3, controls);
            QVERIFY(std::abs(end.pose.position.x) < 20);
            QVERIFY(std::abs(end.pose.position.z) < 20);
            QVERIFY(stock.drive(3.5, controls).pose.position == end.pose.position);
            for (Rig* rig : {&quick, &stock}) {
                rig->car->restore(saved);
                QVERIFY(rig->drive(3, controls).pose.position == end.pose.position);
                QVERIFY(rig->state.velocity == end.velocity);
            }
        }
    }

    void aBoxIsClearOfATriangleOnlyIfNoPointOfItIsInside() {
        Random random(7);
        const auto point = [&](double size) {
            return glm::vec3(
                glm::dvec3{random.between(-size, size), random.between(-size, size), random.between(-size, size)});
        };
        int disagreements = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const Box box{point(1), driving::axesOf(point(180)), {2, 0.4F, 1}};
            const std::array triangle{point(3), point(3), point(3)};
            float nearest = 1e9F;
            for (int u = 0; u <= 60; ++u) {
                for (int v = 0; u + v <= 60; ++v) {
                    const glm::vec3 on =
                        (triangle[0] * float(u) + triangle[1] * float(v) + triangle[2] * float(60 - u - v)) / 60.0F;
                    nearest = std::min(nearest,
                                       glm::length(glm::max(glm::abs((on - box.centre) * box.axes) - box.half, 0.0F)));
                }
            }
            disagreements += (box.isClearOf(triangle, 0) ? nearest == 0 : nearest > 0.1F) ? 1 : 0;
        }
        QCOMPARE(disagreements, 0);
    }
};

SHAKEDOWN_SUITE(CarTest)

} // namespace shakedown::testing

#include "car_test.moc"
