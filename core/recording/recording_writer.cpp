#include "core/recording/recording_writer.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/platform/staged_file.h"
#include "core/recording/packing.h"
#include "core/recording/parts.h"
#include "core/recording/recording_reader.h"
#include "core/run/acceptance.h"

#include "core/recording/stored_map.h"
#include <cmath>
#include <filesystem>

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
CREATE TABLE world (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE maps (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
)";

std::int64_t asInteger(std::size_t count) {
    return static_cast<std::int64_t>(count);
}

/// Claims the file to write: `target` if it does not exist, or else the first free `.incomplete` name beside it.
std::string claimDraftFor(const std::string& target) {
    const std::string stem = std::filesystem::path(target).replace_extension().string() + ".incomplete";
    std::string draft = target;
    for (int number = 1; !claimFileName(draft); ++number)
        draft = stem + (number == 1 ? "" : "-" + std::to_string(number)) + ".shake";
    return draft;
}

/// The scenery: the shapes that are drawn only when scenery is asked for.
Drawing sceneryOf(const Run& run, double time) {
    const Drawing moving = run.animator->drawingAt(run, time, false);
    Drawing scenery{run.animator->drawingAt(run, time, true).shapes};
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
    const std::string draft = claimDraftFor(realPathOf(m_file));
    std::error_code ignored;
    const auto problem = attempt([&] {
        std::filesystem::remove(draft + "-journal", ignored); // SQLite would apply a stale journal to this file.
        // Data handed to the operating system survives a killed process. Only the last commit waits for the disk.
        m_database.emplace(draft, Database::Access::Write, m_file).execute("PRAGMA synchronous = OFF");
        m_database->transaction([&] {
            m_database->execute("PRAGMA application_id = " + std::to_string(recordingApplicationId) +
                                "; PRAGMA user_version = " + std::to_string(recordingVersion) + ";" + recordingSchema);
            writeState(run, false);
            m_database->query("REPLACE INTO about VALUES ('provenance', ?)", {partText(m_provenance)});
            writeOutputs(run);
            writeFrames(run, storedBlockRows);
        });
    });
    if (problem) {
        m_database.reset();
        for (const char* ending : {"", "-journal"})
            std::filesystem::remove(draft + ending, ignored);
        throw InputError(*problem);
    }
    m_draft = draft;
}

void RecordingWriter::complete(const Run& run) {
    m_database->execute("PRAGMA synchronous = FULL");
    m_database->transaction([&] { writeState(run, true); });
    m_database.reset();
    if (isSameFile(m_draft, m_file))
        return;
    // The recording being replaced may have a journal, if it was cut short. Opening it rolls the journal back, so that
    // SQLite cannot apply that journal to the new file.
    std::ignore = attempt([&] { readProvenance(m_file); });
    StagedFile(m_file, m_draft).commit();
}

std::string RecordingWriter::keptText() const {
    if (!m_keptUntil)
        return "the file was left as it is";
    const std::string end = fixedText(*m_keptUntil, 3) + " s";
    return isSameFile(m_draft, m_file) ? "the recording stops at " + end + ", and can be opened up to that time"
                                       : fileNameOf(m_file) + " was left as it is, and the new recording, up to " +
                                             end + ", is beside it as " + fileNameOf(m_draft);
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
        writeWorld(run);
        writeMaps(run);
        writeDrawings(run, job);
        if (isLast && !job.cancelled())
            complete(run);
    });
    if (problem) {
        const bool isWhole = !m_draft.empty() && !m_database;
        throw InputError({m_file}, isWhole
                                       ? problem->message + "; the new recording is beside it as " + fileNameOf(m_draft)
                                       : "cannot be written: " + problem->message + "; " + keptText());
    }
    if (isLast && m_database)
        throw InputError({m_file}, "cancelled; " + keptText());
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
    const auto rowsOf = [](const Ticks& ticks) { return ticks.size() == 0 ? nullptr : ticks.chunk(0).data(); };
    if (profile && rowsOf(std::exchange(m_profiles[number], table.axis.ticks)) != rowsOf(table.axis.ticks)) {
        for (const char* part : {"tables WHERE id", "channels WHERE table_id", "blocks WHERE table_id"})
            m_database->query((std::string("DELETE FROM ") + part + " = ?").c_str(), {number});
        written.clear();
    }
    if (written.empty()) {
        m_database->query("INSERT INTO tables VALUES (?, ?, nullif(?, ''))",
                          {number, partText(table.axis), profile ? partText(*profile) : std::string()});
        written.push_back(0);
    }
    for (; written.size() <= table.channels.size(); written.push_back(0))
        m_database->query("INSERT INTO channels VALUES (?, ?, ?)",
                          {number, asInteger(written.size()), partText(table.channels[written.size() - 1].info)});
    for (std::size_t i = 0; i < table.channels.size(); ++i) { // A game adds a channel's states as they occur.
        const ChannelInfo& info = table.channels[i].info;
        if (std::exchange(m_states[{number, i}], info.states.size()) != info.states.size())
            m_database->query("UPDATE channels SET json = ? WHERE table_id = ? AND number = ?",
                              {partText(info), number, asInteger(i + 1)});
    }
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

