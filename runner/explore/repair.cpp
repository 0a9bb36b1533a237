#include "runner/explore/repair.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/tuning/edited_file.h"
#include "runner/explore/remedies.h"
#include "runner/explore/search.h"

namespace shakedown::explore {
namespace {

constexpr std::size_t mostOffers = 3;
constexpr std::size_t usualPlays = 160;
constexpr std::size_t leastPlays = 16;
constexpr std::size_t leastApproaches = 8;
constexpr int mostRounds = 10;

std::vector<Offer::Line> diffOf(const Setup& setup, const Values& values) {
    std::map<std::string, std::vector<Edit>> edits;
    for (const auto& [key, value] : values) {
        auto [file, edit] = editFor(setup, key, value);
        edits[file].push_back(std::move(edit));
    }
    std::vector<Offer::Line> lines;
    for (const auto& [file, ofFile] : edits) {
        EditedFile edited =
            EditedFile::made(file, file == setup.scene.file ? setup.sceneText : setup.tuningTexts->at(file));
        const Texts before = split(edited.text(), '\n');
        edited.apply(ofFile);
        const Texts after = split(edited.text(), '\n');
        // An edit changes lines or adds them, and removes none.
        for (std::size_t old = 0, now = 0; now < after.size(); ++now) {
            const bool isAdded =
                after.size() - now > before.size() - old && (old == before.size() || before[old] != after[now]);
            if (isAdded || before[old] != after[now])
                lines.push_back({{file, static_cast<int>(now) + 1},
                                 isAdded ? "" : std::string(trimmed(before[old])),
                                 std::string(trimmed(after[now]))});
            old += isAdded ? 0 : 1;
        }
    }
    return lines;
}

class Repairer {
public:
    Repairer(const Setup& setup, const RepairRequest& request)
        : m_request(request), m_playground(setup, request.jobs, request.stop), m_faults(m_playground) {}

    Repair run() {
        findFaults();
        if (!m_faults.all().empty() && !m_playground.stopped()) {
            m_finder.emplace(m_playground, m_faults, [this](double share) { return isWithin(share); });
            makeOffers(findRemedies());
        }
        if (!m_result.offers.empty()) {
            m_result.shown = m_faults.playOf(m_faults.find(m_result.offers.front().repaired.front())->plays.front());
            const Trial trial = m_playground.run({m_result.shown, {}, {.keepsRun = true}});
            m_result.before = trial.run;
            if (const Finding* fault = trial.find(m_result.offers.front().repaired.front()); fault && fault->time)
                m_result.shownTime = *fault->time + (fault->kind == "tunnelling" ? 0 : 1);
        }
        m_result.wasCancelled = m_playground.stopped();
        update("");
        return m_result;
    }

private:
    [[nodiscard]] bool isWithin(double share) const {
        return !m_playground.stopped() && m_watch.seconds() < share * m_request.budget;
    }

    void update(const std::string& activity) {
        m_result.activity = activity;
        m_result.seconds = m_watch.seconds();
        m_result.progress = std::min(m_result.seconds / m_request.budget, 1.0);
        m_result.faults.clear();
        for (const KnownFaults::Fault& known : m_faults.all()) {
            Repair::Fault& fault = m_result.faults.emplace_back(
                Repair::Fault{known.kind, known.finding, m_faults.playOf(known.plays.front())});
            fault.wasSearched = m_searched.contains(known.kind);
            if (m_finder && m_finder->tried().contains(known.kind))
                fault.tried = m_finder->tried().at(known.kind).size();
            if (m_finder && m_finder->bearing().contains(known.kind))
                fault.bearing = m_finder->bearing().at(known.kind);
        }
        if (m_request.onProgress && !activity.empty())
            m_request.onProgress(m_result);
    }

    /// Goes on for the usual number of plays, or for that share of the budget. It takes longer if it has not yet made
    /// the least number, or has seldom come near the place of a fault. It ends at a finding of a kind in `endsAt`.
    void explore(Search& search, double share, const std::set<std::string>& endsAt = {}) {
        const double until = m_watch.seconds() / m_request.budget + share;
        const auto goesOn = [&] {
            return search.plays() < (isWithin(until) ? usualPlays : leastPlays) ||
                   (search.approaches() < leastApproaches && isWithin(until + 2 * share));
        };
        const auto isTheEnd = [&](const Discovery& it) { return endsAt.contains(kindOf(it.finding)); };
        while (!m_playground.controls().empty() && !m_playground.stopped() && goesOn() &&
               std::ranges::none_of(search.found(), isTheEnd))
            search.advance(usualPlays);
    }

