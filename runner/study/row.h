#pragma once

#include "core/base/numbers.h"
#include "core/base/value.h"

#include <memory>

namespace shakedown::study {

/// Names, each with its unit. The rows of a study share theirs.
struct Names {
    Texts names;
    Texts units;

    [[nodiscard]] std::optional<std::size_t> indexOf(const std::string& name) const;
    [[nodiscard]] std::string unitOf(const std::string& name) const;
    bool operator==(const Names&) const = default;
};

/// What makes one run of a study differ from the others.
struct Case {
    std::shared_ptr<const Names> keys = std::make_shared<const Names>();
    std::vector<Value> values;
    std::uint64_t seed = 0;

    /// `pump.price=3, seed 4`.
    [[nodiscard]] std::string text() const;
};

/// All that is kept of a run: no frames.
struct Row : Case {
    enum class Status : std::uint8_t { Ran, NotFinite, Error };

    std::size_t number = 0; ///< From 1.
    Status status = Status::Ran;
    std::shared_ptr<const Names> metricNames = keys;
    Numbers metrics;
    Texts failed;       ///< Checks.
    std::string detail; ///< Of the first of those, or of the error.
    std::string hash;

    [[nodiscard]] bool passed() const { return status == Status::Ran && failed.empty(); }
    /// Missing if the run has none of that name.
    [[nodiscard]] double metric(const std::string& name) const;
    /// The failed checks, or `error`.
    [[nodiscard]] Texts faults() const { return status == Status::Error ? Texts{"error"} : failed; }
};

using RowList = std::vector<std::shared_ptr<const Row>>;

const std::string& nameOf(Row::Status status);

/// One JSON object. Only with `forPart` can it be read back.
std::string lineOf(const Row& row, bool forPart);

/// Reads rows back, and has them share their names.
class RowParser {
public:
    explicit RowParser(std::shared_ptr<const Names> keys) : m_keys(std::move(keys)) {}
    /// Throws `game::BadMessage`, or an error of the JSON library.
    Row parse(std::string_view line);

private:
    std::shared_ptr<const Names> m_keys;
    std::shared_ptr<const Names> m_lastMetrics;
};

/// Of a metric over some rows, leaving out those that lack it.
struct Spread {
    std::size_t count = 0;
    double mean = missing;
    double least = missing;
    double most = missing;

    void add(double value);
    [[nodiscard]] double deviation() const;
    /// Of the mean; 0 for one value.
    [[nodiscard]] double error() const;

private:
    double m_squares = 0;
};

} // namespace shakedown::study
