#pragma once

#include <cstddef>

/// Input beyond these limits is refused before it costs time or memory. docs/reference/limits.md lists them.
namespace shakedown::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::size_t yamlBytes = 4 * mebibyte;
constexpr std::size_t yamlDepth = 64;
constexpr std::size_t yamlNodes = 200'000;               ///< With aliases expanded.
constexpr std::size_t yamlExpandedBytes = 32 * mebibyte; ///< Text, with aliases expanded.
constexpr std::size_t exportBytes = 4 * yamlExpandedBytes;

constexpr std::size_t tuningFiles = 100;
constexpr std::size_t pageSources = 1'000; ///< Files of a page in which constants are looked for.

constexpr std::size_t messageBytes = 16 * mebibyte; ///< One message from a game.
constexpr std::size_t gameChannels = 2'000;
constexpr std::size_t gameNames = 2'000; ///< Separately for tunables, actions, inputs, and one channel's states.
constexpr std::size_t gameTables = 100;  ///< Separately for event kinds, their fields, and profiles.
constexpr std::size_t gameEvents = 200'000;
constexpr std::size_t gameEventBytes = 64 * mebibyte;
constexpr std::size_t gameShapes = 50'000; ///< In one drawing.
constexpr std::size_t gameTriangles = 2'000'000;
constexpr std::size_t gameParticles = 20'000;
constexpr std::size_t worldBodies = 200'000;    ///< In one run. A body that changes shape counts again.
constexpr std::size_t worldEntries = 8'000'000; ///< States, contacts, joints and points, in all steps of a run.
constexpr std::size_t linkedGames = 8;          ///< Linked at the same time.
constexpr std::size_t linkedRuns = 50;          ///< Runs of linked games that the window keeps.
constexpr double gamePatience = 10;             ///< Seconds that a game may send nothing.
constexpr double leastGamePatience = 0.1;
constexpr double mostGamePatience = 3600;

constexpr std::size_t roadBytes = 64 * mebibyte;
constexpr double roadShortest = 10;     ///< m
constexpr double roadLongest = 250'000; ///< m

constexpr std::size_t logBytes = 8192 * mebibyte;     ///< Both as stored and unpacked.
constexpr std::size_t logJsonBytes = 1024 * mebibyte; ///< One JSON document, held whole in memory.
constexpr std::size_t logLineBytes = 16 * mebibyte;
constexpr std::size_t logQuotedBytes = 65'536; ///< A quote that is open for longer is ordinary text.
constexpr std::size_t logColumns = 10'000;
constexpr std::size_t logValues = 500'000'000;
constexpr std::size_t logStates = 100'000;        ///< Different texts in one column.
constexpr std::size_t partBytes = 512 * mebibyte; ///< Any one part of a recording, unpacked.

constexpr std::size_t meshBytes = 2048 * mebibyte; ///< For each file of a mesh.
constexpr std::size_t meshTriangles = 20'000'000;  ///< With instances expanded.
constexpr double meshCoordinate = 1e12;
constexpr std::size_t groundSamples =
    12'000'000; ///< Held by an audit: one for each level of each cell near the reachable area.

constexpr std::size_t pagePictureBytes = 32 * mebibyte; ///< All the textures of a playable build.
constexpr std::size_t captureBytes = 4096 * mebibyte;
constexpr std::size_t capturePoints = 50'000'000;
constexpr std::size_t floorCells = 40'000'000; ///< In a bake, and in a height field's rectangle.
constexpr std::size_t places = 200;

constexpr int launches = 1'000'000;
constexpr std::size_t lapPoints = 100'000;

constexpr double runFrames = 1'000'000;
constexpr int highestRate = 10'000;     ///< Steps a second.
constexpr std::size_t probeSteps = 200; ///< Both steps written and steps executed.
constexpr double driveSeconds = 300;    ///< Longest drive, unless the scene itself is longer.
constexpr int seeds = 100'000;
constexpr std::size_t sweepRuns = 1'000'000;
constexpr std::size_t sweepKeys = 64; ///< Tunables that one sweep or fit varies.
constexpr std::size_t sweepMetrics = 500;
constexpr int shards = 10'000;

constexpr std::size_t formulaBytes = 4'000;
constexpr int formulaDepth = 100; ///< Both nesting within a formula and chains of formulas.

constexpr std::size_t findingsOfAKind = 100; ///< Findings reported per kind. Tables still list every case.

} // namespace shakedown::limits