    void findFaults() {
        update("Looking for faults");
        Search search(m_playground, {}, 1);
        search.follow(m_request.plays, {.replays = m_request.kind == "frame_rate"});
        search.begin();
        const auto isWanted = [&](const Discovery& it) {
            return m_request.kind.empty() ? it.finding.fails() : kindOf(it.finding) == m_request.kind;
        };
        while (std::ranges::none_of(search.found(), isWanted) && !m_playground.controls().empty() && isWithin(0.35))
            search.advance(usualPlays);
        for (const Discovery& discovery : search.found())
            if (isWanted(discovery))
                search.aimAt(discovery.finding);
        explore(search, 0.06);
        m_coverage = static_cast<double>(search.archive().places().size()) /
                     static_cast<double>(std::max(search.plays() / leastPlays, std::size_t{1}));
        for (const Discovery& discovery : search.found())
            if (discovery.finding.fails() || isWanted(discovery))
                m_faults.add(discovery);
    }

    std::vector<Remedy> findRemedies() {
        Texts kinds;
        for (const KnownFaults::Fault& fault : m_faults.all())
            if (m_request.kind.empty() || fault.kind == m_request.kind)
                kinds.push_back(fault.kind);
        // These are the least likely to have a remedy, so they get the time that is left.
        std::ranges::stable_partition(
            kinds, [](const std::string& kind) { return kind != "fell_out" && kind != "frame_rate"; });
        std::vector<Remedy> best(1);
        for (const std::string& kind : kinds) {
            update("Trying constants against " + kind);
            if (std::vector<Remedy> found = m_finder->extend(best, kind); !found.empty())
                best = std::move(found);
            if (isWithin(RemedyFinder::searchShare))
                m_searched.insert(kind);
        }
        std::erase_if(best, [](const Remedy& it) { return it.steps.empty(); });
        return best;
    }

    enum class Verdict { Holds, NeedsMore, Fails };

    /// Explores the mended game. An input that still shows a fault becomes a known one.
    Verdict test(const Remedy& remedy, std::size_t& plays) {
        const Values values = remedy.values();
        Search search(m_playground, values, 100 + m_explorations++);
        std::vector<Play> starts = m_playground.starts();
        for (const std::string& kind : remedy.removed) {
            starts.push_back(m_faults.playOf(m_faults.find(kind)->plays.front()));
            search.aimAt(m_faults.find(kind)->finding);
        }
        search.follow(starts);
        explore(search, 0.05, remedy.removed);
        if (std::ranges::none_of(search.found(),
                                 [&](const Discovery& it) { return remedy.removed.contains(kindOf(it.finding)); }))
            search.follow({Play()}, {.replays = true});
        plays = search.plays();
        Verdict verdict = Verdict::Holds;
        for (const Discovery& discovery : search.found()) {
            const std::string& kind = kindOf(discovery.finding);
            if (remedy.removed.contains(kind)) {
                m_faults.add(discovery);
                verdict = Verdict::NeedsMore;
            } else if (discovery.finding.fails() && !m_faults.find(kind)) {
                if (m_playground.run({discovery.play, {}, {.replays = kind == "frame_rate"}}).find(kind)) {
                    m_faults.add(discovery); // The game had this one all along.
                    continue;
                }
                if (kind != "fell_out" || !remedy.removed.contains("tunnelling"))
                    return Verdict::Fails;
                m_faults.addSqueeze(discovery.play);
                verdict = Verdict::NeedsMore;
            }
        }
        const bool locksIn = static_cast<double>(search.archive().places().size()) < 0.15 * m_coverage;
        // An input that no longer gets to the fault's place shows nothing about that place.
        const bool isUntested =
            verdict == Verdict::Holds && !m_playground.controls().empty() && search.approaches() < leastApproaches;
        return m_playground.stopped() || locksIn || isUntested ? Verdict::Fails : verdict;
    }

    /// The number of plays in the exploration that the remedy came through, once it has been strengthened as needed.
    std::optional<std::size_t> prove(Remedy& remedy) {
        for (int round = 0; round < mostRounds && isWithin(m_result.offers.empty() ? 0.95 : 0.85) &&
                            m_finder->settle(remedy) && (m_result.offers.empty() || !allButRemovesAConstant(remedy));
             ++round) {
            update("Exploring again, with " + offerOf(remedy).title());
            // The margin is real only if the change without it holds too.
            Remedy bare = remedy;
            for (Remedy::Step& step : bare.steps)
                step.rung = step.lowest;
            std::size_t plays = 0;
            if (bare.values() != remedy.values() && test(bare, plays) == Verdict::NeedsMore)
                continue;
            if (const Verdict verdict = test(remedy, plays); verdict != Verdict::NeedsMore)
                return verdict == Verdict::Holds ? std::optional(plays) : std::nullopt;
        }
        return std::nullopt;
    }

