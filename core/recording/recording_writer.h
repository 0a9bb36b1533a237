#pragma once

#include "core/base/job.h"
#include "core/recording/database.h"
#include "core/recording/provenance.h"
#include "core/recording/stored_drawings.h"
#include "core/recording/stored_world.h"

namespace shakedown {

/// Writes a run to a `.shake` file as the run grows. Writes are transactions, so whatever stops the writer, the file
/// opens with the data of all earlier calls. If the file already exists, the new one is written beside it as
/// `NAME.incomplete.shake`, and replaces it only when complete.
class RecordingWriter {
public:
    RecordingWriter(std::string file, Provenance provenance);

    /// Sets the inputs so far of a run that the user is driving. They are written with the next frames.
    void noteDrive(const Drive& drive, double seconds);
    /// Adds whatever `run` has gained since the last call. Throws `InputError`.
    void append(const Run& run) { write(run, false, {}); }
    /// Like `append`, and marks the recording as complete. Throws if the job is cancelled.
    void finish(const Run& run, const Job& job = {}) { write(run, true, job); }
    /// Describes what is left on disk if the recording stops here. Used at the end of an error message.
    [[nodiscard]] std::string keptText() const;

private:
    /// Number of rows written for the axis, and then for each channel.
    using WrittenRows = std::vector<std::size_t>;

    void write(const Run& run, bool isLast, const Job& job);
    void create(const Run& run);
    void complete(const Run& run);
    /// Writes up to `most` rows of each table. Returns false if more are left.
    bool writeFrames(const Run& run, std::size_t most);
    bool writeTable(std::int64_t number, const Table& table, const Profile* profile, std::size_t most);
    void writeRecords(const Run& run);
    void writeOutputs(const Run& run);
    void writeState(const Run& run, bool complete);
    void writeWorld(const Run& run);
    void writeMaps(const Run& run);
    void writeDrawings(const Run& run, const Job& job);

    std::string m_file;
    std::string m_draft; ///< The real path that is being written; empty until the first frames are in.
    Provenance m_provenance;
    std::optional<Database> m_database;
    std::map<std::int64_t, WrittenRows> m_rows; ///< Keyed by table number.
    std::vector<std::size_t> m_recordRows;
    std::map<std::int64_t, Ticks> m_profiles; ///< Each profile's previous ticks, to detect a replaced profile.
    std::map<std::pair<std::int64_t, std::size_t>, std::size_t> m_states;
    std::string m_recordsShape;
    Texts m_findings;
    Texts m_metrics;
    std::vector<Shape> m_scenery;
    std::vector<std::shared_ptr<const Map>> m_maps;
    std::size_t m_keyframes = 0;
    std::size_t m_nextDrawn = 0;       ///< The next row of the first table to store a drawing for.
    std::optional<double> m_keptUntil; ///< Time of the last frame on disk, in seconds.
    DrawingPacker m_packer;
    WorldPacker m_worldPacker;
};

} // namespace shakedown
