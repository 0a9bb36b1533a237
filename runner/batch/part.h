#pragma once

#include "core/base/diagnostic.h"
#include "core/base/value.h"
#include "core/platform/appended_file.h"

#include "runner/setup/run_key.h"
#include <functional>
#include <map>

// A part is a file with some of the runs of a sweep or a launch audit. docs/guides/sharding.md has the format.
namespace shakedown::parts {

constexpr auto ending = ".part";

/// One share of a job: every `count`th run, starting at run `index`. Both count from 1.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;

    /// Parses `I/N`.
    static Shard from(const std::string& text, const SourceLocation& location);
    /// `position` counts from 0.
    [[nodiscard]] bool holds(std::size_t position) const { return position % count == index - 1; }
    [[nodiscard]] std::size_t sizeIn(std::size_t total) const { return (total + count - index) / count; }
    [[nodiscard]] std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
    bool operator==(const Shard&) const = default;
};

struct Head {
    std::string kind; ///< `sweep` or `launches`.
    Shard shard;
    std::size_t total = 0; ///< Runs in all shards.
    Fingerprint fingerprint;
    std::string file;                   ///< The file that was run, as the user named it.
    std::map<std::string, Texts> lists; ///< Other data that `merge` needs, which depends on `kind`.

    [[nodiscard]] Texts list(const std::string& name) const { return lists.contains(name) ? lists.at(name) : Texts(); }
};

/// Takes a row, and returns its position among all runs. Throws `game::BadMessage` if the row cannot be used.
using RowReader = std::function<std::size_t(std::string_view line)>;

/// A part file being written. Each row is written at once, so a killed job loses only the runs in progress.
class Journal {
public:
    /// Passes `read` the rows that the same job left in `file`. Refuses another job's file, unless `fresh`. With
    /// `fresh`, new rows go to `FILE.incomplete`, and the old file is replaced only when they are complete.
    Journal(std::string file, Head head, bool fresh, const RowReader& read);

    void add(std::string line);
    /// Rewrites the part with its rows in order, so that its bytes do not depend on the number of jobs.
    void finish(std::size_t rows, const std::function<std::string(std::size_t)>& lineAt);

private:
    std::string m_file;
    Head m_head;
    std::string m_draft; ///< The file that rows are appended to: `m_file`, or `FILE.incomplete`.
    AppendedFile m_out;
};

/// The cache file that holds a job's rows until it ends, if it names no part. Removes cache files over 30 days old.
std::string cachedJournalFor(const Head& head);

/// The head that the part files share. Refuses parts that do not match, and a shard that is missing or given twice.
Head headOfAll(const Texts& files);
/// Passes `read` every row of parts that `headOfAll` has accepted. Refuses an unfinished part.
void readAll(const Texts& files, const RowReader& read);
/// Names the digests that differ, as in `scene and tuning`. Empty if none does.
std::string differenceOf(const Fingerprint& a, const Fingerprint& b);

} // namespace shakedown::parts