void RecordingWriter::writeRecords(const Run& run) {
    // New events are appended. Any other change, such as a new field, means writing all the records again.
    std::string shape;
    for (const Records& records : run.records) {
        shape += partText(records);
        for (const std::vector<Value>& row : records.timed() ? std::span<const std::vector<Value>>() : records.rows)
            shape += partText(row);
    }
    if (std::exchange(m_recordsShape, shape) != shape) {
        m_database->execute("DELETE FROM records; DELETE FROM record_rows");
        m_recordRows.assign(run.records.size(), 0);
        for (std::size_t i = 0; i < run.records.size(); ++i)
            m_database->query("INSERT INTO records VALUES (?, ?)", {asInteger(i), partText(run.records[i])});
    }
    for (std::size_t i = 0; i < run.records.size(); ++i)
        for (std::size_t& row = m_recordRows[i]; row < run.records[i].rows.size(); ++row)
            m_database->query("INSERT INTO record_rows VALUES (?, ?)",
                              {asInteger(i), partText(run.records[i].rows[row])});
}

void RecordingWriter::writeOutputs(const Run& run) {
    const auto keep = [&](const std::string& table, const auto& items, Texts& written) {
        Texts texts;
        for (const auto& item : items)
            texts.push_back(partText(item));
        if (std::exchange(written, texts) == texts)
            return;
        m_database->execute("DELETE FROM " + table);
        for (const std::string& text : texts)
            m_database->query(("INSERT INTO " + table + " VALUES (?)").c_str(), {text});
    };
    writeRecords(run);
    std::vector<Finding> findings = run.findings;
    for (Finding& finding : findings) // `spot` is not stored, but `accept` may name the finding by it.
        finding.where = whereOf(finding);
    keep("findings", findings, m_findings);
    keep("metrics", run.metrics, m_metrics);
    for (; m_keyframes < run.keyframes.size(); ++m_keyframes)
        m_database->query(
            "INSERT INTO state_hashes VALUES (?, ?)",
            {asInteger(run.keyframes[m_keyframes].frame), static_cast<std::int64_t>(run.keyframes[m_keyframes].hash)});
}

void RecordingWriter::writeState(const Run& run, bool complete) {
    if (run.drive) { // A linked game sets its own pace, and may start again on another seed.
        noteDrive(*run.drive, run.end());
        const double step = run.tables.front().axis.usualStep();
        m_provenance.rate = step > 0
                                ? static_cast<int>(std::clamp(std::round(1 / step), 1.0, 1.0 * limits::highestRate))
                                : m_provenance.rate;
        m_provenance.seed = run.seed;
        m_database->query("REPLACE INTO about VALUES ('provenance', ?)", {partText(m_provenance)});
    }
    m_database->query("REPLACE INTO about VALUES ('state', ?), ('drive', ?), ('seconds', ?)",
                      {partText(RecordingState{run.hash, run.readouts, complete, run.stoppedAtNonFinite}),
                       partText(m_provenance.drive), partText(m_provenance.seconds)});
}

void RecordingWriter::writeWorld(const Run& run) {
    if (!run.world)
        return;
    m_database->transaction([&] {
        if (!m_worldPacker.isContinuedBy(*run.world)) {
            m_database->execute("DELETE FROM world");
            m_worldPacker = {};
        }
        for (std::string block; !(block = m_worldPacker.packMore(*run.world)).empty();)
            m_database->query("INSERT INTO world (data) VALUES (?)", {Database::Blob{block}});
    });
}

void RecordingWriter::writeMaps(const Run& run) {
    if (std::exchange(m_maps, run.maps) == run.maps)
        return;
    m_database->transaction([&] {
        m_database->execute("DELETE FROM maps");
        for (const auto& map : run.maps)
            m_database->query("INSERT INTO maps (data) VALUES (?)", {Database::Blob{packedMap(*map)}});
    });
}

void RecordingWriter::writeDrawings(const Run& run, const Job& job) {
    const Axis& clock = run.tables.front().axis;
    const auto store = [&](std::int64_t firstRow, const std::vector<TimedDrawing>& frames) {
        const std::string data = m_packer.pack(frames);
        m_database->transaction([&] {
            for (const auto& [number, mesh] : m_packer.takeNewMeshes())
                m_database->query("INSERT INTO meshes VALUES (?, ?)", {std::int64_t{number}, Database::Blob{mesh}});
            m_database->query("REPLACE INTO drawings VALUES (?, ?)", {firstRow, Database::Blob{data}});
        });
    };
    if (run.animator && (m_nextDrawn == 0 || run.game)) { // A linked game's scenery may arrive late.
        Drawing scenery = sceneryOf(run, run.game ? run.end() : run.start());
        if (m_nextDrawn == 0 || !std::ranges::equal(scenery.shapes, m_scenery, {}, &Shape::mesh, &Shape::mesh))
            store(-1, {{0, scenery}});
        m_scenery = std::move(scenery.shapes);
    }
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
