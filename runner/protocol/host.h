#pragma once

#include "core/platform/child.h"
#include "core/scene/game_settings.h"
#include "runner/protocol/run_builder.h"

#include <stop_token>

namespace shakedown::game {

/// The processes of one game: Node with its module, or its own command. They are kept warm between runs.
class Host {
public:
    /// One process, for one thread. It goes back to the host if its last order was answered, and is ended otherwise.
    class Worker {
    public:
        Worker(Host& host, std::unique_ptr<Child> child) : m_host(host), m_child(std::move(child)) {}
        Worker(Worker&&) = default;
        ~Worker();

        void send(std::string_view order);
        /// The next line that is a message, and not the game's own printing. None if `stop` is asked for. Throws
        /// `InputError` if the process ends or falls silent.
        std::optional<std::string_view> receive(const std::stop_token& stop = {});
        /// Gives `builder` the next message. False if `stop` is asked for.
        bool feed(RunBuilder& builder, const std::stop_token& stop = {});
        /// It has answered all that it was sent.
        void settle() { m_isSettled = true; }

    private:
        [[noreturn]] void giveUp();

        Host& m_host;
        std::unique_ptr<Child> m_child;
        bool m_isSettled = true;
    };

    /// Starts nothing yet. `loadOrder` is for a module, and `needed` is whatever that names.
    Host(GameSettings settings, std::string loadOrder, std::shared_ptr<const void> needed);

    /// Starts the first process, and hears what the game declares. It must come before any other thread's use.
    void describe();
    /// Throws `InputError`.
    Worker worker();

    [[nodiscard]] const std::shared_ptr<const Manifest>& manifest() const { return m_manifest; }
    /// Those that it is made of, as far as they are known, even if it could not be loaded.
    [[nodiscard]] const Texts& files() const { return m_files; }
    /// What messages call it.
    [[nodiscard]] std::string name() const {
        return m_settings.module.empty() ? m_settings.command.front() : m_settings.module;
    }
    [[nodiscard]] const SourceLocation& place() const { return m_settings.place; }

private:
    Worker start(bool describes);

    GameSettings m_settings;
    std::string m_loadOrder;
    std::shared_ptr<const void> m_needed;
    Child::Launch m_launch;
    std::shared_ptr<const Manifest> m_manifest;
    Texts m_files;

    struct Pool {
        int process = 0; ///< That owns it.
        std::mutex mutex;
        std::vector<std::unique_ptr<Child>> idle;
    };
    std::unique_ptr<Pool> m_pool;
};

/// With its file named as the user would name it from here.
[[noreturn]] void refuseThrown(Diagnostic error);

} // namespace shakedown::game
