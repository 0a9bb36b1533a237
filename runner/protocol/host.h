#pragma once

#include "core/platform/child.h"
#include "runner/protocol/run_builder.h"

#include "core/base/limits.h"
#include <stop_token>

namespace shakedown::game {

/// The program that a scene names under `game:`. It has a module or a command.
struct Program {
    std::string module;
    Texts command;
    SourceLocation location;                ///< Where the scene names it.
    double patience = limits::gamePatience; ///< How long the game may stay silent, in seconds.
    std::string folder;                     ///< Where it starts, if not beside the scene.
};

/// The processes of one game: Node with the game's module, or the game's own command. They are reused between runs.
class Host {
public:
    /// One process, for one thread. It returns to the pool if its last order was answered, and is ended otherwise.
    class Worker {
    public:
        Worker(Host& host, std::unique_ptr<Child> child) : m_host(host), m_child(std::move(child)) {}
        Worker(Worker&&) = default;
        ~Worker();

        void send(std::string_view order);
        /// The next protocol message, skipping the game's own printing. None if a stop is requested. Throws
        /// `InputError` if the process ends or stays silent for too long.
        std::optional<std::string_view> receive(const std::stop_token& stop = {});
        /// Gives `builder` the next message. False if a stop is requested.
        bool feed(RunBuilder& builder, const std::stop_token& stop = {});
        /// Records that the process has answered every order, so that it can be reused.
        void settle() { m_isSettled = true; }

    private:
        [[noreturn]] void giveUp();

        Host& m_host;
        std::unique_ptr<Child> m_child;
        bool m_isSettled = true;
    };

    /// Starts no process. `loadOrder` is sent to a module, and `needed` keeps alive whatever that order names.
    Host(Program program, std::string loadOrder, std::shared_ptr<const void> needed);

    /// Starts the first process, and reads what the game declares. Call before any other thread uses the host.
    void describe();
    /// An idle process, or a new one. Throws `InputError`.
    Worker worker();

    [[nodiscard]] const std::shared_ptr<const Manifest>& manifest() const { return m_manifest; }
    /// The game's files, as far as they are known, even if the game could not be loaded.
    [[nodiscard]] const Texts& files() const { return m_files; }
    /// The game's name in error messages.
    [[nodiscard]] std::string name() const {
        return m_program.module.empty() ? m_program.command.front() : m_program.module;
    }
    [[nodiscard]] const SourceLocation& location() const { return m_program.location; }

private:
    Worker start(bool describes);

    Program m_program;
    std::string m_loadOrder;
    std::shared_ptr<const void> m_needed;
    Child::Launch m_launch;
    std::shared_ptr<const Manifest> m_manifest;
    Texts m_files;

    std::mutex m_mutex;
    std::vector<std::unique_ptr<Child>> m_idle; ///< Guarded by `m_mutex`.
};

/// Throws a game's error as an `InputError`. A file under the working directory is named by its relative path.
[[noreturn]] void refuseThrown(Diagnostic error);

} // namespace shakedown::game
