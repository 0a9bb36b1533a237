#pragma once

#include "core/run/source.h"
#include "sim/slide/apron.h"

#include <span>
#include <vector>

namespace shakedown::slide {

// What the apron tells its sink.

std::vector<ChannelInfo> apronChannels(const Model& model, const Apron& apron);
/// Writes a value for each of those.
void sampleApron(const Model& model, const Apron& apron, double key, std::span<double> values);
/// Those of them that count the work of a frame.
Texts workChannels();
/// `rider.3.`, for the third to be shoved.
std::string riderGroup(std::size_t index);

/// The table `ride`, with its rows in the order of the shoves.
class RideTable {
public:
    /// With no riders, it is empty by design.
    RideTable(Sink& sink, bool hasRiders);

    /// Call it for each frame.
    void addRested(const Apron& apron);
    /// At the end of a run. What has not happened yet is missing.
    void addTheRest(const Apron& apron);

private:
    void addNext(const Apron& apron);

    Sink& m_sink;
    std::size_t m_rows = 0;
};

} // namespace shakedown::slide
