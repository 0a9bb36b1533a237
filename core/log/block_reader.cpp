#include "core/log/block_reader.h"

#include "core/base/limits.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace shakedown {
namespace {

constexpr std::size_t blockBytes = limits::mebibyte / 4; // A block and its parsed numbers fit in one core's cache.

} // namespace

BlockReader::BlockReader(std::unique_ptr<TextStream> stream, std::string start, LogPlan plan, const PlannedRows& rows)
    : m_stream(std::move(stream)), m_plan(std::move(plan)), m_parser(rows.parser), m_rest(std::move(start)),
      m_line(rows.firstLine) {
    m_rest.erase(0, rows.begin);
}

bool BlockReader::nextBlock(std::string& text) {
    text.assign(m_rest);
    std::size_t whole = 0;
    for (bool more = true; more && whole == 0;) {
        if (text.size() > limits::logLineBytes)
            throw InputError({m_plan.file}, "a line is over the limit of " +
                                                std::to_string(limits::logLineBytes / limits::mebibyte) +
                                                " MiB; put each row on a line of its own");
        more = m_stream->readInto(text, std::max(blockBytes, text.size()));
        whole = m_parser->wholeRows(text);
    }
    m_rest.assign(text, whole);
    text.resize(whole);
    return whole > 0;
}

void BlockReader::read(LogBuilder& builder, const Job& job) {
    std::mutex reading;
    std::mutex building;
    std::condition_variable turnChanged;
    std::size_t taken = 0;
    std::size_t built = 0;
    std::exception_ptr failure;
    std::atomic_bool ended = false;
    const auto work = [&] {
        std::string text;
        RowBlock block(m_plan);
        for (; !job.cancelled(); block.clear()) {
            std::unique_lock readLock(reading);
            if (ended || !nextBlock(text))
                return void(ended = true);
            const std::size_t turn = taken++;
            const double share = m_stream->shareRead();
            readLock.unlock();
            m_parser->parse(text, block);

            std::unique_lock buildLock(building);
            turnChanged.wait(buildLock, [&] { return built == turn || failure; });
            if (failure)
                return;
            builder.add(block, m_line);
            m_line += block.lineCount();
            job.report(share);
            ++built;
            turnChanged.notify_all();
        }
    };
    const auto guarded = [&] {
        try {
            work();
        } catch (...) {
            const std::scoped_lock lock(building);
            failure = failure ? failure : std::current_exception();
            ended = true;
            turnChanged.notify_all();
        }
    };
    {
        constexpr unsigned mostThreads = 8; // With more threads, the builder cannot keep up.
        std::vector<std::jthread> helpers;
        for (unsigned thread = 1; thread < std::min(std::thread::hardware_concurrency(), mostThreads); ++thread)
            helpers.emplace_back(guarded);
        guarded();
    }
    if (failure)
        std::rethrow_exception(failure);
}

void BlockReader::addRest(LogBuilder& builder) const {
    RowBlock block(m_plan);
    // A crash can leave zero bytes at the end of a file, and old programs end a file with Ctrl-Z.
    m_parser->parse(m_rest.substr(0, m_rest.find_last_not_of(std::string_view("\0\x1A", 2)) + 1), block);
    builder.add(block, m_line);
}

std::optional<Stamp> BlockReader::firstStamp() const {
    RowBlock block(m_plan);
    m_parser->parse(m_rest.substr(0, m_parser->wholeRows(m_rest)), block);
    for (std::size_t row = 0; row < block.rows(); ++row)
        if (block.stampOf(row))
            return block.stampOf(row);
    return std::nullopt;
}

} // namespace shakedown
