#include "core/recording/recording_reader.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/recording/database.h"
#include "core/recording/packing.h"
#include "core/recording/parts.h"
#include "core/recording/stored_drawings.h"
#include "core/recording/stored_world.h"

#include "core/recording/stored_map.h"
#include <cmath>
#include <filesystem>

namespace shakedown {
namespace {

constexpr std::size_t sqliteHeaderBytes = 100;
constexpr std::string_view sqliteMark = "SQLite format 3";

/// The big-endian number at that offset of the header; 0 if the file is no SQLite database.
std::int64_t headerNumberOf(const std::string& file, std::size_t at) {
    const std::string header = startOfFile(file, sqliteHeaderBytes);
    std::int64_t number = 0;
    for (std::size_t byte = at; header.starts_with(sqliteMark) && byte < std::min(at + 4, header.size()); ++byte)
        number = number * 256 + static_cast<unsigned char>(header[byte]);
    return number;
}

void require(bool holds, const char* otherwise) {
    if (!holds)
        throw Damage(otherwise);
}

/// The rows of one table, as far as its blocks reach.
struct StoredTable {
    Axis axis;
    std::optional<Profile> profile;
    std::vector<ChannelInfo> channels;
    TickWriter ticks;
    std::vector<ColumnWriter> columns;
    std::int64_t lastTick = std::numeric_limits<std::int64_t>::min() / 2;

    void addBlock(std::int64_t channel, std::int64_t firstRow, std::string_view data) {
        require(channel >= 0 && channel <= std::ssize(columns), "a block has no channel");
        require(std::cmp_equal(firstRow, channel == 0 ? ticks.size() : columns[channel - 1].size()),
                "a block is missing");
        if (channel > 0)
            return columns[channel - 1].append(unpackedValues(data));
        const std::vector<std::int64_t> more = unpackedTicks(data);
        require(!more.empty() && more.front() >= lastTick && std::ranges::is_sorted(more) &&
                    more.back() < std::numeric_limits<std::int64_t>::max() / 2,
                "its times are out of order");
        lastTick = more.back();
        ticks.append(more);
    }

    [[nodiscard]] Table table() const {
        std::size_t rows = ticks.size();
        for (const ColumnWriter& column : columns)
            rows = column.size() > 0 ? std::min(rows, column.size()) : rows;
        Table result{axis};
        result.axis.ticks = ticks.snapshot().prefix(rows);
        for (std::size_t i = 0; i < columns.size(); ++i)
            if (columns[i].size() > 0)
                result.channels.push_back({channels[i], columns[i].snapshot().prefix(rows)});
        return result;
    }
};

class RecordingReader {
public:
    explicit RecordingReader(const std::string& file) : m_file(file), m_database(opened(file)) {}

    Provenance provenance() {
        auto made = about<Provenance>("provenance");
        made.drive = about<Drive>("drive");
        made.seconds = about<double>("seconds");
        for (Setting& setting : made.settings)
            setting.location = {m_file};
        if (const auto& road = made.road;
            road && (road->points.size() < 2 || road->points.size() != road->distances.size() ||
                     !std::ranges::is_sorted(road->distances) || !(road->length() <= limits::roadLongest)))
            refuse("its road is incomplete or invalid");
        return made;
    }

    Run run(const Job& job) {
        m_database.execute("BEGIN"); // A live writer must not change the file between two queries.
        const auto state = about<RecordingState>("state");
        Run run{.readouts = state.readouts, .hash = state.hash, .stoppedAtNonFinite = state.stoppedAtNonFinite};
        readTables(job, run);
        if (run.tables.empty() || run.tables.front().axis.size() == 0) {
            if (job.cancelled())
                return {};
            refuse(m_damage.value_or("it holds no frames"));
        }
        readOutputs(run);
        readDrawings(run);
        readWorld(run);
        readMaps(run);
        run.complete = !job.cancelled();
        if (run.complete && (!state.complete || m_damage))
            reportCutShort(run);
        return run;
    }

private:
    static Database opened(const std::string& file) {
        requireReadable(file, std::numeric_limits<std::size_t>::max());
        if (!hasRecordingHeader(file))
            throw InputError({file},
                             "this is not a Shakedown recording; make one with `shakedown run FILE --out RUN.shake`");
        if (const std::int64_t version = headerNumberOf(file, 60); version > recordingVersion)
            throw InputError({file}, "this recording is of format version " + std::to_string(version) +
                                         ", and this Shakedown reads up to version " +
                                         std::to_string(recordingVersion) + "; open it with a newer Shakedown");
        Database database(file, Database::Access::Read, file);
        database.execute(
            "PRAGMA writable_schema = ON"); // SQLite then reads what there is of a file that was cut short.
        return database;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError({m_file}, "the recording is damaged: " + cause + "; copy or record it again");
    }

