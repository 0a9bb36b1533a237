#include "sim/circuit/model.h"

namespace shakedown::circuit {
namespace {

constexpr Material concrete{"buildings", "concrete", 0xd9d7cf};
constexpr Material steel{"buildings", "steel", 0x39404c};
constexpr Material panel{"buildings", "fence", 0x5c7186};
constexpr std::array paints{Material{"buildings", "paint_red", 0xd8382e}, Material{"buildings", "paint_blue", 0x2f6fc4},
                            Material{"buildings", "paint_yellow", 0xf0c840},
                            Material{"buildings", "paint_white", 0xf2f0ea}};

void addPits(Modeller& modeller) {
    constexpr Material garageWall{"garages", "garage_wall", 0xeceae2};
    constexpr std::array roofs{Material{"garages", "garage_roof_red", 0xd8382e},
                               Material{"garages", "garage_roof_blue", 0x2f6fc4}};
    for (int bay = 0; bay < 53; ++bay)
        modeller.box(concrete, {pitWall.from + 6 * bay, pitWall.from + 6 * (bay + 1)}, {9.2, 9.7}, {-0.2, 1.1});
    for (int number = 0; number < 4; ++number) { // Each is hollow, and open towards the lane.
        const Range along{200.0 + 30 * number, 218.0 + 30 * number};
        modeller.box(garageWall, along, {35.6, 36}, {-0.2, 4.4});
        for (const Range& pier : {Range{along.low, along.low + 5}, Range{along.high - 5, along.high}})
            modeller.box(garageWall, pier, {24, 24.4}, {-0.2, 4.4});
        for (const double end : {along.low, along.high - 0.4})
            modeller.box(garageWall, {end, end + 0.4}, {24.4, 35.6}, {-0.2, 4.4});
        modeller.box(roofs.at(number % 2), {along.low - 0.1, along.high + 0.1}, {23.9, 36.1}, {3.6, 4.9});
    }
    const Range compound{360, 420};
    for (const Range& across : {Range{24, 24.05}, Range{40, 40.05}})
        modeller.box(panel, compound, across, {-0.4, 2.3});
    for (const double end : {compound.low, compound.high})
        modeller.box(panel, {end - 0.03, end + 0.03}, {24, 40.05}, {-0.4, 2.3});
    for (int lorry = 0; lorry < 4; ++lorry) {
        const double along = 368 + 12 * lorry;
        modeller.box(paints.at(lorry), {along, along + 2.5}, {29, 37}, {0, 3.6});
        modeller.box(steel, {along, along + 2.5}, {26.6, 28.8}, {0, 2.8});
    }
}

void addStartLine(Modeller& modeller) {
    constexpr double line = 300;
    for (const Range& leg : {Range{-18.6, -17.8}, Range{9.2, 9.7}})
        modeller.box(steel, {line, line + 0.8}, leg, {0, 7});
    modeller.box(steel, {line, line + 0.8}, {-18.6, 9.7}, {7, 7.5});
    for (int square = 0; square < 24; ++square) {
        const double across = -6 + square % 12;
        const double row = square < 12 ? 0 : 1;
        const bool isWhite = (square + square / 12) % 2 == 0;
        modeller.box(isWhite ? paints[3] : steel, {line - 0.1, line + 0.9}, {across, across + 1},
                     {7.5 + row, 8.5 + row});
        const auto at = [&](double ahead, double right) {
            return modeller.layout.pointAt(line + row + ahead, across + right, 0.03);
        };
        if (isWhite)
            modeller.quad({"track", "asphalt_line", 0xecebe4}, {at(0, 0), at(0, 1), at(1, 1), at(1, 0)});
    }
}

void addGrandstand(Modeller& modeller, double from, int bays, double offset) {
    for (int bay = 0; bay < bays; ++bay) {
        const Range along{from + 12 * bay, from + 12 * bay + 11.5};
        for (int tier = 0; tier < 7; ++tier)
            modeller.box(paints.at(tier % 2 == 0 ? bay % 3 : 3), along,
                         {-offset - 1.5 * (tier + 1), -offset - 1.5 * tier}, {-1, 1.2 + 0.9 * tier});
        modeller.box(steel, {along.low, along.low + 0.4}, {-offset - 11, -offset - 10.5}, {-1, 10.5});
        modeller.box(concrete, {along.low, along.low + 12}, {-offset - 11, -offset - 5}, {10.5, 10.8});
    }
}

} // namespace

void addBuildings(Modeller& modeller) {
    addPits(modeller);
    addStartLine(modeller);
    addGrandstand(modeller, 190, 16, 24);
    addGrandstand(modeller, 930, 5, 38);
    const double bridge = modeller.layout.bridgeDistance();
    for (const double way : {-1.0, 1.0}) {
        modeller.box(concrete, {bridge + way * 30 - 0.8, bridge + way * 30 + 0.8}, {-6, 6}, {-10, -0.4});
        modeller.box(concrete, {bridge + way * 48 - 1.5, bridge + way * 48 + 1.5}, {-13.5, 13.5}, {-10, -0.4});
    }
}

} // namespace shakedown::circuit
