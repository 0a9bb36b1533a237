#pragma once

#include "core/base/limits.h"
#include "runner/protocol/server.h"
#include "runner/sources/source_kind.h"

namespace shakedown::game {

/// What a scene and the command line say of a game that links to us.
struct LinkSettings {
    static constexpr int usualPort = 7420;

    std::string page;        ///< The page's address. Empty if any game may link.
    SourceLocation location; ///< Where to report the game's errors.
    int port = usualPort;
    SourceLocation portLocation;
    Texts origins;
    std::optional<bool> manualClock;
    double patience = limits::gamePatience; ///< How long the game may stay silent, in seconds.
};

/// A game that runs by itself, usually in a browser, and links to us through a socket.
class PageSource final : public Source {
public:
    explicit PageSource(const SourceContext& context);

    /// The setup's source, if it is one of these.
    static const PageSource* of(const Setup& setup) { return dynamic_cast<const PageSource*>(setup.source.get()); }

    [[nodiscard]] const LinkSettings& settings() const { return m_settings; }
    /// The scan that the game's wheels are measured against. Null if the scene has none.
    [[nodiscard]] const std::shared_ptr<const Capture>& capture() const { return m_capture; }
    /// The caller adds the callbacks.
    [[nodiscard]] Server::Options serverOptions(const Tuning& tuning) const;
    /// Adds the wheels' table, metrics and findings to `run`, if the scene has a capture.
    void judgeWheels(const Tuning& tuning, Run& run) const;

    [[nodiscard]] std::vector<NamedFile> namedFiles() const override;
    void prepare(Setup& setup) override;
    [[nodiscard]] std::vector<Tunable> tunables(const Setup& setup) const override;
    void start(Setup& setup) override;
    [[nodiscard]] std::shared_ptr<const Run> run(const Setup& setup, const RunOptions& options) const override;

private:
    struct Cache;

    LinkSettings m_settings;
    const Source* m_replaced; ///< Kept alive by `Setup::sceneSource`.
    std::shared_ptr<Cache> m_cache;
    std::shared_ptr<const Capture> m_capture;
};

/// The kind that `page:` chooses: a `PageSource` if the page uses the client, or else a page that we run as it is. It
/// also takes the place of any other source under `--listen`.
SourceKind pageKind();

} // namespace shakedown::game
