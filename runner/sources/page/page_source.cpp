#include "runner/sources/page/page_source.h"
#include "analysis/places/place_report.h"
#include "core/base/files.h"
#include "core/base/lru_cache.h"
#include "core/capture/capture_reader.h"
#include "runner/sources/browser/browser_source.h"
#include "runner/sources/page/page_run.h"
#include "runner/sources/wheels.h"
#include <QUrl>

namespace shakedown::game {

namespace {

std::string addressIn(const FieldReader& fields, const YamlNode& entry) {
    const PageName page = pageNamedBy(fields, entry);
    if (page.file.empty())
        return page.address;
    return QUrl::fromLocalFile(QString::fromStdString(std::filesystem::absolute(page.file))).toEncoded().toStdString() +
           page.query;
}

LinkSettings linkSettingsIn(const SourceContext& context) {
    const FieldReader& fields = context.fields;
    const SourceLocation wholeFile{context.setup.opening.file};
    LinkSettings settings{.location = wholeFile, .portLocation = wholeFile};
    if (const YamlNode* page = context.entry("page")) {
        settings.page = addressIn(fields, *page);
        settings.location = fields.locationOf(*page);
    }
    if (const YamlNode* port = context.entry("port")) {
        settings.port = static_cast<int>(fields.integer(*port, {1, 65'535}));
        settings.portLocation = fields.locationOf(*port);
    }
    if (const YamlNode* origins = context.entry("origins"))
        for (const YamlNode* origin : fields.items(*origins))
            settings.origins.push_back(fields.text(*origin));
    if (const YamlNode* clock = context.entry("clock"))
        settings.manualClock = fields.choice(*clock, {"real", "manual", "virtual"}) == 1;
    if (const YamlNode* patience = context.entry("patience"))
        settings.patience = fields.number(*patience, {limits::leastGamePatience, limits::mostGamePatience});

    const LinkOverrides& given = context.setup.overrides.link;
    if (given.port) {
        settings.port = *given.port;
        settings.portLocation = SourceLocation{"--port"};
    }
    std::ranges::copy(given.origins, std::back_inserter(settings.origins));
    return settings;
}

} // namespace

struct PageSource::Cache {
    LruCache<std::tuple<std::string, std::string, CapturePlacing>, Capture> captures{1};
};

PageSource::PageSource(const SourceContext& context)
    : m_settings(linkSettingsIn(context)), m_replaced(context.replaced), m_cache(context.cache<Cache>()) {
    m_traits = {.name = "game", .hasFrames = true, .isLive = true, .isUserCode = true, .acceptsUnknownKeys = true};
}

std::vector<Source::NamedFile> PageSource::namedFiles() const {
    const std::size_t query = std::min(m_settings.page.find('?'), m_settings.page.size());
    const QUrl address(QString::fromStdString(m_settings.page.substr(0, query)));
    return {{{"page"}, address.toLocalFile().toStdString(), m_settings.page.substr(query)}};
}

void PageSource::prepare(Setup& setup) {
    constexpr double usualSeconds = 10;
    Scene& scene = setup.scene;
    if (m_replaced && m_replaced->traits().isStored)
        throw InputError({setup.opening.file},
                         "a log has no game to link; open a scene or a tuning file with --listen");
    if (setup.overrides.link.listens) { // The linked game replaces the scene's source, so drop that source's world.
        scene.road.reset();
        scene.mesh.reset();
        scene.track.roles.clear();
        scene.track.start.reset();
        scene.track.lapLocation = {};
        scene.places.clear();
        scene.drive = {};
    }
    if (!scene.places.empty())
        throw InputError(scene.places.front().location,
                         "a page can run in only one place; give it a `capture`, or use `game:` for several");
    if (scene.secondsLocation.file.empty() && !scene.driveFile && setup.overrides.driveFile.empty())
        scene.seconds = usualSeconds;
}

std::vector<Tunable> PageSource::tunables(const Setup& setup) const {
    if (m_replaced && m_replaced->simulation())
        return m_replaced->tunables(setup);
    Binder binder;
    if (setup.scene.hasCaptures())
        gap::bindRules(binder);
    return binder.tunables();
}

void PageSource::start(Setup& setup) {
    for (const SiteSettings& place : setup.scene.places)
        m_capture = m_cache->captures.get({place.capture, place.captureStamp, place.placing},
                                          [&] { return readCapture(place.capture, place.placing); });
}

Server::Options PageSource::serverOptions(const Tuning& tuning) const {
    return {.port = m_settings.port,
            .location = m_settings.portLocation,
            .origins = m_settings.origins,
            .builderOptionsFor =
                [gauge = m_capture ? gaugeOf(tuning, m_capture) : WheelGauge()](const std::string& origin) {
                    return RunBuilder::Options{.origin = origin, .gauge = gauge};
                },
            .onNews = [] {}};
}

void PageSource::judgeWheels(const Tuning& tuning, Run& run) const {
    if (m_capture)
        reportWheels({verdictOn(run, tuning, fileNameOf(m_capture->file))}, tuning, run);
}

std::shared_ptr<const Run> PageSource::run(const Setup& setup, const RunOptions& options) const {
    return std::make_shared<const Run>(runLinked(*this, setup, options));
}

SourceKind pageKind() {
    const auto make = [](const SourceContext& context) -> std::shared_ptr<Source> {
        const std::shared_ptr<Source> unchanged = browserSourceFor(context);
        return unchanged ? unchanged : std::make_shared<PageSource>(context);
    };
    Texts keys{"port", "origins", "clock", "patience"};
    std::ranges::copy(browserKeys(), std::back_inserter(keys));
    return {.key = "page",
            .otherKeys = keys,
            .make = make,
            .isPlausible = [](const YamlNode& entry) { return looksLikePath(entry, "./:"); },
            .instead = "link the page with --listen"};
}

} // namespace shakedown::game
