#pragma once

#include "core/recording/provenance.h"
#include "core/scene/scene.h"
#include "runner/game/game_loader.h"
#include "runner/game/manifest.h"
#include "runner/game/orders.h"
#include "runner/opening.h"
#include "runner/registry.h"

#include <functional>

namespace shakedown {

/// What the command line, or the window's own controls, lay over a scene.
struct Overrides {
    std::string preset;
    Texts assignments; ///< `KEY=VALUE`
    std::optional<std::uint64_t> seed;
    std::optional<double> seconds;
    std::optional<UpAxis> up;
    Reading reading;
    std::optional<Mention> align;
    std::vector<std::pair<std::string, std::string>> tolerances; ///< A channel, or none for all, and its amount.
    Texts comparedChannels;
    Texts moving;
    std::optional<double> scale;
    std::string encoding; ///< Of every file, in place of the scene's.
    std::string route;
    std::string crs;
    HeightMapSettings heightMap;
    Numbers start;
    std::string lapFile;
    std::string floor;
    std::vector<glm::dvec3> escapes; ///< They replace the scene's.
    std::vector<RolePattern> roles;  ///< They replace the scene's patterns for the same roles.
    bool listens = false;            ///< A game that links takes the place of the scene's source.
    std::optional<int> port;
    Texts origins;
    std::string driveFile;
    std::function<bool(const Scene&)> mayRun; ///< Is asked before a scene's code is run. With none, any may be.
    bool skipsGame = false; ///< The scene's code is not run, so what only its game declares stays unknown.
};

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
    [[nodiscard]] const PlaceInput& shownPlace() const;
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

/// Gives a YAML file's text as UTF-8. The editor's includes its unsaved edits. There are no `encodings` until the scene
/// has been read once.
using TextReader = std::function<std::string(const std::string& file, const Encodings* encodings)>;
std::string readYamlText(const std::string& file, const Encodings* encodings = nullptr);

/// The load stage. It keeps the last road and mesh, and what made the last recording, until their files change. A log
/// is left for the next stage, as reading one takes time.
class Loader {
public:
    Setup load(const Opening& opening, const Overrides& overrides, const TextReader& read);
    /// From the disk.
    Setup load(const Opening& opening, const Overrides& overrides = {});

private:
    std::shared_ptr<const RoadPoints> roadIn(const std::string& file, const Scene& scene);

    std::shared_ptr<const TriangleMesh> meshIn(const std::string& file, const Scene& scene);
    void loadTuning(Setup& setup, const Simulation* describer, const TextReader& read);
    void loadWorld(Setup& setup, const Overrides& overrides);
    void loadLog(Setup& setup);

    game::GameLoader m_games;
    std::string m_recordingStamp;
    std::shared_ptr<const Provenance> m_recorded;
    std::string m_meshStamp;
    std::shared_ptr<const TriangleMesh> m_mesh;
    std::string m_roadStamp;
    std::shared_ptr<const RoadPoints> m_road;
};

/// A file as one of several runs: overrides that only a simulation can take are left out for any other.
Setup loadRun(const std::string& file, std::optional<FileKind> as = std::nullopt, const Overrides& overrides = {});

/// The file and the edit that give `key` a value: where its value now comes from, or else the tuning file, or else
/// the scene's `values`.
std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value);

} // namespace shakedown
