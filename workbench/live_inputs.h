#pragma once

#include "core/run/inputs.h"

#include <chrono>
#include <functional>
#include <mutex>

namespace shakedown {

/// A player's live inputs. Paces the run to real time, and records every change so that the drive can be replayed.
class LiveInputs final : public InputFeed {
public:
    /// The player goes on from the end of `before`, which has a track for each input.
    LiveInputs(Drive before, int rate);

    /// `lead` gives the inputs until the player takes over. Call this on the run's thread, before the run.
    void setLead(InputFeed& lead) { m_lead = &lead; }

    /// These three may be called from any thread.
    void set(std::size_t input, double value);
    void finish();
    /// For a game with its own window: the tuning to play on with.
    void retune(std::shared_ptr<const Tuning> tuning);

    /// `show` is called on the run's thread, between frames, about 60 times a second.
    void onProgress(std::function<void()> show) { m_show = std::move(show); }
    Driving read(std::size_t frame, std::span<double> values) override;
    [[nodiscard]] bool isLive() const override { return true; }
    [[nodiscard]] std::size_t firstLiveFrame() const override { return m_firstFrame; }
    std::shared_ptr<const Tuning> poll(const Drive& soFar) override;
    /// The recorded inputs. Other threads may read them only after the run has ended.
    [[nodiscard]] const Drive& drive() const { return m_drive; }

private:
    using Clock = std::chrono::steady_clock;

    int m_rate;
    Drive m_drive;
    std::size_t m_firstFrame;
    InputFeed* m_lead = nullptr;
    std::function<void()> m_show;
    Clock::time_point m_start;
    Clock::time_point m_shown;

    std::mutex m_mutex;
    std::vector<double> m_values;
    std::vector<double> m_taps; ///< Non-zero values set since the last step, so that a very short tap is not lost.
    std::shared_ptr<const Tuning> m_tuning;
    bool m_finished = false;
};

} // namespace shakedown
