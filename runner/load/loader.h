#pragma once

#include "runner/load/open_file.h"
#include "runner/load/overrides.h"
#include "runner/setup/setup.h"
#include "runner/sources/game_loader.h"

namespace shakedown {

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

} // namespace shakedown