    void makeOffers(std::vector<Remedy> remedies) {
        std::vector<Remedy> proven;
        std::map<Values, std::size_t> plays;
        for (std::size_t i = 0; i < remedies.size() && proven.size() < mostOffers; ++i) {
            Remedy remedy = remedies[i];
            if (const auto count = prove(remedy); count && plays.emplace(remedy.values(), *count).second)
                proven.push_back(remedy);
            else if (!count && remedy.removed.size() > 1 &&
                     !remedy.steps.back().aims.contains(*remedy.steps.front().aims.begin()))
                remedies.push_back(withoutLastStep(remedy)); // What it does for the other faults may still hold.
            // A later exploration may have found an input that an earlier remedy does not cope with.
            const auto doubted =
                std::ranges::stable_partition(proven, [&](const Remedy& it) { return stillHolds(it); });
            remedies.insert(remedies.begin() + static_cast<std::ptrdiff_t>(i) + 1, doubted.begin(), doubted.end());
            proven.erase(doubted.begin(), doubted.end());
            sortRemedies(proven);
            m_result.offers.clear();
            for (const Remedy& each : proven)
                m_result.offers.emplace_back(offerOf(each)).plays = plays.at(each.values());
        }
    }

    /// Such as next to no gravity, or a slope made flat. That is offered only for want of anything better.
    [[nodiscard]] bool allButRemovesAConstant(const Remedy& remedy) const {
        return std::ranges::any_of(offerOf(remedy).changes, [](const Offer::Change& change) {
            const double* from = std::get_if<double>(&change.from);
            const double* to = std::get_if<double>(&change.to);
            return from && to && *to != 0 && std::abs(*to) < std::abs(*from) / 10;
        });
    }

    bool stillHolds(const Remedy& remedy) {
        const auto isRemoved = [&](const std::string& kind) { return m_faults.isRemoved(kind, remedy.values()); };
        return std::ranges::all_of(remedy.removed, isRemoved) || m_playground.stopped();
    }

    static Remedy withoutLastStep(Remedy remedy) {
        for (const std::string& kind : remedy.steps.back().aims)
            remedy.removed.erase(kind);
        remedy.steps.pop_back();
        return remedy;
    }

    [[nodiscard]] Offer offerOf(const Remedy& remedy) const {
        const Setup& setup = m_playground.setup();
        Offer offer{.diff = diffOf(setup, remedy.values()), .feel = remedy.feel};
        for (const Remedy::Step& step : remedy.steps)
            offer.changes.push_back(
                {step.ladder.key, setup.tuning.at(step.ladder.key).value, step.ladder.rungs[step.rung]});
        for (const KnownFaults::Fault& fault : m_faults.all())
            if (remedy.removed.contains(fault.kind))
                offer.repaired.push_back(fault.kind);
        return offer;
    }

    Stopwatch m_watch;
    const RepairRequest& m_request;
    Playground m_playground;
    KnownFaults m_faults;
    std::optional<RemedyFinder> m_finder;
    std::set<std::string> m_searched;
    double m_coverage = 0; ///< The places that the first exploration reached, for each `leastPlays` of its plays.
    std::uint64_t m_explorations = 0;
    Repair m_result;
};

} // namespace

Values Offer::values() const {
    Values values;
    for (const Change& change : changes)
        values[change.key] = change.to;
    return values;
}

std::string Offer::title() const {
    Texts parts;
    for (const Change& change : changes) {
        const double* number = std::get_if<double>(&change.from);
        parts.push_back(change.key + " " + (number ? roundedText(*number, 6) : valueText(change.from)) + " → " +
                        valueText(change.to));
    }
    return joined(parts, ", ");
}

std::vector<Texts> Offer::feelRows() const {
    std::vector<Texts> rows;
    for (const Figure& figure : feel.figures) {
        const double percent = std::round(100 * (figure.after / figure.before - 1));
        const bool isSame = percent == 0 || sameValue(Value(figure.before), Value(figure.after));
        rows.push_back({figure.name, quantityText(figure.before, figure.unit), quantityText(figure.after, figure.unit),
                        isSame
                            ? "the same"
                            : (std::isfinite(percent) ? (percent > 0 ? "+" : "") + fixedText(percent, 0) + "%" : "")});
    }
    if (!std::isnan(feel.pathShift))
        rows.push_back({"the player's path", "", "",
                        feel.pathShift < 0.005 ? "the same" : "off by " + fixedText(100 * feel.pathShift, 0) + "%"});
    return rows;
}

std::vector<Repair::Fault> Repair::left() const {
    std::vector<Fault> rest = faults;
    std::erase_if(rest, [&](const Fault& it) {
        return !offers.empty() && std::ranges::count(offers.front().repaired, it.kind) > 0;
    });
    return rest;
}

std::string Repair::reasonFor(const Fault& fault) {
    if (!fault.wasSearched)
        return fault.tried == 0
                   ? "No constant was tried for it this time. Repair again to try them."
                   : "The time ran out after " + counted(fault.tried, "constant") + ". Give it a larger budget.";
    return "No constant mends it, so the code or the level must change. Of " + counted(fault.tried, "constant") +
           " tried, " +
           (fault.bearing.empty() ? "none bears on it."
                                  : someOf(fault.bearing) + " can change it, but not remove it and keep the game.");
}

Repair runRepair(const Setup& setup, const RepairRequest& request) {
    if (request.onProgress)
        request.onProgress({.activity = "Learning the controls"});
    return Repairer(setup, request).run();
}

} // namespace shakedown::explore
