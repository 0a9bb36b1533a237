#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/appended_file.h"

#include <functional>
#include <map>

// Some of the numbered runs of a sweep or a launch audit, in a file. docs/guides/sharding.md has the format.
namespace shakedown::parts {

constexpr auto ending = ".part";

/// Every `count`th run. The first shard is 1.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;

    /// From `I/N`.
    static Shard from(const std::string& text, const SourceLocation& place);
    /// `position` counts from 0.
    [[nodiscard]] bool holds(std::size_t position) const { return position % count == index - 1; }
    [[nodiscard]] std::size_t sizeIn(std::size_t total) const { return (total + count - index) / count; }
    [[nodiscard]] std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
    bool operator==(const Shard&) const = default;
};

/// Digests of all that the runs depend on, each under what a message calls it.
using Fingerprint = std::map<std::string, std::string>;

struct Head {
    std::string kind; ///< `sweep` or `launches`.
    Shard shard;
    std::size_t total = 0; ///< Runs in all shards.
    Fingerprint fingerprint;
    std::string file;                   ///< That was run, as it was named.
    std::map<std::string, Texts> lists; ///< What else `merge` needs, by kind.

    [[nodiscard]] Texts list(const std::string& name) const { return lists.contains(name) ? lists.at(name) : Texts(); }
};

/// Takes a row, and returns its position among all runs. Throws `game::BadMessage` for one that it cannot use.
using RowReader = std::function<std::size_t(std::string_view line)>;

/// A part that is being written. Each row reaches the file at once, so a killed job loses only the runs in hand.
class Journal {
public:
    /// Gives `read` the rows that the same job left there. Refuses a file that holds anything else, unless `fresh`. The
    /// rows then go to `FILE.incomplete`, and the file is replaced when they are all there.
    Journal(std::string file, Head head, bool fresh, const RowReader& read);

    void add(std::string line);
    /// Writes it again in order, so that its bytes do not depend on the number of jobs.
    void finish(std::size_t rows, const std::function<std::string(std::size_t)>& lineAt);

private:
    std::string m_file;
    Head m_head;
    std::string m_draft; ///< Where the rows go.
    AppendedFile m_out;
};

/// Where a job that names no part keeps its rows until it ends. Those a month old are removed.
std::string cachedJournalFor(const Head& head);

/// The head that they share. Refuses parts that do not match, and a shard that is missing or given twice.
Head headOfAll(const Texts& files);
/// Gives `read` every row of parts that `headOfAll` has passed. Refuses one that is not finished.
void readAll(const Texts& files, const RowReader& read);
/// `tuning`, `tuning and scene`; empty if they are the same.
std::string differenceOf(const Fingerprint& a, const Fingerprint& b);

} // namespace shakedown::parts
