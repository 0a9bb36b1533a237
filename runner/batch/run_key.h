#pragma once

#include "runner/batch/part.h"
#include "runner/setup/setup.h"

namespace shakedown::parts {

/// All of a setup that bears on a run or on its checks. Titles, plots, bookmarks and comments do not.
class RunKey {
public:
    explicit RunKey(const Setup& setup);

    /// Whether the two give the same runs, once each is given its own values for `keys`. It reads no file.
    [[nodiscard]] bool isAlike(const RunKey& other, const Texts& keys) const;
    /// The same on any machine and in any folder. It reads every input file.
    [[nodiscard]] Fingerprint fingerprint() const;

private:
    std::string m_scene;
    std::string m_presets;
    std::map<std::string, Value> m_values;
    Texts m_files;
    std::string m_stamps;
};

} // namespace shakedown::parts
