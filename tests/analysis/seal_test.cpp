#include "core/base/text.h"
#include "core/mesh/mesh_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/seals.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// A seal holds from every start inside it, however the mesh is turned or shifted.
class SealTest : public QObject {
    Q_OBJECT

    static void requireHolds(const std::string& file, const glm::dvec3& start, const std::vector<RolePattern>& roles) {
        const std::string path = sampleFile(file);
        const TrackInput track{placeMesh(readMesh(contentOf(path), path), UpAxis::Y, 1), roles, start};
        const SealTrial trial = trySeal(track, 50, 1);
        COMPARE_TEXT(joined(trial.faults, "\n"), "");
        QVERIFY2(trial.roadKept >= 0.95, exactText(trial.roadKept).c_str());
    }

private slots:
    void roughTerrainHolds() {
        const int terrains =
            qEnvironmentVariableIsSet("SHAKEDOWN_TERRAINS") ? qEnvironmentVariableIntValue("SHAKEDOWN_TERRAINS") : 30;
        double kept = 0;
        for (int seed = 0; seed < terrains; ++seed) {
            const SealTrial trial = trySeal(roughTerrain(seed), 8, seed);
            const std::string label = "terrain " + std::to_string(seed) + ": ";
            COMPARE_TEXT(label + joined(trial.faults, "\n"), label);
            kept += trial.areaKept / terrains;
        }
        QVERIFY2(kept > 2.0 / 3, exactText(kept).c_str()); // A seal that kept nothing would hold too.
    }

    void theRacingCircuitHolds() {
        REQUIRE_SAMPLES();
        requireHolds("meshes/torcs_wheel-2.obj", {1570, 10.04, -1123}, {{Role::Road, "asphalt"}});
    }

    void theCanyonHolds() {
        REQUIRE_SAMPLES();
        requireHolds("meshes/pmndrs_track-draco.glb", {-110, 0.04, 220}, {{Role::Ignored, "cloud|bird"}});
        requireHolds("meshes/pmndrs_track-draco.glb", {-110, 0.04, 220},
                     {{Role::Ignored, "cloud|bird"}, {Role::Road, "^track"}});
    }

    void theTownHolds() {
        REQUIRE_SAMPLES();
        requireHolds("meshes/godot_truck_town/town_model.gltf", {35.48, 8.67, 14.335}, {{Role::Road, "RoadMesh"}});
    }

    void theLevelsAndTheDunesHold() {
        REQUIRE_SAMPLES();
        requireHolds("meshes/recast_nav_test.obj", {-13, -2.37, 13}, {});
        requireHolds("meshes/recast_undulating.obj", {5056.7, -3.77, 5062.7}, {});
        requireHolds("faults/sealed-cliffs/cliffs.obj", {0, 0, 0}, {});
    }
};

SHAKEDOWN_SUITE(SealTest)

} // namespace shakedown::testing

#include "seal_test.moc"
