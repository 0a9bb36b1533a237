#pragma once

#include "runner/batch/part.h"
#include "runner/setup/setup.h"

namespace shakedown::parts {

/// Everything in a setup that affects a run or its checks. Titles, plots, bookmarks and comments are left out.
class RunKey {
public:
    explicit RunKey(const Setup& setup);

    /// Whether both setups give the same runs, ignoring the values of the tunables in `keys`. Reads no file.
    [[nodiscard]] bool isAlike(const RunKey& other, const Texts& keys) const;
    /// Digests that are the same on any machine and in any folder. Reads every input file.
    [[nodiscard]] Fingerprint fingerprint() const;

private:
    std::string m_scene;
    std::string m_presets;
    std::map<std::string, Value> m_values;
    Texts m_files;
    std::string m_stamps;
};

} // namespace shakedown::parts
