#include "sim/circuit/model.h"

#include <algorithm>
#include <cmath>

namespace shakedown::circuit {
namespace {

constexpr Material asphalt{"track", "asphalt", 0x4b4e56};
constexpr Material edgeLine{"track", "asphalt_line", 0xecebe4};
constexpr Material pitAsphalt{"track", "asphalt_pit", 0x5d6068};
constexpr std::array kerbs{Material{"track", "kerb_red", 0xd8382e}, Material{"track", "kerb_white", 0xf2f0ea}};
constexpr std::array lawns{Material{"verges", "grass", 0x79b552}, Material{"verges", "grass_mown", 0x70ab4b}};
constexpr Material gravel{"verges", "gravel", 0xdcc795};
constexpr Material paving{"verges", "paving", 0xb3b1aa};
constexpr Material earth{"verges", "earth", 0x7a5a3c};
constexpr Material shoulder{"land", "terrain_shoulder", 0x6c9f4c};
constexpr Material deck{"bridge", "terrain_deck", 0xc9c7bf};
constexpr Material parapet{"walls", "concrete", 0xd9d7cf};
constexpr Material rail{"walls", "rail", 0xbfc7d1};
constexpr Material catchFence{"walls", "fence", 0x5c7186};
constexpr std::array tyres{Material{"walls", "tyres_black", 0x26282e}, Material{"walls", "tyres_blue", 0x2f6fc4},
                           Material{"walls", "tyres_white", 0xe8e6df}};

/// One side of the track, from one station to the next.
class Slice {
public:
    Slice(Modeller& modeller, std::size_t number, int side)
        : m_modeller(modeller), m_layout(modeller.layout), m_number(number), m_side(side), m_station(m_layout[number]),
          m_distance(m_station.distance) {}

    void addGround() {
        const Material& lawn = lawns.at(m_number / 5 % 2);
        const bool inPits = pitLane.covers(m_distance, m_side);
        const Material& runOff = m_station.runsOffOn(m_side) && !bank.covers(m_distance, m_side) ? gravel : lawn;
        const Material& verge = inPits || m_station.onBridge ? paving : lawn;
        strip(asphalt, Centre);
        strip(edgeLine, Line);
        strip(std::abs(m_station.curvature) > 0.005 ? kerbs.at(m_number % 2) : asphalt, Kerb);
        strip(inPits && !pitWall.covers(m_distance, m_side) ? pitAsphalt : verge, Verge);
        if (pit.covers(m_distance, m_side))
            addPit();
        else if (!hole.covers(m_distance, m_side))
            strip(inPits ? pitAsphalt : (m_station.onBridge ? paving : runOff), NearRunOff);
        strip(inPits || m_station.onBridge ? paving : runOff, FarRunOff);
        strip(m_station.onBridge ? deck : shoulder, Wall);
        strip(m_station.onBridge ? deck : shoulder, Skirt);
        if (ramp.covers(m_distance, m_side))
            addRamp();
    }

    void addWall() {
        if (missingPanel.covers(m_distance, m_side) || wallEndsEarly.covers(m_distance, m_side))
            return;
        const double length =
            crack.covers(m_distance, m_side) ? 1 - 1.2 / glm::distance(edge(0, Wall), edge(1, Wall)) : 1;
        const bool isBuried = buriedWall.weightAt(m_distance, m_side, 30) > 0;
        if (lonePanels.covers(m_distance, m_side))
            return sheet(catchFence, 1, {-0.2, 2.3}, 0, false);
        if (m_station.onBridge || isBuried)
            return block(parapet, length, 1.1, 0.6);
        if (m_station.runsOffOn(m_side) && !backwardRail.covers(m_distance, m_side))
            return block(tyres.at(m_number % 4 == 3 ? 1 + m_number / 4 % 2 : 0), length, 0.9, 0.9);
        if (m_distance < 600 || m_distance > 3800)
            sheet(catchFence, length, {1, 2.3}, 0, false);
        sheet(rail, length, {-0.2, 1}, 0, backwardRail.covers(m_distance, m_side));
    }

private:
    /// The lines along the track, from its middle outward. A strip of ground lies between each two neighbouring lines.
    enum Edge { Centre, Line, Kerb, Verge, NearRunOff, FarRunOff, Wall, Skirt, Foot };

