#include "runner/sources/stored_run.h"

#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/recording/recording_reader.h"

namespace shakedown {

void cutAt(double end, Run& run) {
    if (run.tables.empty() || end >= run.end())
        return;
    for (Table& table : run.tables) {
        const std::size_t rows = table.axis.rowsBetween(-unbounded, end).end;
        table.axis.ticks = table.axis.ticks.prefix(rows);
        for (Channel& channel : table.channels)
            channel.values = channel.values.prefix(rows);
    }
    for (Records& records : run.records)
        std::erase_if(records.rows, [&](const std::vector<Value>& cells) {
            return records.timed() && std::get<double>(cells.front()) > end;
        });
    std::erase_if(run.findings, [&](const Finding& finding) { return finding.time > end; });
    run.stoppedAtNonFinite = false;
    run.hash.clear();
}

Run StoredRun::readLog(const Scene& scene, const Job& job) {
    if (!m_reader || scene.log->text != m_file || scene.reading != m_reading)
        m_reader = std::make_unique<LogReader>(m_file = scene.log->text, m_reading = scene.reading);
    Log log = m_reader->read(job);
    Run run{.findings = std::move(log.findings), .complete = log.whole};
    run.tables.push_back(std::move(log.table));
    run.notices = std::move(log.notices);
    run.reading = std::move(log.reading);
    run.unsettled = m_reader->holdsBackALine();
    return run;
}

std::shared_ptr<const Run> StoredRun::read(const Scene& scene, const Job& job) {
    const std::string& file = scene.log->text;
    const bool cut = !scene.secondsPlace.file.empty();
    const std::string stamp = stampOf(file) + (cut ? " " + exactText(scene.seconds) : "");
    if (m_run && m_run->complete && !m_run->unsettled && stamp == m_stamp && (!m_reader || scene.reading == m_reading))
        return m_run;
    const Stopwatch watch;
    m_run.reset();
    if (isRecording(file))
        m_reader.reset();
    Run run = isRecording(file) ? readRecording(file, job) : readLog(scene, job);
    if (cut)
        cutAt(run.start() + scene.seconds * (1 + 1e-12), run);
    run.cost.totalSeconds = watch.seconds();
    m_stamp = stamp;
    return m_run = std::make_shared<const Run>(std::move(run));
}

} // namespace shakedown
