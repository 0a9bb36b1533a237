#pragma once

#include "runner/load/open_file.h"
#include "runner/load/source_choice.h"
#include "runner/setup/setup.h"

namespace shakedown {

/// Returns a YAML file's text as UTF-8. The editor's reader includes unsaved edits. `encodings` is null until the scene
/// has been read once.
using TextReader = std::function<std::string(const std::string& file, const Encodings* encodings)>;
std::string readYamlText(const std::string& file, const Encodings* encodings = nullptr);

/// The load stage. Caches the last road and mesh until their files change, and whatever the source wants to keep.
class Loader {
public:
    Setup load(const Opening& opening, const Overrides& overrides, const TextReader& read);
    /// Loads with every text read from the disk.
    Setup load(const Opening& opening, const Overrides& overrides = {});

private:
    std::shared_ptr<const RoadPoints> roadIn(const std::string& file, const Scene& scene);

    std::shared_ptr<const TriangleMesh> meshIn(const std::string& file, const Scene& scene);
    void loadWorld(Setup& setup);

    SourceCaches m_sources;
    std::string m_meshStamp;
    std::shared_ptr<const TriangleMesh> m_mesh;
    std::string m_roadStamp;
    std::shared_ptr<const RoadPoints> m_road;
};

/// Loads a file that is one of several runs. The preset and `--set` values are ignored unless the file simulates.
Setup loadRun(const std::string& file, std::optional<FileKind> as = std::nullopt, const Overrides& overrides = {});

} // namespace shakedown
