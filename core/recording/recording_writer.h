#pragma once

#include "core/base/job.h"
#include "core/recording/database.h"
#include "core/recording/provenance.h"
#include "core/recording/stored_drawings.h"

namespace shakedown {

/// Writes a run to a `.shake` file as it grows. Each call is a transaction, so whatever stops the writer, the file
/// opens with all that the calls before it gave. If there is a file of that name, the new one is written beside it as
/// `NAME.incomplete.shake`, and takes its place only when it is whole.
class RecordingWriter {
public:
    RecordingWriter(std::string file, Provenance provenance);

    /// For a run that is being played: its inputs so far, which go in with the next frames.
    void noteDrive(const Drive& drive, double seconds);
    /// Adds whatever `run` has gained since the last call. Throws `InputError`.
    void append(const Run& run) { write(run, false, {}); }
    /// The same, marking the recording as whole. Throws if the job is cancelled.
    void finish(const Run& run, const Job& job = {}) { write(run, true, job); }
    /// What a recording that ends here has left on disk, for the end of a message.
    [[nodiscard]] std::string keptText() const;

private:
    /// Rows written of the axis, and then of each channel.
    using WrittenRows = std::vector<std::size_t>;

    void write(const Run& run, bool isLast, const Job& job);
    void create(const Run& run);
    void complete(const Run& run);
    /// Up to `most` rows of each table. False if more are left.
    bool writeFrames(const Run& run, std::size_t most);
    bool writeTable(std::int64_t number, const Table& table, const Profile* profile, std::size_t most);
    void writeRecords(const Run& run);
    void writeOutputs(const Run& run);
    void writeState(const Run& run, bool complete);
    void writeDrawings(const Run& run, const Job& job);

    std::string m_file;
    std::string m_draft; ///< The real path that is being written; empty until the first frames are in.
    Provenance m_provenance;
    std::optional<Database> m_database;
    std::map<std::int64_t, WrittenRows> m_rows; ///< By table.
    std::vector<std::size_t> m_recordRows;
    std::map<std::int64_t, Ticks> m_profiles; ///< To tell when one has been replaced.
    std::map<std::pair<std::int64_t, std::size_t>, std::size_t> m_states;
    std::string m_recordsShape;
    Texts m_findings;
    Texts m_metrics;
    std::vector<Shape> m_scenery;
    std::size_t m_keyframes = 0;
    std::size_t m_nextDrawn = 0;       ///< A row of the first table.
    std::optional<double> m_keptUntil; ///< s
    DrawingPacker m_packer;
};

} // namespace shakedown
