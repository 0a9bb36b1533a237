#pragma once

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
};

/// A scene with everything that it names read and checked. Immutable, so any thread may run it.
struct Setup {
    Opening opening;
    Scene scene; ///< With the overrides applied.
    std::string preset;
    const Simulation* simulation = nullptr; ///< Null for a tuning file on its own.
    Tuning tuning;
    std::shared_ptr<const RoadPoints> road;
    Texts unusedTunables;
    std::vector<Diagnostic> notices;

    /// With no inputs; the caller gives those.
    [[nodiscard]] RunRequest request() const;
};

/// Gives a YAML file's text as UTF-8. The editor's includes its unsaved edits.
using TextReader = std::function<std::string(const std::string& file)>;
std::string readYamlText(const std::string& file);

/// The load stage. It keeps the last road that it read, until that file changes.
class Loader {
public:
    Setup load(const Opening& opening, const Overrides& overrides, const TextReader& read);
    /// From the disk.
    Setup load(const Opening& opening, const Overrides& overrides = {});

private:
    std::shared_ptr<const RoadPoints> roadIn(const std::string& file, UpAxis up);

    std::string m_roadStamp;
    std::shared_ptr<const RoadPoints> m_road;
};

/// The file and the edit that give `key` a value: where its value now comes from, or else the tuning file, or else
/// the scene's `values`.
std::pair<std::string, Edit> editFor(const Setup& setup, const std::string& key, Value value);

} // namespace shakedown
