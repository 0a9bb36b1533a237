#pragma once

#include "core/output/outputs.h"
#include "runner/protocol/manifest.h"

namespace shakedown::game {

/// A game's events, as a table for each kind. New fields may appear at any time.
class Events {
public:
    using Fields = std::vector<std::pair<std::string, Value>>;

    /// Creates a kind's table, so that formulas can name the kind before any such event has happened.
    void declare(const std::string& kind, const Texts& fields);
    void add(const std::string& kind, double time, const Fields& fields);
    /// Adds the event in an `event` message.
    void add(const nlohmann::json& message, double time);
    [[nodiscard]] std::vector<Records> tables(const Manifest& manifest) const;

private:
    Records& tableOf(const std::string& kind);
    static std::size_t columnOf(Records& table, const std::string& field);

    std::vector<Records> m_tables;
    std::size_t m_rows = 0;
    std::size_t m_bytes = 0;
};

} // namespace shakedown::game
