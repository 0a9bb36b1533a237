#include "analysis/explore/archive.h"

#include <set>

namespace shakedown::explore {
namespace {

constexpr float regionSizes = 5;
constexpr double suspectAfter = 30; // Seconds of play.
constexpr std::size_t mostPlaces = 1'000'000;

/// One of `items`, in proportion to `weightOf`. The end if every weight is 0.
template <class Items, class WeightOf>
auto drawFrom(Items& items, Random& random, WeightOf weightOf) {
    auto chosen = items.end();
    double total = 0;
    for (auto item = items.begin(); item != items.end(); ++item) {
        const double weight = weightOf(*item);
        total += weight;
        if (weight > 0 && random.next() * total <= weight)
            chosen = item;
    }
    return chosen;
}

double rarityOf(int visits) {
    return 1.0 / visits / visits;
}

} // namespace

Archive::Key Archive::keyOf(glm::vec3 at, float sizes) const {
    const glm::ivec3 cell = glm::floor(glm::clamp(at / (m_size * sizes) + 0.5F, -1e9F, 1e9F));
    return {cell.x, cell.y, cell.z};
}

void Archive::add(const PlayerPath& path, const Drive& drive, double until, bool ranToItsEnd) {
    if (path.empty() || until < path.times.front())
        return;
    std::vector<physics::Bounds> ahead(path.places.size() + 1);
    for (std::size_t i = path.places.size(); i-- > 0;)
        (ahead[i] = ahead[i + 1]).add(path.places[i]);
    const auto shared = std::make_shared<const Route>(Route{drive, path.coarse()});
    std::set<Key> seen;
    std::set<Region*> regions;
    for (std::size_t i = 0; i <= path.sampleAt(until) && m_places.size() < mostPlaces; ++i) {
        const glm::vec3 at = path.places[i];
        const Key key = keyOf(at, 1);
        if (!seen.insert(key).second)
            continue;
        const double time = path.times[i];
        const auto [entry, isNew] = m_places.try_emplace(key, Place{at});
        Place& place = entry->second;
        Region& region = m_regions[keyOf(place.at, regionSizes)];
        if (isNew)
            region.places.push_back(&place);
        if (isNew || time < place.time) {
            place.route = shared;
            place.time = time;
            place.isFalling = path.hasHeight && at.y - path.at(time + 0.3).y > 1.5F * m_size;
        }
        region.soonest = std::min(region.soonest, time);
        region.visits += regions.insert(&region).second ? 1 : 0;
        ++place.visits;
        place.isFree |= glm::length(glm::max(ahead[i].high - at, at - ahead[i].low)) > farSizes * m_size;
        place.confinedSeconds += ranToItsEnd ? path.times.back() - time : 0;
    }
}

std::optional<Archive::Place> Archive::choose(Random& random, double latest) {
    const auto weightOf = [&](const Place* place) {
        return place->isTrap || place->time > latest ? 0 : rarityOf(place->visits) * (place->isFalling ? 0.05 : 1);
    };
    const auto region = drawFrom(m_regions, random, [&](const auto& entry) {
        const Region& it = entry.second;
        const bool hasFooting =
            std::ranges::any_of(it.places, [](const Place* place) { return !place->isFalling && !place->isTrap; });
        return it.soonest > latest ? 0 : rarityOf(it.visits) * (hasFooting ? 1 : 0.02);
    });
    if (region == m_regions.end())
        return std::nullopt;
    ++region->second.visits;
    const auto place = drawFrom(region->second.places, random, weightOf);
    if (place == region->second.places.end())
        return std::nullopt;
    ++(*place)->visits;
    return **place;
}

std::optional<Archive::Place> Archive::chooseNear(Random& random, glm::vec3 goal) {
    const auto chosen = drawFrom(m_places, random, [&](const auto& entry) {
        const double sizes = glm::distance(entry.second.at, goal) / m_size + 3;
        return entry.second.isTrap ? 0 : std::pow(sizes, -5);
    });
    return chosen == m_places.end() ? std::nullopt : std::optional(chosen->second);
}

std::optional<Archive::Place> Archive::chooseHigh(Random& random, double latest) {
    Extent<float> heights;
    for (const auto& [key, place] : m_places)
        heights.add(place.time > latest ? heights.high : place.at.y);
    const auto chosen = drawFrom(m_places, random, [&](const auto& entry) {
        const Place& it = entry.second;
        return it.isTrap || it.time > latest ? 0 : std::exp(2 * (it.at.y - heights.high) / m_size) / it.visits;
    });
    if (chosen == m_places.end())
        return std::nullopt;
    ++chosen->second.visits;
    return chosen->second;
}

std::optional<Archive::Place> Archive::takeSuspect() {
    Place* worst = nullptr;
    for (auto& [key, place] : m_places)
        if (!place.isFree && !place.isTrap && !place.isFalling &&
            place.confinedSeconds > (worst ? worst->confinedSeconds : suspectAfter))
            worst = &place;
    if (!worst)
        return std::nullopt;
    worst->confinedSeconds = -unbounded;
    return *worst;
}

void Archive::markTrap(glm::vec3 at, float radius) {
    for (auto& [key, place] : m_places)
        place.isTrap |= !place.isFree && glm::distance(place.at, at) <= radius;
}

} // namespace shakedown::explore
