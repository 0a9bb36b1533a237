#include "runner/sources/log/log_source.h"
#include "core/base/files.h"
#include "core/base/stopwatch.h"
#include "core/log/log_reader.h"
#include "core/recording/recording_reader.h"
#include <mutex>

namespace shakedown {

namespace {

/// Reads a log or a recording, and reads again only what has changed.
class StoredRun {
public:
    std::shared_ptr<const Run> read(const std::string& file, const Scene& scene, const Job& job) {
        const std::scoped_lock lock(m_mutex);
        const bool cut = !scene.secondsLocation.file.empty();
        const std::string stamp = stampOf(file) + (cut ? " " + exactText(scene.seconds) : "");
        if (m_run && m_run->complete && !m_run->unsettled && stamp == m_stamp &&
            (!m_reader || scene.logOptions == m_options))
            return m_run;

        const Stopwatch watch;
        m_run.reset();
        if (isRecording(file))
            m_reader.reset();
        Run run = isRecording(file) ? readRecording(file, job) : readLog(file, scene.logOptions, job);
        if (cut)
            cutAt(run.start() + scene.seconds * (1 + 1e-12), run);
        run.cost.totalSeconds = watch.seconds();
        m_stamp = stamp;
        m_run = std::make_shared<const Run>(std::move(run));
        return m_run;
    }

private:
    Run readLog(const std::string& file, const LogOptions& options, const Job& job) {
        if (!m_reader || file != m_file || options != m_options) {
            m_file = file;
            m_options = options;
            m_reader = std::make_unique<LogReader>(file, options);
        }
        Log log = m_reader->read(job);
        Run run{.findings = std::move(log.findings), .complete = log.whole};
        run.tables.push_back(std::move(log.table));
        run.notices = std::move(log.notices);
        run.logOptions = std::move(log.logOptions);
        run.unsettled = m_reader->holdsBackALine();
        return run;
    }

    std::mutex m_mutex;
    std::string m_file;
    LogOptions m_options;
    std::unique_ptr<LogReader> m_reader;
    std::string m_stamp;
    std::shared_ptr<const Run> m_run;
};

struct LogCache {
    StoredRun stored;
    std::string recordingStamp;
    std::shared_ptr<const Provenance> provenance;
};

class LogSource final : public Source {
public:
    explicit LogSource(const SourceContext& context)
        : m_file{resolvedFrom(context.setup.scene.file, context.fields.text(*context.entry("log"))),
                 context.fields.locationOf(*context.entry("log"))},
          m_cache(context.cache<LogCache>()) {
        m_traits = {.hasFrames = true, .isStored = true};
    }

    [[nodiscard]] std::vector<NamedFile> namedFiles() const override { return {{{"log"}, m_file.text}}; }
    [[nodiscard]] std::string storedFile() const override { return m_file.text; }
    [[nodiscard]] const Provenance* provenance() const override { return m_provenance.get(); }

    void prepare(Setup& setup) override {
        if (const std::string encoding = setup.scene.encodings.of(m_file.text); !encoding.empty())
            setup.scene.logOptions.set("encoding", encoding);
    }

    /// Reads only how a recording was made. Frames are slow to read, and a log may not exist yet.
    void start(Setup& setup) override {
        if (!isRecording(m_file.text))
            return;
        if (const std::string stamp = stampOf(m_file.text); stamp != m_cache->recordingStamp) {
            m_cache->provenance =
                std::make_shared<const Provenance>(readNamedFile(setup.opening, m_file, readProvenance));
            m_cache->recordingStamp = stamp;
        }
        m_provenance = m_cache->provenance;
        setup.scene.seed = m_provenance->seed;
        if (!setup.isTuningFixed())
            return;
        for (const Setting& setting : m_provenance->settings)
            if (!setup.tuning.find(setting.about.key))
                setup.tuning.add(setting);
        setup.fileTuning = std::make_shared<const Tuning>(setup.tuning);
    }

    [[nodiscard]] std::shared_ptr<const Run> run(const Setup& setup, const RunOptions& options) const override {
        return m_cache->stored.read(m_file.text, setup.scene, options.job);
    }

private:
    LocatedText m_file;
    std::shared_ptr<LogCache> m_cache;
    std::shared_ptr<const Provenance> m_provenance;
};

} // namespace

SourceKind logKind() {
    return {.key = "log",
            .make = [](const SourceContext& context) { return std::make_shared<LogSource>(context); },
            .isPlausible = [](const YamlNode& entry) { return looksLikePath(entry); },
            .instead = "put the log under `compare:`"};
}

} // namespace shakedown