    /// Calls `visit` for each row of a query. Stops at any damage, and records it in `m_damage`.
    void forRows(const char* sql, const std::function<void(const Database::Row&)>& visit) {
        try {
            m_database.query(sql, {}, visit);
        } catch (const Damage& damage) {
            m_damage = m_damage.value_or(damage.what());
        } catch (const InputError& error) {
            m_damage = m_damage.value_or(error.diagnostic().message);
        }
    }

    template <class Part>
    Part about(const std::string& key) {
        std::optional<Part> part;
        forRows(("SELECT json FROM about WHERE key = '" + key + "'").c_str(),
                [&](const Database::Row& row) { part = partFrom<Part>(row.bytes(0)); });
        if (!part)
            refuse(m_damage.value_or("it lacks its " + key));
        return std::move(*part);
    }

    void readTables(const Job& job, Run& run) {
        std::map<std::int64_t, StoredTable> tables;
        const auto tableOf = [&](const Database::Row& row) -> StoredTable& {
            require(tables.contains(row.integer(0)), "a table is missing");
            return tables.at(row.integer(0));
        };
        forRows("SELECT id, axis, profile FROM tables", [&](const Database::Row& row) {
            StoredTable table{partFrom<Axis>(row.bytes(1))};
            if (!row.bytes(2).empty())
                table.profile = partFrom<Profile>(row.bytes(2));
            const Path* path = table.profile ? table.profile->path.get() : nullptr;
            require(std::isfinite(table.axis.ticksPerUnit) && table.axis.ticksPerUnit > 0 &&
                        (!path || (path->points.size() > 1 && path->spacing > 0)),
                    "a table has no scale");
            tables.emplace(row.integer(0), std::move(table));
        });
        forRows("SELECT table_id, json FROM channels", [&](const Database::Row& row) {
            tableOf(row).channels.push_back(partFrom<ChannelInfo>(row.bytes(1)));
            tableOf(row).columns.emplace_back();
        });
        std::error_code ignored;
        const auto fileBytes = static_cast<double>(std::filesystem::file_size(m_file, ignored));
        double bytes = 0;
        std::size_t values = 0;
        forRows("SELECT table_id, channel, first_row, data FROM blocks", [&](const Database::Row& row) {
            if (job.cancelled())
                throw Damage("cancelled");
            require((values += unpackedSize(row.bytes(3)) / sizeof(double)) <= limits::logValues,
                    "it has more values than the limit");
            tableOf(row).addBlock(row.integer(1), row.integer(2), row.bytes(3));
            job.report(std::min((bytes += static_cast<double>(row.bytes(3).size())) / fileBytes, 1.0));
        });
        for (auto& [number, stored] : tables) {
            if (!stored.profile)
                run.tables.push_back(stored.table());
            else if (stored.profile->table = stored.table(); stored.profile->table.axis.size() > 0)
                run.profiles.insert(run.profiles.begin(), std::move(*stored.profile)); // Ids count down from −1.
        }
    }

