#include "sim/ground/ground.h"

#include "analysis/driving/car_channels.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "sim/ground/look/site_drawing.h"
#include "sim/ground/verdict.h"
#include "sim/ground/visit.h"

#include "sim/ground/town.h"
#include <ranges>

namespace shakedown::ground {

namespace {

Parameters groundParametersIn(const Tuning& tuning) {
    Binder binder(tuning);
    return bindParameters(binder);
}

std::vector<ChannelInfo> visitChannels(std::vector<ChannelInfo> channels) {
    channels.insert(
        channels.end(),
        {{.name = "phase", .meaning = "Stage of the car's spawn", .colour = 6, .states = Visit::phaseNames()},
         {.name = "has_ground", .meaning = "Whether the ground has loaded", .colour = 2, .states = {"false", "true"}}});
    for (int colour = 0;
         const char* name : {"gap.front_left", "gap.front_right", "gap.rear_left", "gap.rear_right", "gap.worst"})
        channels.push_back({.name = name,
                            .unit = "m",
                            .meaning = "Height of the wheel's contact above the scan's points",
                            .colour = colour++,
                            .isMeasurement = true});
    for (ChannelInfo& channel : channels)
        channel.mayRest = true;
    return channels;
}

void recordVisit(const Site& site, const Parameters& parameters, const RunRequest& request, Sink& sink,
                 const std::stop_token& stop) {
    driving::CarChannels channels(site.capture().space, request.rate);
    sink.declareChannels(visitChannels(channels.channels()), request.rate, {"gap.worst", "speed", "phase"});
    if (!site.start)
        return;
    Visit visit(site, parameters, request.rate);
    std::array<double, 5> inputs{};
    Numbers values;
    StageClock clock({"wheel gaps and channels", "car"}, 13);
    for (std::size_t frame = 0; !stop.stop_requested(); ++frame) {
        const Driving driving = request.inputs ? request.inputs->read(frame, inputs) : Driving::Source;
        if (driving == Driving::Source)
            inputs.fill(missing);
        clock.startStep();
        if (visit.wasPlaced)
            channels.forgetMotion();
        values.clear();
        channels.sample(visit.state, visit.controls, values);
        const std::array<double, 4> gaps = visit.gaps();
        values.insert(values.end(), {static_cast<double>(visit.phase), visit.hasGround ? 1.0 : 0.0, gaps[0], gaps[1],
                                     gaps[2], gaps[3], gap::worstOf(gaps)});
        if (!sink.addFrame(values) || driving == Driving::EndOfRun || frame == request.steps ||
            (visit.phase == Visit::Phase::Finished && !request.inputs))
            break;
        clock.lap(0);
        const Visit::Phase before = visit.phase;
        visit.step(inputs);
        if (before == Visit::Phase::Settling && visit.phase == Visit::Phase::Driving)
            sink.setBestTime(visit.time());
        clock.lap(1);
    }
    sink.setCost({clock.stages()});
    for (const std::vector<Value>& event : visit.events.rows)
        if (const double time = std::get<double>(event[0]); event[1] == Value(Visit::leftTheScan))
            sink.addFinding(
                {"left_scan", Severity::Warning, "The car drove off the scan at " + fixedText(time, 2) + " s",
                 "There is no ground beyond its edge, so the car was put back at its start.",
                 "In your game, fence the edge off, or put the car back as here.", time - 1.0 / request.rate});
    sink.addRecords(std::move(visit.events));
}

Profile sectionFor(const Site& site, const Parameters& parameters) {
    constexpr float half = 30; // m
    const glm::vec2 across = glm::vec2(-site.heading.y, site.heading.x) * half;
    return terrain::sectionAlong(site.floors, parameters.view.section, {site.spawn - across, site.spawn + across},
                                 parameters.view.sectionWidth);
}

class GroundSimulation final : public places::PlaceSimulation {
public:
    [[nodiscard]] std::vector<Tunable> tunables() const override {
        Binder binder;
        bindParameters(binder);
        return binder.tunables();
    }
    [[nodiscard]] std::vector<InputInfo> inputs() const override { return driving::carInputs(); }
    [[nodiscard]] bool isFixedAtStart(const std::string& /*key*/) const override { return true; }

    void validate(const RunRequest& request) const override { places::requireValidView(request); }

    [[nodiscard]] std::shared_ptr<const Capture> capture(const RunRequest& request) const override {
        return m_scans.captureOf(places::shownPlaceOf(request));
    }

    [[nodiscard]] terrain::Floors floors(const RunRequest& request) const override {
        return siteOf(places::shownPlaceOf(request), groundParametersIn(request.tuning), m_scans, {})->floors;
    }

    void run(const RunRequest& request, Sink& sink, const std::stop_token& stop) const override {
        if (const auto problem = attempt([&] { visitAll(request, sink, stop); }))
            sink.refuse(*problem);
    }

private:
    void visitAll(const RunRequest& request, Sink& sink, const std::stop_token& stop) const {
        const Parameters parameters = groundParametersIn(request.tuning);
        const std::vector<SiteSettings>& places = request.places;
        const std::optional<Site> shown = siteOf(places[parameters.view.place - 1], parameters, m_scans, stop);
        if (!shown)
            return;
        const std::shared_ptr<const Map> map = m_looks->mapOf(*shown, parameters);
        sink.addMap(map);
        sink.addProfile(sectionFor(*shown, parameters));
        if (sink.wantsDrawings())
            sink.setAnimator(
                std::make_shared<SiteDrawing>(m_looks, *shown, map, car::specOf(parameters.car), parameters.gap.limit));
        recordVisit(*shown, parameters, request, sink, stop);
        if (std::ranges::any_of(places,
                                [&](const SiteSettings& place) { return !m_scans.hasBaked(place, parameters.bake); }))
            sink.showSoFar();

        std::vector<Verdict> verdicts(places.size());
        std::vector<std::vector<Diagnostic>> notices(places.size());
        forEachCase(places.size(), coreCount(), [&](std::size_t i) {
            if (const std::optional<Site> site =
                    stop.stop_requested() ? std::nullopt : siteOf(places[i], parameters, m_scans, stop)) {
                verdicts[i] = verdictOn(*site, parameters, request.rate, request.steps);
                notices[i] = site->capture().notices;
            }
        });
        if (stop.stop_requested())
            return;
        for (const Diagnostic& notice : notices | std::views::join)
            sink.addNotice(notice);
        reportPlaces(verdicts, sink);
    }

    mutable places::Scans m_scans{scanTown};
    std::shared_ptr<Looks> m_looks = std::make_shared<Looks>();
};

} // namespace

void scanTown(int town, CaptureBuilder& capture) {
    Town(town).scan(capture);
}

std::shared_ptr<const places::PlaceSimulation> makeSimulation() {
    return std::make_shared<GroundSimulation>();
}

std::string_view defaultSceneBody() {
    return R"(seconds: 60
plots:
  - [gap.front_left, gap.front_right, gap.rear_left, gap.rear_right]
  - [accel.vertical]
checks:
  on_the_road:
    formula: place.result == "on the road"
    why: A car does not rest on the road that the player sees.
  drives_on_the_capture:
    formula: if(known(place.on_capture), place.on_capture, 1) >= 0.5
    why: For most of its drive, a wheel is off the road that the player sees, or has too few points to tell.
)";
}

} // namespace shakedown::ground
