#pragma once

#include "tests/support/web.h"

#include <QJsonArray>

namespace shakedown::testing {

/// Copies `tests/data/runner.js`, writes a scene for it with `more` lines, and returns the scene's path.
inline std::string writeRunnerGame(Scratch& scratch, const std::string& more = "") {
    scratch.write("runner.js", contentOf(sourceFile("tests/data/runner.js")));
    return scratch.write("runner.yaml", "game: runner.js\ntuning: runner.js\nrate: 60\nseconds: 90\n" + more);
}

/// The kinds of a command's findings, parted by spaces.
inline std::string kindsIn(const Finished& finished) {
    QStringList kinds;
    for (const QJsonValue finding : finished["findings"].toArray())
        kinds << finding["kind"].toString();
    return kinds.join(' ').toStdString();
}

} // namespace shakedown::testing
