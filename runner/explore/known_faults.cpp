#include "runner/explore/known_faults.h"

#include "runner/explore/ladders.h"

namespace shakedown::explore {
namespace {

bool needsReplays(const std::string& kind) {
    return kind == "frame_rate";
}

} // namespace

std::size_t KnownFaults::numberOf(const Play& play) {
    const std::size_t number = std::ranges::find(m_plays, play) - m_plays.begin();
    if (number == m_plays.size())
        m_plays.push_back(play);
    return number;
}

void KnownFaults::add(const Discovery& discovery) {
    constexpr std::size_t mostAtOnce = 8;
    const std::string& kind = kindOf(discovery.finding);
    auto fault = std::ranges::find(m_faults, kind, &Fault::kind);
    const bool isNew = fault == m_faults.end();
    if (isNew)
        fault = m_faults.insert(fault, {kind, discovery.finding});
    std::vector<Play> plays{discovery.play};
    std::ranges::copy(discovery.examples, std::back_inserter(plays));
    std::ranges::stable_sort(
        plays, {}, [&](const Play& play) { return play.drive ? play.seconds : m_playground.setup().scene.seconds; });
    for (std::size_t i = 0; i < plays.size(); ++i)
        if (const std::size_t number = numberOf(plays[i]);
            (i < mostAtOnce || !plays[i].drive) && std::ranges::count(fault->plays, number) == 0)
            fault->plays.push_back(number);
}

void KnownFaults::addSqueeze(const Play& play) {
    add({find("tunnelling")->finding, play});
    m_squeezes.insert(numberOf(play));
}

const KnownFaults::Fault* KnownFaults::find(const std::string& kind) const {
    const auto fault = std::ranges::find(m_faults, kind, &Fault::kind);
    return fault == m_faults.end() ? nullptr : &*fault;
}

void KnownFaults::runAll(const std::vector<Key>& keys, const std::string& kind) {
    std::vector<Key> unknown;
    std::vector<Attempt> attempts;
    for (const Key& key : keys) {
        if (!m_results.contains({key, needsReplays(kind)})) {
            unknown.push_back(key);
            attempts.push_back({m_plays[key.second], key.first, {.replays = needsReplays(kind), .findsFaint = true}});
        }
    }
    const std::vector<Trial> trials = m_playground.run(attempts);
    for (std::size_t i = 0; i < trials.size(); ++i) {
        Result& result = m_results[{unknown[i], needsReplays(kind)}] = {{}, trials[i].hash};
        for (const Finding& fault : trials[i].faults)
            result.messages.emplace(kindOf(fault), fault.message);
    }
}

bool KnownFaults::isFreeOf(const std::string& kind, const Key& key) const {
    const auto& messages = m_results.at({key, needsReplays(kind)}).messages;
    if (m_squeezes.contains(key.second) && messages.contains("fell_out"))
        return false;
    // A run that has blown up shows nothing of the other faults.
    return !m_playground.stopped() && !messages.contains(kind) && !messages.contains("exception") &&
           (!messages.contains("non_finite") || find("non_finite"));
}

std::vector<KnownFaults::Effect> KnownFaults::effectsOf(const std::vector<Values>& tries, const std::string& kind) {
    const std::size_t play = find(kind)->plays.front();
    std::vector<Key> keys{{{}, play}};
    std::ranges::transform(tries, std::back_inserter(keys), [&](const Values& values) { return Key(values, play); });
    runAll(keys, kind);
    const Result& before = m_results.at({keys.front(), needsReplays(kind)});
    std::vector<Effect> effects;
    for (const Key& key : std::span(keys).subspan(1)) {
        const Result& after = m_results.at({key, needsReplays(kind)});
        // A constant that only the check's formula reads would move the goal, and mend nothing.
        const bool isOnlyTheCheck = find(kind)->finding.kind == "check" && after.hash == before.hash;
        const bool differs = after.messages.contains(kind) && before.messages.contains(kind) &&
                             after.messages.at(kind) != before.messages.at(kind);
        effects.push_back(isOnlyTheCheck
                              ? Effect::None
                              : (isFreeOf(kind, key) ? Effect::Removes : (differs ? Effect::Changes : Effect::None)));
    }
    return effects;
}

std::optional<Play> KnownFaults::pressingOn(const Fault& fault, const Values& values) const {
    constexpr double longest = 1200; // s
    const Play& play = m_plays[fault.plays.front()];
    if (fault.kind != "fell_out" || !play.drive)
        return std::nullopt;
    const auto useOf = [&](const Control& control) {
        int ticks = 0;
        for (double time = 0; time < play.seconds && control.role == Control::Role::Move; time += tick)
            ticks += valueBefore(*play.drive, control.input, time) == control.value ? 1 : 0;
        return ticks;
    };
    const auto mostUsed = std::ranges::max_element(m_playground.controls(), {}, useOf);
    if (mostUsed == m_playground.controls().end() || useOf(*mostUsed) == 0)
        return std::nullopt;
    double size = 0;
    for (const auto& [key, value] : values)
        size = std::max(size, sizeOfChange(m_playground.setup().tuning.at(key), value));
    Drive drive = releasedAt(*play.drive, play.seconds, m_playground.controls());
    setInput(drive, mostUsed->input, play.seconds, mostUsed->value);
    return Play{drive, std::min(play.seconds * (2 + std::ceil(std::exp(size))), longest)};
}

bool KnownFaults::isRemoved(const std::string& kind, const Values& values) {
    const Fault& fault = *find(kind);
    std::vector<Key> keys;
    std::ranges::transform(fault.plays, std::back_inserter(keys), [&](std::size_t play) { return Key(values, play); });
    const auto isFree = [&](const Key& key) { return isFreeOf(kind, key); };
    const auto batch = static_cast<std::size_t>(m_playground.jobs());
    for (std::size_t first = 0; first < keys.size(); first += batch) {
        const std::span some = std::span(keys).subspan(first, std::min(batch, keys.size() - first));
        runAll({some.begin(), some.end()}, kind);
        if (!std::ranges::all_of(some, isFree))
            return false;
    }
    const std::optional<Play> longer = pressingOn(fault, values);
    if (!longer)
        return true;
    const Key key(values, numberOf(*longer));
    runAll({key}, kind);
    return isFree(key);
}

} // namespace shakedown::explore