    void readOutputs(Run& run) {
        forRows("SELECT json FROM records", [&](const Database::Row& row) {
            // An older recording has no `needs_rows` key to say which tables list faults, so any table may be empty.
            const bool saysSo = row.bytes(0).find("\"needs_rows\"") != std::string_view::npos;
            run.records.emplace_back(partFrom<Records>(row.bytes(0))).needsRows &= saysSo;
        });
        forRows("SELECT records_id, json FROM record_rows", [&](const Database::Row& row) {
            require(row.integer(0) >= 0 && row.integer(0) < std::ssize(run.records), "a row has no table");
            Records& records = run.records[row.integer(0)];
            auto cells = partFrom<std::vector<Value>>(row.bytes(1));
            require(!cells.empty() && cells.size() == records.fields.size() &&
                        (!records.timed() || std::holds_alternative<double>(cells.front())),
                    "a row does not fit its table");
            records.rows.push_back(std::move(cells));
        });
        forRows("SELECT json FROM findings",
                [&](const Database::Row& row) { run.findings.push_back(partFrom<Finding>(row.bytes(0))); });
        forRows("SELECT json FROM metrics",
                [&](const Database::Row& row) { run.metrics.push_back(partFrom<Metric>(row.bytes(0))); });
        forRows("SELECT frame, hash FROM state_hashes", [&](const Database::Row& row) {
            run.keyframes.push_back(
                {static_cast<std::size_t>(row.integer(0)), static_cast<std::uint64_t>(row.integer(1))});
        });
    }

    void readDrawings(Run& run) {
        const Axis& clock = run.tables.front().axis;
        StoredAnimator::Parts parts;
        forRows("SELECT id, data FROM meshes",
                [&](const Database::Row& row) { parts.meshes[row.integer(0)] = row.bytes(1); });
        forRows("SELECT first_row, data FROM drawings", [&](const Database::Row& row) {
            if (row.integer(0) < 0)
                parts.scenery = row.bytes(1);
            else if (std::cmp_less(row.integer(0), clock.size()))
                parts.frames[clock.at(row.integer(0))] = row.bytes(1);
        });
        if (!parts.frames.empty())
            run.animator = std::make_shared<StoredAnimator>(std::move(parts));
    }

    /// The first release wrote no `world` and no `maps`.
    bool hasTable(const std::string& name) {
        bool isThere = false;
        forRows(("SELECT 1 FROM sqlite_master WHERE name = '" + name + "'").c_str(),
                [&](const Database::Row&) { isThere = true; });
        return isThere;
    }

    void readMaps(Run& run) {
        if (hasTable("maps"))
            forRows("SELECT data FROM maps",
                    [&](const Database::Row& row) { run.maps.push_back(unpackedMap(row.bytes(0))); });
        if (run.maps.empty())
            return;
        const std::vector<Finding>& marks = run.maps.back()->marks;
        for (Finding& finding : run.findings)
            if (const auto mark = std::ranges::find(marks, finding.message, &Finding::message); mark != marks.end())
                finding.spot = mark->spot;
    }

    void readWorld(Run& run) {
        physics::World world;
        if (hasTable("world"))
            forRows("SELECT data FROM world", [&](const Database::Row& row) { addStoredBlock(row.bytes(0), world); });
        if (!world.bodies.steps().empty() || !world.meshes.steps().empty())
            run.world = std::make_shared<const physics::World>(std::move(world));
    }

    void reportCutShort(Run& run) const {
        const Axis& clock = run.tables.front().axis;
        const std::string cause =
            m_damage ? "it is damaged (" + *m_damage + ")"
                     : "the program writing it was stopped, ran out of disk space, or is still writing";
        const std::string kept = counted(clock.size(), "frame") + ", up to " + fixedText(clock.last(), 3) + " s";
        run.notices.push_back({{m_file}, "the recording is incomplete: " + cause + "; it holds " + kept});
        run.findings.push_back(
            {.kind = "incomplete",
             .severity = Severity::Failure,
             .message = "The recording is incomplete: it holds " + kept,
             .why = "The recording was cut short: " + cause + ". Metrics use only the frames that were read.",
             .remedy = "Record the run again to see the rest.",
             .time = clock.last(),
             .invalidatesFrames = true});
        run.cutShort = true;
        if (m_damage) // The stored hash covers frames that are lost.
            run.hash.clear();
    }

    std::string m_file;
    Database m_database;
    std::optional<std::string> m_damage;
};

} // namespace

bool isRecording(const std::string& file) {
    return extensionOf(file) == ".shake" || startOfFile(file, sqliteHeaderBytes).starts_with(sqliteMark);
}

bool hasRecordingHeader(const std::string& file) {
    return headerNumberOf(file, 68) == recordingApplicationId;
}

Provenance readProvenance(const std::string& file) {
    return RecordingReader(file).provenance();
}

Run readRecording(const std::string& file, const Job& job) {
    return RecordingReader(file).run(job);
}

} // namespace shakedown
