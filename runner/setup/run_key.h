#pragma once

#include "runner/setup/setup.h"

namespace shakedown {

/// All that a setup's results depend on. It decides when a run, a study or a launch audit is stale.
class RunKey {
public:
    /// Which results. Each depends on all that the ones before it do.
    enum Scope {
        DrawnTrack,  ///< Launches at the track as drawn.
        SealedTrack, ///< Launches at the sealed track.
        Frames,      ///< The run as the source gives it.
        Verdict,     ///< The run's metrics and checks. Titles, plots, bookmarks and comments do not count.
    };

    RunKey(const Setup& setup, Scope scope);

    /// Whether both setups give the same results, ignoring the values of the tunables in `keys`. Reads no file.
    [[nodiscard]] bool isAlike(const RunKey& other, const Texts& keys = {}) const;

private:
    struct Inputs {
        std::string source;
        std::shared_ptr<const RoadPoints> road;
        TrackInput track;
        std::vector<SiteSettings> places;
        std::uint64_t seed = 0;
        int rate = 0;
        double seconds = 0;
        Drive drive;
        std::string formulas;
        std::string stamps;

        bool operator==(const Inputs&) const = default;
    };

    Inputs m_inputs;
    std::string m_presets;
    std::map<std::string, Value> m_values;
};

/// Digests of what `RunKey::Verdict` covers, by the name that error messages use for each.
using Fingerprint = std::map<std::string, std::string>;

/// The same on any machine and in any folder. Reads every input file.
Fingerprint fingerprintOf(const Setup& setup);

/// Like `fingerprintOf`, but with the files' stamps in place of their content, so it holds only on this machine.
Fingerprint localFingerprintOf(const Setup& setup);

} // namespace shakedown
