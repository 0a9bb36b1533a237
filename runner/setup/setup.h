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
    std::shared_ptr<const Provenance> recorded; ///< Of the recording that the scene names as its log.
    Tuning tuning;                              ///< For a recording with no tuning file, its own.
    std::shared_ptr<const Tuning> fileTuning;   ///< Before anything is laid over it.
    std::string sceneText;
    std::string tuningText; ///< Of the file that can take new keys.
    std::shared_ptr<const RoadPoints> road;
    std::shared_ptr<const TriangleMesh> mesh;
    Texts unusedTunables;
    std::vector<Diagnostic> notices;

    // Of the user's own game.
    bool isLinked = false;                      ///< It runs by itself, and links to us. There is then no simulation.
    bool listens = false;                       ///< That is in place of the scene's own source.
    bool skipsGame = false;                     ///< It was not started. There is then no simulation.
    std::shared_ptr<const game::Manifest> game; ///< Null until a linked one has declared itself.
    std::shared_ptr<const Simulation> ownSimulation;
    Texts assignments;
    std::map<std::string, std::string> gameKeys; ///< The key of each tunable, by the game's name for it.
    std::vector<Assignment> undeclared;          ///< Given for a linked game, which has not declared them.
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
    /// The one that is drawn; there must be places.
    [[nodiscard]] const SiteSettings& shownPlace() const;
    /// The points of the lap of its track, or of that place; none if they come from a file.
    [[nodiscard]] std::vector<glm::dvec3> lapPoints() const;
    /// Its captures and floors, its road, its lap, its mesh, and whatever that needs beside it.
    [[nodiscard]] Texts inputFiles() const;

    /// Its constants are those of a recording, so they cannot be changed.
    [[nodiscard]] bool isTuningFixed() const { return recorded && scene.tuning.empty(); }
    /// The preset that picks the probe's steps.
    [[nodiscard]] std::string probePreset() const { return opening.recordedPreset.value_or(preset); }
    /// With no inputs; the caller gives those.
    [[nodiscard]] RunRequest request() const;
};

/// The files of the game's own floor.
Texts floorFilesOf(const SiteSettings& place);

/// The file and the edit that give `key` a value: where its value now comes from, or else the tuning file, or else
/// the scene's `values`.
std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value);

} // namespace shakedown
