#pragma once

#include "core/run/simulation.h"
#include "sim/slide/apron.h"

#include <span>
#include <vector>

namespace shakedown::slide {

// The channels and tables that the slide simulation writes to its sink.

std::vector<ChannelInfo> apronChannels(const Model& model, const Apron& apron);
/// Writes a value for each of `apronChannels`.
void sampleApron(const Model& model, const Apron& apron, double key, std::span<double> values);
/// Names of the channels that count the work done in a frame.
Texts workChannels();
/// Prefix of a rider's channel names: `rider.3.` for index 2, the third rider to be shoved.
std::string riderGroup(std::size_t index);

/// Writes the `ride` table, with its rows in the order of the shoves.
class RideTable {
public:
    /// If `hasRiders` is false, the table is marked as allowed to be empty.
    RideTable(Sink& sink, bool hasRiders);

    /// Adds the rows of riders who have come to rest. Call once for each frame.
    void addRested(const Apron& apron);
    /// Adds the remaining rows at the end of a run. Values for events that have not happened are `missing`.
    void addTheRest(const Apron& apron);

private:
    void addNext(const Apron& apron);

    Sink& m_sink;
    std::size_t m_rows = 0;
};

} // namespace shakedown::slide
