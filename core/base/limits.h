#pragma once

#include <cstddef>

/// Input past these is refused before it costs time or memory. docs/reference/limits.md states each.
namespace shakedown::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::size_t yamlBytes = 4 * mebibyte;
constexpr std::size_t yamlDepth = 64;
constexpr std::size_t yamlNodes = 200'000;               ///< With aliases expanded.
constexpr std::size_t yamlExpandedBytes = 32 * mebibyte; ///< Text, with aliases expanded.
constexpr std::size_t exportBytes = 4 * yamlExpandedBytes;

constexpr std::size_t tuningFiles = 100;

constexpr std::size_t messageBytes = 16 * mebibyte; ///< From a game.
constexpr std::size_t gameChannels = 2'000;
constexpr std::size_t gameNames = 2'000; ///< Each of tunables, actions, inputs, and the states of one channel.
constexpr std::size_t gameTables = 100;  ///< Each of kinds of event, their fields, and profiles.
constexpr std::size_t gameEvents = 200'000;
constexpr std::size_t gameEventBytes = 64 * mebibyte;
constexpr std::size_t gameShapes = 50'000; ///< In one drawing.
constexpr std::size_t gameTriangles = 2'000'000;
constexpr std::size_t gameParticles = 20'000;
constexpr std::size_t linkedGames = 8; ///< At one time.
constexpr std::size_t linkedRuns = 50; ///< That the window keeps.
constexpr double gamePatience = 10;    ///< s that a game may go without a word.

constexpr std::size_t roadBytes = 64 * mebibyte;
constexpr double roadShortest = 10;     ///< m
constexpr double roadLongest = 250'000; ///< m

constexpr std::size_t logBytes = 8192 * mebibyte;     ///< Both as stored and unpacked.
constexpr std::size_t logJsonBytes = 1024 * mebibyte; ///< One JSON text, which is held whole.
constexpr std::size_t logLineBytes = 16 * mebibyte;
constexpr std::size_t logQuotedBytes = 65'536; ///< A quote that is open for longer is ordinary text.
constexpr std::size_t logColumns = 10'000;
constexpr std::size_t logValues = 500'000'000;
constexpr std::size_t logStates = 100'000;        ///< Different texts in one column.
constexpr std::size_t partBytes = 512 * mebibyte; ///< Any one part of a recording, unpacked.

constexpr std::size_t meshBytes = 2048 * mebibyte; ///< Each of its files.
constexpr std::size_t meshTriangles = 20'000'000;  ///< With instances written out.
constexpr double meshCoordinate = 1e12;
constexpr std::size_t groundSamples =
    12'000'000; ///< That an audit holds: one for each level of each cell near its reach.

constexpr std::size_t captureBytes = 4096 * mebibyte;
constexpr std::size_t capturePoints = 50'000'000;
constexpr std::size_t floorCells = 40'000'000; ///< Of a bake, and of a height field's rectangle.
constexpr std::size_t places = 200;

constexpr int launches = 1'000'000;
constexpr std::size_t lapPoints = 100'000;

constexpr double runFrames = 1'000'000;
constexpr int highestRate = 10'000;     ///< Steps a second.
constexpr std::size_t probeSteps = 200; ///< Both written and taken.
constexpr double playSeconds = 300;     ///< Where the scene is shorter.
constexpr int seeds = 100'000;
constexpr std::size_t sweepRuns = 1'000'000;
constexpr std::size_t sweepKeys = 64; ///< That one sweep or fit varies.
constexpr std::size_t sweepMetrics = 500;
constexpr int shards = 10'000;

constexpr std::size_t formulaBytes = 4'000;
constexpr int formulaDepth = 100; ///< Both nesting within a formula and chains of formulas.

constexpr std::size_t findingsOfAKind = 100; ///< The tables still list every one.

} // namespace shakedown::limits
