#include "workbench/links.h"

#include "core/base/limits.h"
#include "runner/setup/overlays.h"
#include "runner/sources/page/page_source.h"

namespace shakedown {
namespace {

bool servesAlike(const Setup& a, const Setup& b) {
    const game::PageSource& first = *game::PageSource::of(a);
    const game::PageSource& second = *game::PageSource::of(b);
    return first.settings().port == second.settings().port && first.settings().origins == second.settings().origins &&
           first.capture() == second.capture();
}

} // namespace

Links::Links() {
    m_pause.setSingleShot(true);
    m_pause.setInterval(30);
    connect(&m_pause, &QTimer::timeout, this, [this] { m_hasNews ? poll() : void(); });
    m_retry.setSingleShot(true);
    m_retry.setInterval(1000);
    connect(&m_retry, &QTimer::timeout, this, &Links::listen);
}

void Links::follow(std::shared_ptr<const Setup> setup) {
    const auto before =
        std::exchange(m_setup, setup && setup->traits().isLive && !m_standIn ? std::move(setup) : nullptr);
    if (before && m_setup ? !servesAlike(*before, *m_setup) : before != m_setup)
        listen();
    for (const Entry& entry : m_entries)
        tune(entry);
}

void Links::listen() {
    m_server.reset();
    m_mailbox = std::make_unique<Mailbox>();
    m_problem.reset();
    m_refusal.clear();
    m_retry.stop();
    if (m_setup) {
        const auto post = [mailbox = m_mailbox.get()](auto work) { mailbox->post(std::move(work)); };
        game::Server::Options options = game::PageSource::of(*m_setup)->serverOptions(m_setup->tuning);
        options.onLink = [=, this](const std::shared_ptr<game::Link>& link) { post([=, this] { adopt(link); }); };
        options.onRefusal = [=, this](const std::string& why) {
            post([=, this] {
                m_refusal = why;
                emit changed();
            });
        };
        options.onNews = [=, this] {
            if (!m_hasNews.exchange(true))
                post([this] { m_pause.isActive() ? void() : poll(); });
        };
        m_problem = attempt([&] { m_server.emplace(std::move(options)); });
    }
    if (m_problem)
        m_retry.start();
    poll();
}

void Links::clear() {
    m_entries.clear();
    follow(nullptr);
}

void Links::adopt(std::shared_ptr<game::Link> link) {
    m_current = m_entries.empty() ? 1 : m_entries.back().number + 1;
    std::erase_if(m_entries, [](const Entry& entry) { return entry.status.ending && entry.status.frames == 0; });
    const auto isOver = [](const Entry& entry) { return entry.status.ending.has_value(); };
    if (const auto oldest = std::ranges::find_if(m_entries, isOver);
        m_entries.size() >= limits::linkedRuns && oldest != m_entries.end())
        m_entries.erase(oldest);
    m_entries.push_back({m_current, std::move(link)});
    m_refusal.clear();
    poll();
}

void Links::tune(const Entry& entry) const {
    if (!m_setup || entry.status.ending || !entry.status.manifest || entry.status.manifest->tunables.empty())
        return;
    // A scene that does not fit a game is reported when the document takes that game's manifest.
    std::ignore = attempt([&] {
        const auto setup = m_setup->declared.manifest == entry.status.manifest
                               ? m_setup
                               : std::make_shared<const Setup>(describedBy(*m_setup, entry.status.manifest));
        entry.link->tune(valuesForGame(*setup, setup->tuning));
    });
}

void Links::poll() {
    m_hasNews = false;
    m_pause.start();
    bool hasGrown = false;
    for (Entry& entry : m_entries) {
        const game::Link::Status before = std::exchange(entry.status, entry.link->status());
        if (entry.status.manifest != before.manifest)
            tune(entry);
        hasGrown |= entry.number == m_current && entry.status.news != before.news;
    }
    emit changed();
    if (hasGrown)
        emit grew();
}

const Links::Entry* Links::current() const {
    const auto found = std::ranges::find(m_entries, m_current, &Entry::number);
    return found == m_entries.end() ? nullptr : &*found;
}

void Links::choose(int number) {
    m_current = number;
    emit changed();
    emit grew();
}

std::shared_ptr<const game::Manifest> Links::manifest() const {
    if (m_standIn)
        return m_standIn->game;
    const Entry* entry = current();
    return entry && entry->status.isDeclared ? entry->status.manifest : nullptr;
}

Feed Links::feed() const {
    if (m_standIn)
        return {[run = m_standIn] { return *run; }};
    if (!current())
        return {};
    return {std::bind_front(&game::Link::snapshot, current()->link),
            std::bind_front(&game::Link::release, current()->link)};
}

} // namespace shakedown
