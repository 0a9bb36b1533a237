#include "analysis/trail/positions.h"

#include "core/base/text.h"
#include "core/log/headings.h"

#include <cmath>
#include <map>
#include <numbers>

namespace shakedown {
namespace {

bool startsWithAny(const Texts& words, const Texts& starts) {
    return std::ranges::any_of(words, [&](const std::string& word) {
        return std::ranges::any_of(starts, [&](const std::string& start) {
            return start.size() < 3 ? word == start : word.starts_with(start);
        });
    });
}

bool namesPlace(const Texts& stem) {
    return stem.empty() || startsWithAny(stem, {"pos", "p", "loc", "transl", "coord", "xyz"});
}

bool namesOtherVector(const Texts& stem) {
    return startsWithAny(stem, {"v",      "vel",     "linvel", "speed", "a",     "acc",   "g",      "gyr", "mag",
                                "m",      "rot",     "r",      "ang",   "q",     "quat",  "ori",    "f",   "force",
                                "torque", "impulse", "n",      "norm",  "dir",   "scale", "size",   "w",   "omega",
                                "d",      "delta",   "grav",   "wind",  "input", "euler", "facing", "aim"});
}

/// Splits a name into its other words and its coordinate: 0 to 3 for x, y, z and w, or −1 if it has none.
std::pair<Texts, int> coordinateOf(const std::string& name) {
    Texts words = wordsOfName(name);
    for (std::size_t i = words.size(); i-- > 0;) {
        const bool isIndex = i > 0 && i + 1 == words.size() && namesPlace({words[i - 1]});
        const std::size_t which =
            std::string_view(isIndex ? "xyzw0123" : "xyzw").find(words[i].size() == 1 ? words[i].front() : '?');
        if (which != std::string_view::npos) {
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
            return {words, static_cast<int>(which % 4)};
        }
    }
    if (words.size() == 1 && words.front().size() > 1 &&
        std::string_view("xyz").find(words.front().back()) != std::string_view::npos)
        return {{words.front().substr(0, words.front().size() - 1)}, words.front().back() - 'x'};
    return {words, -1};
}

std::array<Extent<double>, 3> extentsOfPlaces(const Track& track) {
    std::array<Extent<double>, 3> extents{};
    for (std::size_t row = 0; row < track.axis().size(); ++row)
        if (const auto place = track.at(row))
            for (int i = 0; i < 3; ++i)
                extents.at(i).add((*place)[i]);
    return extents;
}

std::string channelWithWord(const Table& table, const Texts& wanted) {
    for (const Channel& channel : table.channels)
        if (const Texts words = wordsOfName(channel.info.name);
            std::ranges::find_first_of(words, wanted) != words.end() && !startsWithAny(words, {"acc", "g", "vel"}) &&
            channel.info.states.empty())
            return channel.info.name;
    return "";
}

} // namespace

std::vector<PositionChannels> findPositions(const Table& table) {
    std::map<Texts, std::array<std::string, 4>> byStem;
    std::vector<Texts> stems;
    for (const Channel& channel : table.channels) {
        const auto [stem, which] = coordinateOf(channel.info.name);
        if (which < 0 || !channel.info.states.empty() || channel.info.unit.find('/') != std::string::npos)
            continue;
        if (!byStem.contains(stem))
            stems.push_back(stem);
        byStem[stem].at(which) = channel.info.name;
    }
    std::ranges::stable_partition(stems, namesPlace);
    std::vector<PositionChannels> positions;
    for (const Texts& stem : stems)
        if (const auto& [x, y, z, w] = byStem.at(stem);
            !x.empty() && !y.empty() && !z.empty() && (w.empty() || stem.empty()) && !namesOtherVector(stem))
            positions.push_back({stem.empty() ? "position" : joined(stem, " "), {x, y, z}});
    const std::string latitude = channelWithWord(table, {"lat", "latitude"});
    const std::string longitude = channelWithWord(table, {"lon", "lng", "long", "longitude"});
    if (!latitude.empty() && !longitude.empty() && positions.empty())
        positions.push_back(
            {"GPS",
             {longitude, channelWithWord(table, {"alt", "altitude", "ele", "elevation", "height"}), latitude},
             true});
    return positions;
}

std::optional<Track> Track::of(const Run& run, const PositionChannels& position, UpAxis up, const Track* like) {
    Track track;
    const Series first = findSeries(run, position.names.front());
    std::array<Extent<double>, 3> extents{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Series series = findSeries(run, position.names.at(i));
        extents.at(i) = series ? series.channel->values.extent() : Extent<double>{0, 0};
        if (!position.names.at(i).empty() &&
            (!series || series.axis != first.axis || !std::isfinite(extents.at(i).high - extents.at(i).low) ||
             extents.at(i).empty()))
            return std::nullopt;
        track.m_columns.at(i) = series ? series.channel->values : Column();
    }
    track.m_axis = *first.axis;
    track.m_onGlobe = position.onGlobe;
    track.m_unit = position.onGlobe ? "m" : first.channel->info.unit;
    const auto spread = [&](std::size_t i) { return extents.at(i).high - extents.at(i).low; };
    // Most games have Y up. A Z that varies, but far less than Y, is a height.
    track.m_zIsUp = like ? like->m_zIsUp
                         : !position.onGlobe &&
                               (up == UpAxis::Guess ? spread(2) > 0 && 3 * spread(2) < std::min(spread(0), spread(1))
                                                    : up == UpAxis::Z);
    if (track.m_zIsUp) {
        std::swap(track.m_columns[1], track.m_columns[2]);
        std::swap(extents[1], extents[2]);
        track.m_scale.z = -1;
    }
    if (position.onGlobe) {
        constexpr double radiansPerDegree = std::numbers::pi / 180;
        constexpr double metresPerDegree = 6'371'000 * radiansPerDegree;
        // Measure again without the rows at 0, 0, which a GPS receiver reports when it has no fix.
        extents = extentsOfPlaces(track);
        if (extents[2].empty() || extents[2].low < -90 || extents[2].high > 90)
            return std::nullopt;
        track.m_scale =
            like ? like->m_scale
                 : glm::dvec3(metresPerDegree * std::cos(extents[2].low * radiansPerDegree), 1, -metresPerDegree);
    }
    const glm::dvec3 a = glm::dvec3(extents[0].low, extents[1].low, extents[2].low) * track.m_scale;
    const glm::dvec3 b = glm::dvec3(extents[0].high, extents[1].high, extents[2].high) * track.m_scale;
    track.m_low = glm::min(a, b);
    track.m_high = glm::max(a, b);
    return track;
}

std::optional<glm::dvec3> Track::at(std::size_t row) const {
    const glm::dvec3 place(m_columns[0][row], m_columns[1].size() > 0 ? m_columns[1][row] : 0, m_columns[2][row]);
    if (std::isnan(place.x + place.y + place.z) || (m_onGlobe && place.x == 0 && place.z == 0))
        return std::nullopt;
    return place * m_scale;
}

} // namespace shakedown
