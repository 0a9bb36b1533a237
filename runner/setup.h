#pragma once

#include "core/recording/provenance.h"
#include "core/scene/scene.h"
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
    Numbers start;
    std::string lapFile;
    std::string floor;
    std::vector<glm::dvec3> escapes; ///< They replace the scene's.
    std::vector<RolePattern> roles;  ///< They replace the scene's patterns for the same roles.
};

/// A scene with everything that it names read and checked. Immutable, so any thread may run it.
struct Setup {
    Opening opening;
    Scene scene; ///< With the overrides applied.
    std::string preset;
    const Simulation* simulation = nullptr;     ///< Null for a log, and for a tuning file on its own.
    std::shared_ptr<const Provenance> recorded; ///< Of the recording that the scene names as its log.
    Tuning tuning;                              ///< For a recording with no tuning file, its own.
    std::string sceneText;
    std::string tuningText;
    std::shared_ptr<const RoadPoints> road;
    std::shared_ptr<const TriangleMesh> mesh;
    Texts unusedTunables;
    std::vector<Diagnostic> notices;

    [[nodiscard]] bool hasFrames() const { return simulation || scene.log; }
    [[nodiscard]] bool hasTrack() const { return simulation && simulation->takesMesh; }
    [[nodiscard]] bool hasPlaces() const { return simulation && simulation->takesCapture; }
    [[nodiscard]] bool hasMap() const { return hasTrack() || hasPlaces(); }
    /// The one that is drawn; there must be places.
    [[nodiscard]] const PlaceInput& shownPlace() const;
    /// The points of the lap of its track, or of that place; none if they come from a file.
    [[nodiscard]] std::vector<glm::dvec3> lapPoints() const;
    /// Its captures and floors, its road, its lap, its mesh, and whatever that needs beside it.
    [[nodiscard]] Texts inputFiles() const;
    /// Its constants are those of a recording, so they cannot be changed.
    [[nodiscard]] bool isTuningFixed() const { return recorded && !scene.tuning; }
    /// The preset that picks the probe's steps.
    [[nodiscard]] std::string probePreset() const { return opening.recordedPreset.value_or(preset); }
    /// With no inputs; the caller gives those.
    [[nodiscard]] RunRequest request() const;
};

/// Gives a YAML file's text as UTF-8. The editor's includes its unsaved edits.
using TextReader = std::function<std::string(const std::string& file)>;
std::string readYamlText(const std::string& file);

/// The load stage. It keeps the last road and mesh, and what made the last recording, until their files change. A log
/// is left for the next stage, as reading one takes time.
class Loader {
public:
    Setup load(const Opening& opening, const Overrides& overrides, const TextReader& read);
    /// From the disk.
    Setup load(const Opening& opening, const Overrides& overrides = {});

private:
    std::shared_ptr<const RoadPoints> roadIn(const std::string& file, UpAxis up);

    std::shared_ptr<const TriangleMesh> meshIn(const std::string& file, UpAxis up, double scale);
    void loadLog(Setup& setup);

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
