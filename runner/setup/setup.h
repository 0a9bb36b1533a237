#pragma once

#include "core/scene/scene.h"
#include "runner/protocol/manifest.h"
#include "runner/protocol/orders.h"
#include "runner/setup/opening.h"

#include "runner/setup/source.h"
#include <functional>

namespace shakedown {

/// What a running game has declared about itself, and how that fits the scene.
struct Declared {
    std::shared_ptr<const game::Manifest> manifest; ///< Null until a game has declared itself.
    std::map<std::string, std::string> keys;        ///< The key of each tunable, by the game's name for it.
    std::vector<Assignment> unknown;                ///< Values given for keys that the game has not declared.
    std::vector<Diagnostic> notices;
};

/// A scene with everything that it names read and checked. Immutable, so any thread may run it.
struct Setup {
    Opening opening;
    Overrides overrides;
    Scene scene;        ///< With the overrides applied.
    std::string preset; ///< The preset in force.
    std::shared_ptr<const Source> source = std::make_shared<const Source>();
    /// The source that the scene names. It differs from `source` while a linked game takes its place.
    std::shared_ptr<const Source> sceneSource = source;
    Tuning tuning;                            ///< For a recording with no tuning file, the recorded values.
    std::shared_ptr<const Tuning> fileTuning; ///< The tuning files' values, before any override.
    Declared declared;
    std::string sceneText;
    std::shared_ptr<const std::map<std::string, std::string>> tuningTexts; ///< By file.
    std::string inputStamps; ///< The stamps that `inputFiles` had when they were loaded.
    std::shared_ptr<const RoadPoints> road;
    std::shared_ptr<const TriangleMesh> mesh;
    Texts unusedTunables;
    std::vector<Diagnostic> notices;

    [[nodiscard]] const Source::Traits& traits() const { return source->traits(); }
    [[nodiscard]] const Simulation* simulation() const { return source->simulation(); }
    [[nodiscard]] bool hasFrames() const { return traits().hasFrames; }
    [[nodiscard]] bool hasTrack() const { return traits().takesMesh; }
    [[nodiscard]] bool hasPlaces() const { return traits().takesCapture; }
    [[nodiscard]] bool hasMap() const { return hasTrack() || hasPlaces(); }

    /// The text of the tuning file that new keys are added to. Empty if there is none.
    [[nodiscard]] std::string tuningText() const;

    /// The place that is drawn. The scene must have places.
    [[nodiscard]] const SiteSettings& shownPlace() const;
    /// The lap points of the track, or of the shown place. Empty if they come from a file.
    [[nodiscard]] std::vector<glm::dvec3> lapPoints() const;
    /// The files that a run reads: captures, floors, road, laps, the mesh and its companions, the game and its drive.
    [[nodiscard]] Texts inputFiles() const;

    /// True if the constants come from a recording, and so cannot be changed.
    [[nodiscard]] bool isTuningFixed() const { return source->provenance() && scene.tuning.empty(); }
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
