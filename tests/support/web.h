#pragma once

#include "core/platform/child.h"
#include "tests/support/fixtures.h"

namespace shakedown::testing {

/// Copies the example, the small games and the hill's tuning, and links the packages. Returns the copy of `web`.
std::string copyWeb(Scratch& scratch);

/// Copies one of the small sample games, with the packages that it imports linked above it. Returns its folder.
std::string copySampleGame(Scratch& scratch, const std::string& name);

/// Opens `page` from the disk in Chromium, and takes the `steps` of `web/play/test/visit.js`. Both texts are JSON.
Finished visitPage(const std::string& page, const std::string& steps, const std::string& options = "{}");

/// One that nothing listens on just now.
int freePort();

/// A plain file server for `folder` on the loopback address, which notes each request.
class FileServer {
public:
    explicit FileServer(const std::string& folder);

    /// Ends with a slash.
    [[nodiscard]] std::string url() const { return m_url; }
    /// The requests since the last call, as in `GET /a.js`.
    Texts requests();

private:
    Child m_process;
    std::string m_url;
};

/// Vite, serving `folder` on the loopback address for as long as this lasts.
class Vite {
public:
    /// `mode` is `dev` or `preview`.
    explicit Vite(const std::string& folder, const std::string& mode = "dev");

    [[nodiscard]] std::string url() const { return m_url; }

private:
    Child m_process;
    std::string m_url;
};

/// Writes a module and a scene that runs it, with `more` lines, and returns the scene's path.
std::string writeGame(Scratch& scratch, const std::string& name, const std::string& source,
                      const std::string& more = "");

/// What a command's JSON says, on one line each: `kind: message` for the findings, and the names of failed checks.
std::string findingsIn(const Finished& finished);
std::string failuresIn(const Finished& finished);
double metricIn(const Finished& finished, const char* name);

} // namespace shakedown::testing
