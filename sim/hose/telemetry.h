#pragma once

#include "core/run/simulation.h"
#include "sim/hose/forecourt.h"

// The channels, events and findings that the hose simulation writes to its sink.
namespace shakedown::hose {

std::vector<ChannelInfo> forecourtChannels(const Model& model, const Forecourt& forecourt);
/// Writes a value for each of `forecourtChannels`.
void sampleForecourt(const Model& model, const Forecourt& forecourt, const Controls& controls,
                     std::span<double> values);
/// Reads back the controls that were recorded in `frame`.
Controls controlsIn(const Table& frames, std::size_t frame);

/// Watches a run for its events, and for fuel that is billed and never seen.
class LedgerWatch {
public:
    /// Call once for each frame.
    void add(const Model& model, const Forecourt& forecourt, Sink& sink);
    void finish(Sink& sink) const;

private:
    Nozzle::State m_state = Nozzle::State::Seated;
    Account m_spilt; ///< Total spilt as of the previous frame.
    Account m_unseen;
    double m_unseenShare = 0; ///< Fraction of the latest drops that landed too soon to be seen.
    std::optional<double> m_firstUnseen;
    bool m_hasDrops = true;
    bool m_hasSheet = true;
};

} // namespace shakedown::hose