    /// The point on line `which` at this station (`ahead` 0) or the next (1), moved `beyond` metres outward.
    [[nodiscard]] glm::dvec3 edge(std::size_t ahead, int which, double beyond = 0) const {
        const Layout::Station& station = m_layout[m_number + ahead];
        const double wall = station.wallOn(m_side);
        const double near = std::min(11.0, wall - 1);
        const double far = std::min(19.0, (near + wall) / 2);
        const double apron = wall + (m_station.onBridge ? 0.7 : 4);
        const double raised = 3.2 * bank.weightAt(station.distance, m_side, 60) +
                              0.75 * buriedWall.weightAt(station.distance, m_side, 20);
        const double fall = m_station.onBridge ? 1.3 : station.lift + 0.8;
        const std::array<glm::dvec2, 9> profile{{{0, 0},
                                                 {Layout::halfRoad - 0.3, 0},
                                                 {Layout::halfRoad, 0},
                                                 {7, 0},
                                                 {near, 0},
                                                 {far, 0},
                                                 {wall, raised},
                                                 {apron, raised},
                                                 {apron + (m_station.onBridge ? 0 : 1.8 * (fall + raised)), -fall}}};
        return m_layout.pointAt(station.distance, m_side * (profile.at(which).x + beyond), profile.at(which).y);
    }

    /// Adds a quad. Give the corners in the order for the track's right side; they are reversed for the left.
    void face(const Material& material, std::array<glm::dvec3, 4> corners, bool reversed = false) {
        if ((m_side < 0) != reversed)
            std::ranges::reverse(corners);
        m_modeller.quad(material, corners);
    }

    void strip(const Material& material, int inner) {
        face(material, {edge(0, inner), edge(0, inner + 1), edge(1, inner + 1), edge(1, inner)});
    }

    /// The two ends of a line along the wall. The buried wall stands on the original ground, below its raised bank.
    [[nodiscard]] std::array<glm::dvec3, 2> wallLine(double length, double height, double beyond) const {
        std::array<glm::dvec3, 2> ends{};
        for (std::size_t ahead = 0; ahead < 2; ++ahead)
            ends.at(ahead) =
                edge(ahead, Wall, beyond) +
                glm::dvec3(0, height - 0.75 * buriedWall.weightAt(m_layout[m_number + ahead].distance, m_side, 20), 0);
        return {ends[0], glm::mix(ends[0], ends[1], length)};
    }

    void sheet(const Material& material, double length, Range up, double beyond, bool reversed) {
        const auto foot = wallLine(length, up.low, beyond);
        const auto top = wallLine(length, up.high, beyond);
        face(material, {foot[0], top[0], top[1], foot[1]}, reversed);
    }

    void block(const Material& material, double length, double height, double thickness) {
        sheet(material, length, {-0.2, height}, 0, false);
        sheet(material, length, {-0.2, height}, thickness, true);
        const auto front = wallLine(length, height, 0);
        const auto back = wallLine(length, height, thickness);
        face(material, {front[0], back[0], back[1], front[1]});
        const glm::dvec3 down(0, height + 0.2, 0);
        if (length < 1 || missingPanel.covers(m_distance + Layout::spacing, m_side) ||
            wallEndsEarly.covers(m_distance + Layout::spacing, m_side))
            face(material, {front[1], back[1], back[1] - down, front[1] - down});
        if (missingPanel.covers(m_distance - Layout::spacing, m_side) ||
            wallEndsEarly.covers(m_distance - Layout::spacing, m_side) ||
            crack.covers(m_distance - Layout::spacing, m_side))
            face(material, {front[0], back[0], back[0] - down, front[0] - down}, true);
    }

    void addPit() {
        const glm::dvec3 depth(0, 2.2, 0);
        const std::array rim{edge(0, NearRunOff), edge(0, FarRunOff), edge(1, FarRunOff), edge(1, NearRunOff)};
        face(earth, {rim[0] - depth, rim[1] - depth, rim[2] - depth, rim[3] - depth});
        for (std::size_t side = 0; side < 4; ++side)
            if (side % 2 == 1 || !pit.covers(m_distance + (side == 0 ? -1 : 1) * Layout::spacing, m_side))
                face(earth,
                     {rim.at(side), rim.at((side + 1) % 4), rim.at((side + 1) % 4) - depth, rim.at(side) - depth});
    }

    void addRamp() {
        const auto top = wallLine(1, 1.3, 0.3);
        const auto under = wallLine(1, 0, 0.3);
        const auto foot = wallLine(1, 0, -5);
        face(earth, {foot[0], top[0], top[1], foot[1]});
        for (std::size_t end = 0; end < 2; ++end)
            face(earth, {foot.at(end), under.at(end), top.at(end), top.at(end)}, end == 1);
    }

    Modeller& m_modeller;
    const Layout& m_layout;
    std::size_t m_number;
    int m_side;
    const Layout::Station& m_station;
    double m_distance;
};

} // namespace

void addTrack(Modeller& modeller) {
    for (std::size_t number = 0; number < modeller.layout.stations().size(); ++number) {
        for (const int side : {-1, 1}) {
            Slice slice(modeller, number, side);
            slice.addGround();
            slice.addWall();
        }
    }
}

} // namespace shakedown::circuit
