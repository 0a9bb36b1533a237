#include "core/play/game.h"

namespace shakedown::play {

std::vector<Game::Readout> Game::readouts(const Recorder& frames) const {
    const Run run = frames.snapshot(false);
    std::vector<Readout> all;
    for (const std::string& name : run.readouts)
        all.push_back({name, sampleText(frames.latest(name), findSeries(run, name).channel->info)});
    return all;
}

} // namespace shakedown::play
