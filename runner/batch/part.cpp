#include "runner/batch/part.h"

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/platform/staged_file.h"
#include "core/platform/system.h"
#include "runner/protocol/message.h"

#include <QStandardPaths>

#include <fstream>
#include <set>

namespace shakedown::parts {
namespace {

constexpr int formatVersion = 1;

std::string headLine(const Head& head) {
    return game::lineOf({{"format", "shakedown-part"},
                         {"version", formatVersion},
                         {"kind", head.kind},
                         {"shard", head.shard.text()},
                         {"total", head.total},
                         {"fingerprint", head.fingerprint},
                         {"file", head.file},
                         {"lists", head.lists}}) +
           "\n";
}

Head headIn(std::string_view line, const SourceLocation& location) {
    const game::Message json = game::Message::parse(line, nullptr, false);
    if (!json.is_object() || !json.contains("format") || json["format"] != "shakedown-part")
        throw InputError(location, "this is not a part; `sweep` and `audit --launches` write one with --out NAME.part");
    if (game::numberIn(json, "version") > formatVersion)
        throw InputError(location, "a newer Shakedown wrote this part; use that version");
    const double total = game::numberIn(json, "total");
    if (!(total >= 1 && total <= limits::sweepRuns + limits::launches))
        throw game::BadMessage("its `total` is out of range");
    return {game::textIn(json, "kind"),      Shard::from(game::textIn(json, "shard"), location),
            static_cast<std::size_t>(total), json.at("fingerprint").get<Fingerprint>(),
            game::textIn(json, "file"),      json.at("lists").get<std::map<std::string, Texts>>()};
}

class PartReader {
public:
    explicit PartReader(const std::string& file) : m_location{file}, m_buffer(limits::messageBytes / 4) {
        requireReadable(file, limits::logBytes);
        m_stream.open(file, std::ios::binary);
        const auto line = next();
        blaming([&] { head = headIn(line.value_or(""), {file, 1}); });
    }

    Head head;
    std::size_t wholeBytes = 0; ///< Bytes read so far, not counting a last line that was cut short.
    bool endsWithBreak = true;

    /// Passes each row to `read`, and returns the number of rows.
    std::size_t readRows(const RowReader& read) {
        std::vector<bool> seen(head.total);
        std::size_t count = 0;
        for (auto line = next(); line; line = next(), ++count)
            blaming([&] {
                const std::size_t position = read(*line);
                if (position >= head.total || !head.shard.holds(position) || seen[position])
                    throw game::BadMessage("this run is given twice, or belongs to another shard");
                seen[position] = true;
            });
        return count;
    }

private:
    /// The next line that is not blank. A last line with no line break is kept only if it is complete JSON, as an
    /// editor may strip the last break.
    std::optional<std::string_view> next() {
        while (m_stream.getline(m_buffer.data(), std::ssize(m_buffer))) {
            ++m_location.line;
            const auto size = static_cast<std::size_t>(m_stream.gcount());
            const std::string_view line = trimmed({m_buffer.data(), size - (m_stream.eof() ? 0 : 1)});
            if (m_stream.eof() && !game::Message::accept(line))
                return std::nullopt;
            wholeBytes += size;
            endsWithBreak = !m_stream.eof();
            if (!line.empty())
                return line;
        }
        if (!m_stream.eof())
            throw InputError({m_location.file, m_location.line + 1}, "this line is too long for a part");
        return std::nullopt;
    }

    void blaming(const std::function<void()>& work) const {
        const auto damaged = [&](const std::string& why) {
            return InputError(m_location, "this part is damaged: " + why + "; run its shard again with --fresh");
        };
        try {
            work();
        } catch (const game::BadMessage& error) {
            throw damaged(error.what());
        } catch (const game::Message::exception&) {
            throw damaged("a field is missing or of the wrong type");
        }
    }

