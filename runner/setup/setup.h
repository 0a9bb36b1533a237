#pragma once

#include "core/capture/capture.h"
#include "core/recording/provenance.h"
#include "core/scene/scene.h"
#include "runner/protocol/manifest.h"
#include "runner/protocol/orders.h"
#include "runner/setup/opening.h"
#include "runner/setup/simulation.h"

#include <functional>

namespace shakedown {

/// A scene with everything that it names read and checked. Immutable, so any thread may run it.
struct Setup {
    Opening opening;
    Scene scene; ///< With the overrides applied.
    std::string preset;
    const Simulation* simulation = nullptr;     ///< Null for a log, and for a tuning file on its own.
    std::shared_ptr<const Provenance> recorded; ///< How the recording was made, if the scene's log is a recording.
    Tuning tuning;                              ///< For a recording with no tuning file, the recorded values.
    std::shared_ptr<const Tuning> fileTuning;   ///< The tuning files' values, before any override.
    std::string sceneText;
    std::string tuningText; ///< Text of the tuning file that new keys are added to.
    std::shared_ptr<const RoadPoints> road;
    std::shared_ptr<const TriangleMesh> mesh;
    Texts unusedTunables;
    std::vector<Diagnostic> notices;

    // These fields describe the user's own game.
    bool isLinked = false;                      ///< The game runs by itself and links to us; `simulation` is null.
    bool listens = false;                       ///< A linked game replaces the scene's own source.
    bool skipsGame = false;                     ///< The game was not started; `simulation` is null.
    std::shared_ptr<const game::Manifest> game; ///< Null until a linked game has declared itself.
    std::shared_ptr<const Simulation> ownSimulation;
    Texts assignments;
    std::map<std::string, std::string> gameKeys; ///< The key of each tunable, by the game's name for it.
    std::vector<Assignment> undeclared;          ///< Values given for keys that the linked game has not declared.
    std::vector<Diagnostic> gameNotices;
    Texts gameFiles;
    std::shared_ptr<const Capture> linkedCapture;
    std::function<bool(const Scene&)> mayRun;

    [[nodiscard]] bool isGame() const { return isLinked || scene.game.runsCode(); }

    [[nodiscard]] bool hasFrames() const { return simulation || scene.log || isLinked; }
    [[nodiscard]] bool hasTrack() const { return simulation && simulation->takesMesh; }
    [[nodiscard]] bool hasPlaces() const {
        return simulation ? simulation->takesCapture : isGame() && !isLinked && scene.hasCaptures();
    }
    [[nodiscard]] bool hasMap() const { return hasTrack() || hasPlaces(); }
    /// The place that is drawn. The scene must have places.
    [[nodiscard]] const SiteSettings& shownPlace() const;
    /// The lap points of the track, or of the shown place. Empty if they come from a file.
    [[nodiscard]] std::vector<glm::dvec3> lapPoints() const;
    /// The files that a run reads: captures, floors, road, laps, the mesh and its companions, the game and its drive.
    [[nodiscard]] Texts inputFiles() const;

    /// True if the constants come from a recording, and so cannot be changed.
    [[nodiscard]] bool isTuningFixed() const { return recorded && scene.tuning.empty(); }
    /// The preset that picks the probe's steps.
    [[nodiscard]] std::string probePreset() const { return opening.recordedPreset.value_or(preset); }
    /// The request for a run, with no inputs. The caller adds the inputs.
    [[nodiscard]] RunRequest request() const;
};

/// The files of the game's own floor.
Texts floorFilesOf(const SiteSettings& place);

/// The file and the edit that give `key` a value. The file is where the value comes from, or else the tuning file, or
/// else the scene's `values`.
std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value);

} // namespace shakedown
