#include "sim/circuit/layout.h"

#include "core/base/portable_math.h"

#include <algorithm>
#include <cmath>

namespace shakedown::circuit {
namespace {

/// The track's centre line: a figure of eight, as a closed B-spline sampled about once a metre.
std::vector<glm::dvec2> centreLine() {
    const std::vector<glm::dvec2> handles{
        {-420, -360}, {-230, -360}, {0, -360},   {220, -360}, {440, -360}, {610, -340},  {680, -190}, {610, -40},
        {440, -10},   {300, -110},  {150, -70},  {20, 50},    {-110, 190}, {-60, 350},   {130, 390},  {280, 280},
        {210, 130},   {20, 50},     {-140, -30}, {-320, 60},  {-510, -10}, {-470, -150}, {-600, -270}};
    constexpr int steps = 200;
    std::vector<glm::dvec2> line;
    for (std::size_t first = 0; first < handles.size(); ++first) {
        const auto handle = [&](std::size_t number) { return handles[(first + number) % handles.size()]; };
        for (int step = 0; step < steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double u = 1 - t;
            line.push_back((handle(0) * u * u * u + handle(1) * (4 - 3 * t * t * (1 + u)) +
                            handle(2) * (4 - 3 * u * u * (1 + t)) + handle(3) * t * t * t) /
                           6.0);
        }
    }
    line.push_back(line.front());
    return line;
}

} // namespace

double Feature::weightAt(double distance, int onSide, double taper) const {
    return onSide == side ? portable::smoothStep(1 - std::max(from - distance, distance - to) / taper) : 0;
}

double landAt(glm::dvec2 point) {
    return 8 + 5 * portable::sin(point.x / 230 + 0.4) * portable::cos(point.y / 260) +
           2 * portable::sin((point.x + point.y) / 170);
}

Layout::Layout() {
    const std::vector<glm::dvec2> line = centreLine();
    double distance = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = glm::distance(line[i - 1], line[i]);
        for (double next = spacing * static_cast<double>(m_stations.size()); next < distance + length; next += spacing)
            m_stations.push_back({next, glm::mix(line[i - 1], line[i], (next - distance) / length)});
        distance += length;
    }
    m_stations.pop_back(); // Makes the last step one to two spacings long, and never tiny.
    const std::size_t count = m_stations.size();
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec2 ahead = glm::normalize((*this)[i + 1].centre - (*this)[i + count - 1].centre);
        m_stations[i].right = {-ahead.y, ahead.x};
    }
    for (std::size_t i = 0; i < count; ++i) {
        const glm::dvec2 before = (*this)[i + count - 5].right;
        const glm::dvec2 after = (*this)[i + 5].right;
        m_stations[i].curvature = (before.x * after.y - before.y * after.x) / (10 * spacing);
    }
    raiseBridge();
    placeWalls();
}

void Layout::raiseBridge() {
    double nearest = unbounded;
    for (const Station& over : m_stations)
        for (const Station& under : m_stations)
            if (const double apart = glm::distance(over.centre, under.centre);
                over.distance > under.distance + 300 && over.distance < under.distance + 2000 && apart < nearest) {
                nearest = apart;
                m_bridge = over.distance;
                m_underBridge = under.distance;
            }
    for (Station& station : m_stations) {
        station.lift = 9 * Feature{1, m_bridge - 30, m_bridge + 30}.weightAt(station.distance, 1, 220);
        station.onBridge = std::abs(station.distance + spacing / 2 - m_bridge) < 48;
    }
}

void Layout::placeWalls() {
    constexpr double usual = 17;
    constexpr std::size_t smoothedOver = 31;
    for (std::size_t i = 0; i < m_stations.size(); ++i) {
        Station& station = m_stations[i];
        double curvature = 0;
        for (std::size_t near = 0; near < smoothedOver; ++near)
            curvature += (*this)[i + m_stations.size() + near - smoothedOver / 2].curvature / smoothedOver;
        for (const int side : {-1, 1}) {
            double wall = usual + 13 * portable::smoothStep(-curvature * side * 110);
            for (const auto& [feature, width, taper] :
                 {std::tuple(pitLane, 46, 75),
                  {hole, 32, 90},
                  {pit, 32, 90},
                  {Feature{side, m_underBridge - 50, m_underBridge + 50}, usual, 60},
                  {Feature{side, m_bridge - 90, m_bridge + 90}, 9, 110}})
                wall = glm::mix<double>(wall, width, feature.weightAt(station.distance, side, taper));
            station.walls.at(side > 0 ? 1 : 0) = wall;
        }
    }
}

glm::dvec3 Layout::pointAt(double distance, double offset, double height) const {
    const auto number = static_cast<std::size_t>(distance / spacing);
    const double share = distance / spacing - static_cast<double>(number);
    const auto on = [&](const Station& station) {
        const glm::dvec2 point = station.centre + station.right * offset;
        return glm::dvec3(point.x, landAt(point) + station.lift + height, point.y);
    };
    return glm::mix(on((*this)[number]), on((*this)[number + 1]), share);
}

} // namespace shakedown::circuit
