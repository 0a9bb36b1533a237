#include "core/log/log_reader.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/log/block_reader.h"
#include "core/log/cell_splitter.h"
#include "core/log/corrections.h"
#include "core/log/json_table.h"
#include "core/log/log_start.h"

namespace shakedown {
namespace {

Log finished(LogBuilder& builder, const LogOptions& used, std::vector<Diagnostic> guesses) {
    Log log = builder.snapshot();
    log.logOptions = used;
    log.notices.insert(log.notices.begin(), guesses.begin(), guesses.end());
    return log;
}

void noteEncoding(const TextStream& stream, const std::string& file, std::vector<Diagnostic>& notices) {
    if (const auto line = stream.firstUndecodedLine())
        notices.push_back(encodingNotice({file, line->number}));
}

void requireRows(const Log& log, const std::string& file) {
    if (log.table.axis.size() == 0)
        throw InputError(log.notices.empty() ? SourceLocation{file, 1}
                                             : SourceLocation{file, std::max(log.notices.back().location.line, 1)},
                         "there is no whole row of data" +
                             (log.notices.empty() ? "" : "; " + log.notices.back().message));
}

} // namespace

LogReader::LogReader(std::string file, LogOptions chosen, std::chrono::milliseconds patience)
    : m_file(std::move(file)), m_chosen(std::move(chosen)), m_patience(patience),
      m_corrections(std::make_unique<Corrections>()) {}
LogReader::~LogReader() = default;

void LogReader::readDocument(LogStart& start, const Job& job) {
    const std::string stamp = stampOf(m_file);
    start.readAll();
    const JsonTable table(start.text, m_file);
    table.plan(start.plan);
    auto builder = std::make_unique<LogBuilder>(start.plan);
    table.read(start.plan, job, [&](RowBlock& block) { builder->add(block, 1); });
    m_blocks.reset();
    m_earlier.reset();
    m_builder = std::move(builder);
    m_documentStamp = job.cancelled() ? "" : stamp;
    m_used = start.plan.used;
    m_guesses = start.plan.notices;
    noteEncoding(*start.stream, m_file, m_guesses);
}

void LogReader::startRows(LogStart& start, const Job& job) {
    PlannedRows rows = start.planRows();
    if (m_earlier && m_blocks && (!rows.named || start.plan.clock.key == m_blocks->plan().clock.key)) {
        // A rotated file uses the same clock as the first file, and may have no header of its own.
        if (!rows.named && start.plan.columns.size() == m_blocks->plan().columns.size()) {
            start.plan = m_blocks->plan();
            rows = m_blocks->rowsWithoutHeader();
        }
        start.plan.clock =
            start.plan.clock.key == m_blocks->plan().clock.key ? m_blocks->plan().clock : start.plan.clock;
    }
    const std::size_t wholeSize = start.isWhole ? start.text.size() : 0;
    auto blocks = std::make_unique<BlockReader>(std::move(start.stream), std::move(start.text), start.plan, rows);
    const auto first = m_earlier ? blocks->firstStamp() : std::nullopt;
    if (m_earlier && (!first || start.plan.clock.key != m_earlier->clock().clock().key ||
                      !m_earlier->clock().isCarriedOnBy(*first))) {
        m_earlier.reset();
        m_restart = Diagnostic{{m_file}, "the file was rewritten while it was open, so the log starts again"};
        if (wholeSize == 0 || !rows.named) // Guess again, without the previous file's plan.
        {
            m_blocks.reset();
            return this->start(job);
        }
    }
    m_blocks = std::move(blocks);
    m_builder = std::make_unique<LogBuilder>(m_earlier ? *m_earlier : LogBuilder(start.plan));
    m_guessesMayChange = wholeSize > 0;
    m_used = start.plan.used;
    m_guesses = start.plan.notices;
    m_blocks->read(*m_builder, job);
}

void LogReader::start(const Job& job) {
    LogStart start(m_file, m_corrections->over(m_chosen));
    start.plan.provenMarks = m_corrections->marks();
    if (start.isDocument())
        readDocument(start, job);
    else
        startRows(start, job);
    m_markOfFile = start.plan.decimalMark;
}

bool LogReader::startAgain(const Job& job) {
    *m_corrections = {};
    auto earlier = std::make_unique<LogBuilder>(*m_builder);
    m_blocks->addRest(*earlier);
    earlier->snapshot();
    std::swap(earlier, m_earlier);
    const std::optional<Diagnostic> before = std::exchange(
        m_restart,
        Diagnostic{{m_file},
                   "the file was truncated or rotated, and its new rows carry on from the old, which are kept"});
    const auto problem = attempt([&] { start(job); });
    if (problem) {
        m_earlier = std::move(earlier);
        m_restart = before;
    }
    return !problem;
}

void LogReader::catchUp(const Job& job) {
    using enum TextStream::Change;
    const bool isNewDocument = m_builder && !m_blocks && stampOf(m_file) != m_documentStamp;
    if (isNewDocument)
        *m_corrections = {};
    if (!m_builder || isNewDocument)
        return start(job);
    if (!m_blocks)
        return;
    const TextStream::Change change = m_blocks->stream().change();
    if (change == Grown && m_guessesMayChange)
        start(job);
    else if (change != Rewritten) // A renamed file may have gained rows before the rename.
        m_blocks->read(*m_builder, job);
    m_waiting = (change == Rewritten || change == Replaced) && !startAgain(job);
    m_grewAt = change == None ? m_grewAt : std::chrono::steady_clock::now();
    m_holdsBack =
        std::chrono::steady_clock::now() < m_grewAt + m_patience && !m_waiting && m_blocks && m_blocks->hasRest();
}

std::optional<Log> LogReader::readOn(const Job& job) {
    catchUp(job);
    std::optional<LogBuilder> withRest;
    if (m_blocks && m_blocks->hasRest() && (!m_holdsBack || m_builder->clock().rows() == 0) && !job.cancelled()) {
        m_builder->snapshot(); // Sort the rows once here, instead of in each copy.
        m_blocks->addRest(withRest.emplace(*m_builder));
    }
    LogBuilder& builder = withRest ? *withRest : *m_builder;
    if (!job.cancelled() && m_corrections->learnFrom(builder, m_chosen, m_markOfFile)) {
        m_builder.reset();
        return std::nullopt;
    }
    if (!job.cancelled())
        builder.faults().requireFewLost(m_file, builder.clock().rows());
    if (!m_chosen.text("decimal"))
        builder.marks().requireOneEach(m_file);
    return finished(builder, m_used, m_guesses);
}

Log LogReader::read(const Job& job) {
    m_holdsBack = false;
    std::optional<Log> read;
    try {
        while (!read)
            read = readOn(job);
    } catch (const std::bad_alloc&) {
        m_builder.reset();
        throw InputError(
            {m_file},
            "there is not enough memory for this log, at 8 bytes a value; split it or remove some of its data");
    } catch (const InputError&) {
        m_builder.reset();
        throw;
    }
    Log log = std::move(*read);
    log.whole = !job.cancelled();
    if (m_blocks && !m_waiting)
        noteEncoding(m_blocks->stream(), m_file, log.notices);
    if (m_restart)
        log.notices.push_back(*m_restart);
    if (m_waiting)
        log.notices.push_back({{m_file}, "the file is gone, or has no rows yet; these are the rows that it had"});
    if (m_blocks && log.whole && m_blocks->stream().isCutShort()) {
        log.notices.push_back({{m_file}, "the gzip data is unfinished; the rows before its end were read"});
        log.findings.push_back(
            {.kind = "incomplete",
             .severity = Severity::Failure,
             .message = "The log is incomplete: its gzip data has no end",
             .why = "The file was cut short, or is still being written. Metrics use only the rows that were read.",
             .remedy = "Copy the log again, or make the game close the file.",
             .invalidatesFrames = true});
    }
    if (log.whole)
        requireRows(log, m_file);
    return log;
}

LogPreview previewLog(const std::string& file, const LogOptions& chosen) {
    constexpr std::size_t shownLines = 200;
    constexpr std::size_t shownBytes = 2000;
    LogPreview preview;
    std::optional<LogStart> start;
    preview.problem = attempt([&] {
        const std::string_view text = start.emplace(file, chosen).text;
        for (std::size_t at = 0, end = 0; at < text.size() && preview.lines.size() < shownLines;
             at = afterLineEnd(text, end)) {
            end = std::min(text.find_first_of("\r\n", at), text.size());
            preview.lines.push_back(validUtf8(text.substr(at, std::min(end - at, shownBytes))));
        }
        if (start->isDocument()) {
            const JsonTable table(text, file);
            table.plan(start->plan);
            LogBuilder builder(start->plan);
            table.read(start->plan, {}, [&](RowBlock& block) { builder.add(block, 1); });
            preview.log = finished(builder, start->plan.used, start->plan.notices);
        } else {
            const PlannedRows rows = start->planRows();
            LogBuilder builder(start->plan);
            RowBlock block(start->plan);
            const std::string_view data = text.substr(rows.begin);
            rows.parser->parse(std::string(start->isWhole ? data : data.substr(0, rows.parser->wholeRows(data))),
                               block);
            builder.add(block, rows.firstLine);
            preview.log = finished(builder, start->plan.used, start->plan.notices);
        }
    });
    if (!start)
        return preview;
    noteEncoding(*start->stream, file, preview.log.notices);
    preview.log.logOptions = start->plan.used;
    for (const ColumnPlan& column : start->plan.columns)
        preview.columns.push_back(column.heading.name);
    return preview;
}

} // namespace shakedown
