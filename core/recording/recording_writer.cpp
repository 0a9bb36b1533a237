#include "core/recording/recording_writer.h"

#include "core/base/files.h"
#include "core/recording/packing.h"
#include "core/recording/parts.h"

#include <cmath>
#include <filesystem>

#include <unistd.h>

namespace shakedown {
namespace {

constexpr std::size_t storedBlockRows = 8192;
constexpr double mostDrawingsASecond = 120;

constexpr auto recordingSchema = R"(
CREATE TABLE about (key TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE tables (id INTEGER PRIMARY KEY, axis TEXT NOT NULL, profile TEXT);
CREATE TABLE channels (table_id INTEGER NOT NULL, number INTEGER NOT NULL, json TEXT NOT NULL);
CREATE TABLE blocks (table_id INTEGER NOT NULL, channel INTEGER NOT NULL, first_row INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE records (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE record_rows (records_id INTEGER NOT NULL, json TEXT NOT NULL);
CREATE TABLE findings (json TEXT NOT NULL);
CREATE TABLE metrics (json TEXT NOT NULL);
CREATE TABLE state_hashes (frame INTEGER PRIMARY KEY, hash INTEGER NOT NULL);
CREATE TABLE meshes (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE drawings (first_row INTEGER PRIMARY KEY, data BLOB NOT NULL);
)";

std::int64_t asInteger(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

/// The shapes that only a drawing with scenery has.
Drawing sceneryOf(const Run& run) {
    const Drawing moving = run.animator->drawingAt(run, run.start(), false);
    Drawing scenery{run.animator->drawingAt(run, run.start(), true).shapes};
    std::erase_if(scenery.shapes,
                  [&](const Shape& shape) { return std::ranges::count(moving.shapes, shape.id, &Shape::id) > 0; });
    return scenery;
}

} // namespace

RecordingWriter::RecordingWriter(std::string file, Provenance provenance)
    : m_file(std::move(file)), m_provenance(std::move(provenance)) {
    requireWritable(m_file);
}

void RecordingWriter::noteDrive(const Drive& drive, double seconds) {
    m_provenance.drive = drive;
    m_provenance.seconds = seconds;
}

void RecordingWriter::create(const Run& run) {
    namespace fs = std::filesystem;
    std::error_code failed;
    fs::create_directories(fs::path(m_file).parent_path(), failed);
    const fs::path resolved = fs::weakly_canonical(m_file, failed); // Through any symbolic link.
    const std::string target = failed ? m_file : resolved.string();
    const std::string draft = target + "." + std::to_string(getpid()) + ".part";
    const auto problem = attempt([&] {
        m_database.emplace(draft, Database::Access::Write, m_file);
        m_database->execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA application_id = " +
                            std::to_string(recordingApplicationId) +
                            "; PRAGMA user_version = " + std::to_string(recordingVersion) + ";" + recordingSchema);
        m_database->transaction([&] {
            writeState(run, false);
            m_database->query("INSERT INTO about VALUES ('provenance', ?)", {partText(m_provenance)});
            writeOutputs(run);
            writeFrames(run, storedBlockRows);
        });
    });
    m_database.reset();
    if (!problem) {
        fs::remove(target + "-journal", failed); // That of an earlier recording would be rolled into this one.
        fs::rename(draft, target, failed);
    }
    if (problem || failed) {
        const std::string reason = problem ? problem->message : failed.message();
        fs::remove(draft, failed);
        throw InputError({m_file}, reason);
    }
    // What has reached the system survives a killed process. Only the last commit waits for the disk.
    m_database.emplace(target, Database::Access::Write, m_file).execute("PRAGMA synchronous = OFF");
}

void RecordingWriter::write(const Run& run, bool isLast, const Job& job) {
    const Axis& clock = run.tables.front().axis;
    const auto problem = attempt([&] {
        if (!m_database)
            create(run);
        for (bool done = false; !done && !job.cancelled();) {
            m_keptUntil = clock.at(m_rows.at(0).front() - 1);
            m_database->transaction([&] {
                done = writeFrames(run, 8 * storedBlockRows);
                writeOutputs(run);
                writeState(run, false);
            });
            if (!run.animator)
                job.report(static_cast<double>(m_rows.at(0).front()) / static_cast<double>(clock.size()));
        }
        m_keptUntil = clock.at(m_rows.at(0).front() - 1);
        writeDrawings(run, job);
        if (isLast && !job.cancelled()) {
            m_database->execute("PRAGMA synchronous = FULL");
            m_database->transaction([&] { writeState(run, true); });
        }
    });
    if (problem)
        throw InputError({m_file}, "cannot be written: " + problem->message +
                                       (m_keptUntil ? "; the recording stops at " + fixedText(*m_keptUntil, 3) +
                                                          " s, and opens up to there"
                                                    : "; it was left as it is"));
}

bool RecordingWriter::writeFrames(const Run& run, std::size_t most) {
    bool done = true;
    for (std::size_t i = 0; i < run.profiles.size(); ++i)
        writeTable(-1 - asInteger(i), run.profiles[i].table, &run.profiles[i],
                   std::numeric_limits<std::size_t>::max() / 2);
    for (std::size_t i = 0; i < run.tables.size(); ++i)
        done &= writeTable(asInteger(i), run.tables[i], nullptr, most);
    return done;
}

bool RecordingWriter::writeTable(std::int64_t number, const Table& table, const Profile* profile, std::size_t most) {
    WrittenRows& written = m_rows[number];
    if (written.empty()) {
        m_database->query("INSERT INTO tables VALUES (?, ?, nullif(?, ''))",
                          {number, partText(table.axis), profile ? partText(*profile) : std::string()});
        written.push_back(0);
    }
    for (; written.size() <= table.channels.size(); written.push_back(0))
        m_database->query("INSERT INTO channels VALUES (?, ?, ?)",
                          {number, asInteger(written.size()), partText(table.channels[written.size() - 1].info)});
    const std::size_t end = std::min(table.axis.size(), written.front() + most);
    for (std::size_t column = 0; column < written.size(); ++column) {
        while (written[column] < end) {
            const Rows rows{written[column], std::min(end, written[column] + storedBlockRows)};
            const std::string data =
                column == 0 ? packedRows(table.axis.ticks, rows) : packedRows(table.channels[column - 1].values, rows);
            m_database->query("INSERT INTO blocks VALUES (?, ?, ?, ?)",
                              {number, asInteger(column), asInteger(rows.first), Database::Blob{data}});
            written[column] = rows.end;
        }
    }
    return end == table.axis.size();
}

void RecordingWriter::writeOutputs(const Run& run) {
    for (std::size_t i = 0; i < run.records.size(); ++i) {
        if (i == m_recordRows.size()) {
            m_database->query("INSERT INTO records VALUES (?, ?)", {asInteger(i), partText(run.records[i])});
            m_recordRows.push_back(0);
        }
        for (std::size_t& row = m_recordRows[i]; row < run.records[i].rows.size(); ++row)
            m_database->query("INSERT INTO record_rows VALUES (?, ?)",
                              {asInteger(i), partText(run.records[i].rows[row])});
    }
    for (; m_findings < run.findings.size(); ++m_findings)
        m_database->query("INSERT INTO findings VALUES (?)", {partText(run.findings[m_findings])});
    for (; m_metrics < run.metrics.size(); ++m_metrics)
        m_database->query("INSERT INTO metrics VALUES (?)", {partText(run.metrics[m_metrics])});
    for (; m_keyframes < run.keyframes.size(); ++m_keyframes)
        m_database->query(
            "INSERT INTO state_hashes VALUES (?, ?)",
            {asInteger(run.keyframes[m_keyframes].frame), static_cast<std::int64_t>(run.keyframes[m_keyframes].hash)});
}

void RecordingWriter::writeState(const Run& run, bool complete) {
    m_database->query("REPLACE INTO about VALUES ('state', ?), ('drive', ?), ('seconds', ?)",
                      {partText(RecordingState{run.hash, run.readouts, complete, run.stoppedAtNonFinite}),
                       partText(m_provenance.drive), partText(m_provenance.seconds)});
}

void RecordingWriter::writeDrawings(const Run& run, const Job& job) {
    const Axis& clock = run.tables.front().axis;
    const auto store = [&](std::int64_t firstRow, const std::vector<TimedDrawing>& frames) {
        const std::string data = m_packer.pack(frames);
        m_database->transaction([&] {
            for (const auto& [number, mesh] : m_packer.takeNewMeshes())
                m_database->query("INSERT INTO meshes VALUES (?, ?)", {std::int64_t{number}, Database::Blob{mesh}});
            m_database->query("INSERT INTO drawings VALUES (?, ?)", {firstRow, Database::Blob{data}});
        });
    };
    if (run.animator && m_nextDrawn == 0)
        store(-1, {{0, sceneryOf(run)}});
    const auto stride = static_cast<std::size_t>(std::ceil(m_provenance.rate / mostDrawingsASecond));
    while (run.animator && m_nextDrawn < clock.size() && !job.cancelled()) {
        const std::size_t first = m_nextDrawn;
        std::vector<TimedDrawing> frames;
        for (; m_nextDrawn < clock.size() && static_cast<double>(frames.size()) < mostDrawingsASecond;
             m_nextDrawn += stride)
            frames.push_back({clock.at(m_nextDrawn), run.animator->drawingAt(run, clock.at(m_nextDrawn), false)});
        store(asInteger(first), frames);
        job.report(std::min(1.0, static_cast<double>(m_nextDrawn) / static_cast<double>(clock.size())));
    }
}

} // namespace shakedown
