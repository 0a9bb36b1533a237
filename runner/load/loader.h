#pragma once

#include "runner/load/open_file.h"
#include "runner/load/overrides.h"
#include "runner/setup/setup.h"
#include "runner/sources/game_loader.h"

namespace shakedown {

/// Returns a YAML file's text as UTF-8. The editor's reader includes unsaved edits. `encodings` is null until the scene
/// has been read once.
using TextReader = std::function<std::string(const std::string& file, const Encodings* encodings)>;
std::string readYamlText(const std::string& file, const Encodings* encodings = nullptr);

/// The load stage. Caches the last road, mesh and recording's provenance until their files change. A log is read in the
/// next stage, because that is slow.
class Loader {
public:
    Setup load(const Opening& opening, const Overrides& overrides, const TextReader& read);
    /// Loads with every text read from the disk.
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

/// Loads a file that is one of several runs. The preset and `--set` values are ignored unless the file simulates.
Setup loadRun(const std::string& file, std::optional<FileKind> as = std::nullopt, const Overrides& overrides = {});

} // namespace shakedown
