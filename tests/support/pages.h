#pragma once

#include "tests/support/web.h"

namespace shakedown::testing {

/// Writes `game/index.html`, which runs `script` and calls its `update` in each frame, and a scene for it with `more`
/// lines. Returns the scene's path. `script` starts on the page's second line. It may count frames.
inline std::string writeBrowserGame(Scratch& scratch, const std::string& script, const std::string& more = "") {
    scratch.write("game/index.html", "<canvas width=400 height=300></canvas><script type=module>\n" + script +
                                         "\nconst loop = (now) => { update(now); requestAnimationFrame(loop) }\n"
                                         "requestAnimationFrame(loop)\n</script>");
    return scratch.write("game/scene.yaml", "page: .\nseconds: 1\n" + more + "\naccept: [frame_rate]\n");
}

/// Runs the scene with `--json`.
inline Finished runPage(const std::string& scene, Texts flags = {}) {
    flags.insert(flags.begin(), {"run", scene, "--json"});
    return runShakedown(flags);
}

} // namespace shakedown::testing
