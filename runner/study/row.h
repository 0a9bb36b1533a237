#pragma once

#include "core/base/numbers.h"
#include "core/base/value.h"

#include "core/base/diagnostic.h"
#include <memory>

namespace shakedown::study {

/// Names, each with its unit. The rows of a study share one copy.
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

    /// Text such as `pump.price=3, seed 4`.
    [[nodiscard]] std::string text() const;
};

/// What a study keeps of one run. It has no frames.
struct Row : Case {
    enum class Status : std::uint8_t { Ran, NotFinite, Error };

    std::size_t number = 0; ///< The run's number, counting from 1.
    Status status = Status::Ran;
    std::shared_ptr<const Names> metricNames = keys;
    Numbers metrics;
    Texts failed;       ///< Names of the failed checks.
    std::string detail; ///< Detail of the first failed check, or the error message.
    std::string hash;

    [[nodiscard]] bool passed() const { return status == Status::Ran && failed.empty(); }
    /// Missing if the run has no metric of that name.
    [[nodiscard]] double metric(const std::string& name) const;
    /// The failed checks, or `error`.
    [[nodiscard]] Texts faults() const { return status == Status::Error ? Texts{"error"} : failed; }
};

using RowList = std::vector<std::shared_ptr<const Row>>;

const std::string& nameOf(Row::Status status);

/// The row as one JSON object. `RowParser` can read it back only if `forPart` is true.
std::string lineOf(const Row& row, bool forPart);

/// Reads rows back. Consecutive rows with the same metrics share one `Names`.
class RowParser {
public:
    explicit RowParser(std::shared_ptr<const Names> keys) : m_keys(std::move(keys)) {}
    /// Throws `game::BadMessage`, or an error of the JSON library.
    Row parse(std::string_view line);

private:
    std::shared_ptr<const Names> m_keys;
    std::shared_ptr<const Names> m_lastMetrics;
};

/// Statistics of a metric over some rows, leaving out the rows that lack it.
struct Spread {
    std::size_t count = 0;
    double mean = missing;
    double least = missing;
    double most = missing;

    void add(double value);
    [[nodiscard]] double deviation() const;
    /// Standard error of the mean; 0 for one value.
    [[nodiscard]] double error() const;

private:
    double m_squares = 0;
};

Spread spreadOf(const std::vector<Row>& rows, const std::string& metric);

/// Refuses a name that is not among the rows' metrics. If no row ran, throws the first row's error.
void requireMetric(const std::vector<Row>& rows, const std::string& metric, const SourceLocation& location);

} // namespace shakedown::study
