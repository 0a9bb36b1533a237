#pragma once

#include "core/run/source.h"
#include "sim/hose/forecourt.h"

// What the forecourt tells its sink.
namespace shakedown::hose {

std::vector<ChannelInfo> forecourtChannels(const Model& model, const Forecourt& forecourt);
/// Writes a value for each of those.
void sampleForecourt(const Model& model, const Forecourt& forecourt, const Controls& controls,
                     std::span<double> values);
/// The controls that a frame was sampled with.
Controls controlsIn(const Table& frames, std::size_t frame);

/// Watches a run for its events, and for fuel that is billed and never seen.
class LedgerWatch {
public:
    /// Call it for each frame.
    void add(const Model& model, const Forecourt& forecourt, Sink& sink);
    void finish(Sink& sink) const;

private:
    Nozzle::State m_state = Nozzle::State::Seated;
    Account m_spilt; ///< By the frame before.
    Account m_unseen;
    double m_unseenShare = 0; ///< Of the latest drops.
    std::optional<double> m_firstUnseen;
    bool m_hasDrops = true;
    bool m_hasSheet = true;
};

} // namespace shakedown::hose
