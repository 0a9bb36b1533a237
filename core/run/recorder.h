#pragma once

#include "core/base/hash.h"
#include "core/run/simulation.h"

#include <functional>

namespace shakedown {

/// The sink that keeps a run in memory. It stops the source at the first frame with a non-finite value, and keeps
/// that frame.
class Recorder final : public Sink {
public:
    /// `everySecond` is given the run so far at its first frame, after each second of frames, and when the source asks.
    explicit Recorder(bool wantsDrawings, std::function<void(const Run&)> everySecond = {})
        : m_wantsDrawings(wantsDrawings), m_everySecond(std::move(everySecond)) {}

    /// The run so far. Call this on the recording thread; any thread can then read the result while recording goes on.
    [[nodiscard]] Run snapshot(bool complete) const;

    [[nodiscard]] std::size_t frames() const {
        if (m_run.hasFrames())
            return m_run.tables.front().axis.size();
        return m_tables.empty() ? 0 : m_tables.front().ticks.size();
    }

    /// The channel's value in the last frame. The channel must exist.
    [[nodiscard]] double latest(std::string_view channel) const;
    [[nodiscard]] double latestTime() const { return static_cast<double>(frames() - 1) / m_tables.front().rate; }
    /// Makes the last frame quick to draw, and the others impossible.
    void keepOnlyLatestKeyframe() { m_keepsOnlyLatest = true; }

    [[nodiscard]] bool wantsDrawings() const override { return m_wantsDrawings; }
    [[nodiscard]] bool wantsKeyframe(std::size_t frame, int rate) const override {
        return m_keepsOnlyLatest || Sink::wantsKeyframe(frame, rate);
    }
    void declareChannels(std::vector<ChannelInfo> channels, int rate, Texts readouts) override;
    bool addFrame(std::span<const double> values) override;
    void adopt(Run run) override;
    void addKeyframe(Keyframe keyframe) override;
    void setAnimator(std::shared_ptr<const Animator> animator) override { m_run.animator = std::move(animator); }
    void addProfile(Profile profile) override;
    void addRecords(Records records) override;
    void addMap(std::shared_ptr<const Map> map) override;
    void showSoFar() override;
    void addArtefact(Artefact artefact) override { m_run.artefacts.push_back(std::move(artefact)); }
    void refuse(Diagnostic problem) override { m_run.refusal = std::move(problem); }
    void setBestTime(double time) override { m_run.bestTime = time; }
    void setCost(Cost cost) override { m_run.cost = std::move(cost); }
    void addFinding(Finding finding) override { m_run.findings.push_back(std::move(finding)); }
    void addNotice(Diagnostic notice) override { m_run.notices.push_back(std::move(notice)); }
    void addMetric(Metric metric) override { m_run.metrics.push_back(std::move(metric)); }

private:
    struct TableWriter {
        std::vector<ChannelInfo> channels;
        int rate = 1;
        TickWriter ticks;
        std::vector<ColumnWriter> columns;
    };

    void reportNonFinite(std::span<const double> values);

    bool m_wantsDrawings;
    bool m_keepsOnlyLatest = false;
    std::function<void(const Run&)> m_everySecond;
    Run m_run;
    std::vector<TableWriter> m_tables;
    Hash m_hash;
};

} // namespace shakedown