    SourceLocation m_location;
    std::ifstream m_stream;
    std::vector<char> m_buffer;
};

std::string draftOf(const std::string& file, bool fresh) {
    const std::string beside = file + ".incomplete";
    return platform::statusOf(fresh ? file : beside).size > 0 ? beside : file;
}

/// Why two heads do not match. Empty if they are shards of the same job.
std::string mismatchOf(const Head& a, const Head& b) {
    if (a.kind != b.kind)
        return "one is from a sweep, and the other from a launch audit";
    if (const std::string what = differenceOf(a.fingerprint, b.fingerprint); !what.empty() || a.total != b.total)
        return "they differ in their " + (what.empty() ? "number of runs" : what);
    return a.shard.count == b.shard.count ? "" : "one is shard " + a.shard.text() + ", and one " + b.shard.text();
}

} // namespace

Shard Shard::from(const std::string& text, const SourceLocation& location) {
    const Texts halves = split(text, '/');
    const double index = halves.size() == 2 ? parseNumber(halves[0]).value_or(0) : 0;
    const double count = halves.size() == 2 ? parseNumber(halves[1]).value_or(0) : 0;
    if (index < 1 || index > count || count > limits::shards || index != std::floor(index) ||
        count != std::floor(count))
        throw InputError(location, inQuotes(text) +
                                       " is not a valid shard; write I/N, with I from 1 to N, and N at most " +
                                       std::to_string(limits::shards));
    return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

Journal::Journal(std::string file, Head head, bool fresh, const RowReader& read)
    : m_file(std::move(file)), m_head(std::move(head)), m_draft(draftOf(m_file, fresh)), m_out(m_draft) {
    if (!m_out.claim())
        throw InputError({m_file}, "another job is writing this part; give each shard a name of its own");
    if (m_out.isEmpty() || fresh) {
        if (!m_out.isEmpty())
            std::ignore = PartReader(m_draft); // Throws if the file is not a part, so no other file is cleared.
        m_out.keepFirst(0);
        m_out.append(headLine(m_head));
        return;
    }
    PartReader old(m_draft);
    std::string why = mismatchOf(old.head, m_head);
    why = why.empty() && old.head.shard != m_head.shard ? "it is shard " + old.head.shard.text() : why;
    if (!why.empty())
        throw InputError({m_draft}, "this part belongs to a different job: " + why +
                                        "; choose another name, or replace it with --fresh");
    old.readRows(read);
    m_out.keepFirst(old.wholeBytes);
    m_out.append(old.endsWithBreak ? "" : "\n");
}

void Journal::add(std::string line) {
    m_out.append(line += '\n');
}

void Journal::finish(std::size_t rows, const std::function<std::string(std::size_t)>& lineAt) {
    StagedFile(m_file, [&](const ByteWriter& write) {
        write(headLine(m_head));
        for (std::size_t row = 0; row < rows; ++row)
            write(lineAt(row) + "\n");
    }).commit();
    std::error_code ignored;
    if (m_draft != m_file)
        std::filesystem::remove(m_draft, ignored);
}

std::string cachedJournalFor(const Head& head) {
    namespace fs = std::filesystem;
    const fs::path folder =
        fs::path(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString()) /
        "shakedown/sweeps";
    removeOlderThan(folder, std::chrono::days(30));
    Hash name;
    name.add(headLine(head));
    name.add(stampOf(platform::programFile())); // A new build may simulate differently under the same version.
    return folder / (name.text() + ending);
}

std::string differenceOf(const Fingerprint& a, const Fingerprint& b) {
    std::set<std::string> names;
    for (const auto& [ours, theirs] : {std::pair(&a, &b), {&b, &a}})
        for (const auto& [name, digest] : *ours)
            if (!theirs->contains(name) || theirs->at(name) != digest)
                names.insert(name);
    return joined({names.begin(), names.end()}, " and ");
}

Head headOfAll(const Texts& files) {
    Head first = PartReader(files.front()).head;
    std::map<std::size_t, std::string> given;
    for (const std::string& file : files) {
        const Head head = PartReader(file).head;
        if (const std::string why = mismatchOf(head, first); !why.empty())
            throw InputError({file, 1}, "this part does not match " + files.front() + ": " + why +
                                            "; run every shard from the same files and flags");
        if (const auto [other, isNew] = given.emplace(head.shard.index, file); !isNew)
            throw InputError({file, 1}, "this is shard " + head.shard.text() + ", and so is " + other->second +
                                            "; name each once");
    }
    Texts absent;
    for (Shard shard{1, first.shard.count}; shard.index <= shard.count; ++shard.index)
        if (!given.contains(shard.index))
            absent.push_back(shard.text());
    if (!absent.empty())
        throw InputError({files.front()}, counted(absent.size(), "shard") + " of this job " +
                                              (absent.size() == 1 ? "is" : "are") + " missing: " + someOf(absent));
    return first;
}

void readAll(const Texts& files, const RowReader& read) {
    for (const std::string& file : files) {
        PartReader part(file);
        if (const std::size_t rows = part.readRows(read), due = part.head.shard.sizeIn(part.head.total); rows < due)
            throw InputError({file}, "shard " + part.head.shard.text() + " has " + std::to_string(rows) + " of its " +
                                         counted(due, "run") + "; run its command again, and it will resume");
    }
}

} // namespace shakedown::parts
