#include "sim/slide/game.h"

#include "core/base/text.h"
#include "sim/slide/telemetry.h"

namespace shakedown::slide {
namespace {

class ShoveGame final : public play::Game {
public:
    explicit ShoveGame(std::size_t riders) : m_riders(riders) {}

    [[nodiscard]] std::string goal() const override {
        return "Shove " + counted(m_riders, "rider") +
               " down the slide, and land three in a row on the heap. They fly highest if you shove as the red lip "
               "nears its top, so keep the same timing.";
    }

    bool watch(const Recorder& frames) override {
        constexpr double longestRide = 8; // s
        m_bestCombo = std::max(m_bestCombo, frames.latest("heap.combo"));
        for (std::size_t rider = 0; rider < m_riders; ++rider)
            m_furthest = std::max(m_furthest, frames.latest(riderGroup(rider) + "distance"));
        if (m_riders == 0 || frames.latest("shoved") < static_cast<double>(m_riders))
            m_lastShove = frames.latestTime();
        const double since = frames.latestTime() - m_lastShove;
        return since > longestRide || (since > 0 && frames.latest("work.awake") == 0);
    }

    [[nodiscard]] std::vector<Readout> readouts(const Recorder& frames) const override {
        const double phase = frames.latest("lip.phase");
        return {{"Lip", phase >= 45 && phase < 105 ? "Now!" : (phase >= 105 && phase < 270 ? "Falling" : "Rising")},
                {"Shoved", fixedText(frames.latest("shoved"), 0) + " of " + std::to_string(m_riders)},
                {"Combo", fixedText(frames.latest("heap.combo"), 0)},
                {"Furthest", fixedText(m_furthest, 1) + " m"}};
    }

    [[nodiscard]] Result result(const Recorder& frames) const override {
        return {m_bestCombo >= 3, m_bestCombo > 0 ? "A combo of " + fixedText(m_bestCombo, 0) : "No combo",
                fixedText(frames.latest("heap.size"), 0) + " of " + counted(m_riders, "rider") +
                    " came to rest on the heap, and the furthest went " + fixedText(m_furthest, 1) + " m."};
    }

private:
    std::size_t m_riders;
    double m_bestCombo = 0;
    double m_furthest = 0;  ///< m
    double m_lastShove = 0; ///< s
};

} // namespace

std::unique_ptr<play::Game> makeShoveGame(std::size_t riders) {
    return std::make_unique<ShoveGame>(riders);
}

} // namespace shakedown::slide
