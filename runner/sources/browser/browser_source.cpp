#include "runner/sources/browser/browser_source.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/run/recorder.h"
#include "runner/protocol/browser.h"
#include "runner/protocol/message.h"
#include "runner/sources/browser/page_inputs.h"
#include "runner/sources/browser/page_replays.h"
#include "runner/sources/browser/page_simulation.h"
#include "runner/sources/simulated_source.h"

#include <QRegularExpression>
#include <QStandardPaths>

#include <set>

namespace shakedown::game {
namespace {

constexpr double ownDriveSeconds = 12;
constexpr Range displayRates{1, 1000}; // Hz
/// The relevance of a declared field that the game changes as it runs, and that is therefore no constant.
constexpr int stateRelevance = -100;

/// How the page is served and shown. A change here needs a new browser.
Message siteIn(const SourceContext& context, const SourceLocation& location) {
    const FieldReader& fields = context.fields;
    Message site{
        {"size", {1280, 720}}, {"pixelRatio", 1}, {"patience", limits::gamePatience}, {"files", Message::object()}};
    if (const YamlNode* size = context.entry("size")) {
        const Numbers sides = fields.numbers(*size);
        if (sides.size() != 2 || !std::ranges::all_of(sides, [](double side) { return side >= 16 && side <= 8192; }))
            fields.refuse(*size, "`size` is the page's width and height, from 16 to 8192 pixels, as in [1280, 720]");
        site["size"] = {std::lround(sides[0]), std::lround(sides[1])};
    }
    if (const YamlNode* ratio = context.entry("pixel_ratio"))
        site["pixelRatio"] = fields.number(*ratio, {0.1, 4});
    if (const YamlNode* patience = context.entry("patience"))
        site["patience"] = fields.number(*patience, {limits::leastGamePatience, limits::mostGamePatience});
    if (const YamlNode* files = context.entry("files")) {
        for (const YamlNode& entry : fields.entries(*files)) {
            const std::string path = resolvedFrom(location.file, fields.text(entry));
            if (std::error_code ignored; !std::filesystem::exists(path, ignored))
                fields.refuse(entry, "there is no file or folder " + path);
            if (!isWebAddress(entry.key))
                fields.refuse(entry, "`files` maps an address to a file, as in `https://cdn.example/a.js: lib/a.js`");
            site["files"][entry.key] = realPathOf(path);
        }
    }
    return site;
}

/// The words in a scene's formulas and lists that may be channels. These are sent even if they do not move, so that a
/// check on a player who is stuck fails, and is not an error.
std::set<std::string> namesUsedBy(const Scene& scene) {
    Texts texts = scene.moving.names;
    std::ranges::copy(scene.path.names, std::back_inserter(texts));
    std::ranges::transform(scene.definitions, std::back_inserter(texts), &Definition::formula);
    for (const Texts& plot : scene.plots)
        std::ranges::transform(plot, std::back_inserter(texts), plottedChannel);
    for (const ProbeStep& step : scene.probe)
        texts.insert(texts.end(), {step.when, step.until});
    static const QRegularExpression name(R"((?<![\w.])[A-Za-z_$][\w.$]*+(?!\())");
    std::set<std::string> names;
    for (const QRegularExpressionMatch& match : name.globalMatch(QString::fromStdString(joined(texts, "\n"))))
        names.insert(match.captured().toStdString());
    return names;
}

/// What each run is told.
Message runOptionsIn(const SourceContext& context, const SourceLocation& location) {
    const FieldReader& fields = context.fields;
    Message options{{"scene", location.file}, {"watch", Message::array()}, {"storage", Message::object()}};
    options["wanted"] = namesUsedBy(context.setup.scene);
    if (const YamlNode* watch = context.entry("watch"))
        for (const YamlNode& entry : fields.entries(*watch))
            options["watch"].push_back({{"name", entry.key}, {"code", fields.formula(entry)}, {"line", entry.line}});
    if (const YamlNode* storage = context.entry("storage")) {
        for (const YamlNode& entry : fields.entries(*storage)) {
            if (entry.isCollection())
                fields.refuse(entry, "a stored value is text; put JSON in quotes, as in `save: '{\"level\": 3}'`");
            options["storage"][entry.key] = entry.text;
        }
    }
    if (const YamlNode* player = context.entry("player"))
        options["player"] = {{"name", fields.text(*player)}, {"line", player->line}};
    return options;
}

/// Where to report a problem with the page. A page that was opened with no scene has no line to point at.
SourceLocation reportedLocation(const Opening& opening, const SourceLocation& inScene) {
    return opening.kind == FileKind::Page ? SourceLocation{opening.file} : inScene;
}

struct BrowserCache {
    std::string signature;
    std::shared_ptr<PageBrowsers> browsers;
};

class BrowserSource final : public SimulatedSource {
public:
    BrowserSource(const SourceContext& context, PageName page, std::shared_ptr<const PageOutline> outline)
        : SimulatedSource("page"), m_page(std::move(page)), m_outline(std::move(outline)),
          m_location(context.fields.locationOf(*context.entry("page"))), m_site(siteIn(context, m_location)),
          m_options(runOptionsIn(context, m_location)), m_cache(context.cache<BrowserCache>()) {
        m_traits.isUserCode = true;
        m_traits.hasOwnWindow = true;
        m_namedFiles.push_back({{"page"}, m_page.file, m_page.query});
        if (const YamlNode* root = context.entry("root"))
            m_namedFiles.push_back({{"root"}, resolvedFrom(m_location.file, root->text)});
        for (const YamlNode& entry :
             context.entry("files") ? context.entry("files")->children : std::vector<YamlNode>())
            m_namedFiles.push_back({{"files", entry.key}, resolvedFrom(m_location.file, entry.text)});
        const Scene& scene = context.setup.scene;
        m_rate = scene.rateLocation.file.empty() ? 60 : scene.rate;
        if (const YamlNode* rate = context.entry(displayRateKey))
            m_rate = static_cast<int>(context.fields.integer(*rate, displayRates));
    }

    [[nodiscard]] std::vector<NamedFile> namedFiles() const override { return m_namedFiles; }
    [[nodiscard]] std::optional<SceneCode> code() const override {
        return SceneCode{m_location, m_page.file.empty() ? m_page.address : realPathOf(m_page.file)};
    }
    [[nodiscard]] Texts programFiles() const override { return m_outline->files; }
    [[nodiscard]] std::string programStamp() const override {
        return m_outline->stamps + lineOf(m_options["wanted"]) + (m_options.contains("ownDrive") ? " own drive" : "");
    }

    void prepare(Setup& setup) override {
        Scene& scene = setup.scene;
        const SourceLocation location = reportedLocation(setup.opening, m_location);
        for (const std::string& file : m_outline->sources)
            if (std::ranges::none_of(scene.tuning,
                                     [&](const LocatedText& named) { return isSameFile(named.text, file); }))
                scene.tuning.push_back({file, location});
        scene.rate = m_rate;
        scene.rateLocation = m_location;
        const bool hasDrive = !scene.drive.tracks.empty() || scene.driveFile || !setup.overrides.driveFile.empty();
        const bool wantsDrive = setup.overrides.wantsSomeDrive || setup.opening.kind == FileKind::Page;
        if (wantsDrive && !hasDrive && !scene.hasProbe)
            m_options["ownDrive"] = true;
        if (scene.secondsLocation.file.empty()) // The loader then makes a run as long as its drive.
            scene.seconds =
                hasDrive && (scene.drive.end || !setup.overrides.driveFile.empty()) ? 1.0 / m_rate : ownDriveSeconds;
    }

    [[nodiscard]] std::vector<Tunable> tunables(const Setup& /*setup*/) const override {
        return {{.key = displayRateKey,
                 .type = Tunable::Type::Integer,
                 .defaultValue = static_cast<double>(m_rate),
                 .limits = displayRates,
                 .slider = {10, 240},
                 .step = 1,
                 .unit = "Hz",
                 .meaning = "Refresh rate of the player's display"}};
    }

    void start(Setup& setup) override {
        Tuning constants;
        for (const Setting& setting : setup.tuning.settings())
            if (setting.relevance > stateRelevance)
                constants.add(setting);
        for (const ComputedConstant& computed : setup.tuning.computed())
            constants.addComputed(computed);
        setup.tuning = constants;
        setup.fileTuning = std::make_shared<const Tuning>(std::move(constants));
        if (setup.overrides.skipsCode)
            return;
        if (setup.overrides.mayRun && !setup.overrides.mayRun(*code()))
            throw InputError(m_location, "this scene runs " + inQuotes(code()->text) +
                                             ", which you have not allowed; open the scene again to be asked");
        if (m_outline->obstacle)
            throw InputError(*m_outline->obstacle);
        m_site["outline"] = Message::parse(m_outline->json);
        m_site["tuning"] = Message::array();
        for (const LocatedText& file : setup.scene.tuning)
            if (isSourceCode(file.text))
                m_site["tuning"].push_back(realPathOf(file.text));
        std::string signature = lineOf(m_site) + m_outline->stamps;
        for (const LocatedText& file : setup.scene.tuning)
            signature += isSourceCode(file.text) ? stampOf(file.text) : "";
        if (signature != m_cache->signature) {
            const SourceLocation location = reportedLocation(setup.opening, m_location);
            m_site["browser"] = browserCommand(location);
            m_site["headlessShell"] = headlessShell();
            m_site["cache"] = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString() +
                              "/shakedown/network";
            *m_cache = {signature, std::make_shared<PageBrowsers>(m_site, location)};
        }
        m_browsers = m_cache->browsers;
        m_plan = planFor(setup);
        setSimulation(std::make_shared<PageSimulation>(m_browsers, m_plan));
    }

    [[nodiscard]] std::shared_ptr<const Run> run(const Setup& setup, const RunOptions& options) const override {
        Setup atRate = setup;
        atRate.scene.rate = static_cast<int>(std::get<double>(setup.tuning.at(displayRateKey).value));
        return SimulatedSource::run(atRate, options);
    }

    [[nodiscard]] Drive ownDrive(const Setup& setup, const Job& job) const override {
        PageSimulation::Plan plan = m_plan;
        plan.options["ownDrive"] = true;
        plan.options.erase("player");
        RunRequest request = setup.request();
        request.steps = static_cast<std::size_t>(ownDriveSeconds * request.rate);
        Recorder recorder(false);
        PageSimulation(m_browsers, plan).run(request, recorder, job.stop);
        return recorder.snapshot(true).drive.value_or(Drive());
    }

    [[nodiscard]] std::shared_ptr<const Source> surveyedWith(const Drive& drive, double seconds) const override {
        const auto copy = std::make_shared<BrowserSource>(*this);
        const auto steps = static_cast<std::size_t>(std::llround(seconds * m_rate));
        RecordedInputs feed(m_plan.inputs, drive, m_rate);
        copy->m_plan.options["survey"] = {
            {"rate", m_rate}, {"steps", steps}, {"changes", inputChanges(m_plan.inputs, &feed, steps)}};
        copy->setSimulation(std::make_shared<PageSimulation>(m_browsers, copy->m_plan));
        return copy;
    }

    [[nodiscard]] std::vector<Finding> replayFindings(const Run& run, const Job& job, bool isAside) const override {
        return replayAtOtherRates(*m_browsers, isAside ? m_browsers->aside : m_browsers->unseen, run, job);
    }

    void photograph(const Run& run, const std::vector<std::size_t>& rows, const Job& job,
                    const std::function<void(std::size_t, std::string)>& take) const override {
        photographPage(m_browsers->aside, run, rows, job, take);
    }

private:
    /// Also notes the keys that cannot reach the page.
    PageSimulation::Plan planFor(Setup& setup) const {
        PageSimulation::Plan plan{.inputs = pageInputs(setup.scene), .options = m_options};
        std::map<std::string, std::string> realPaths;
        for (const Setting& setting : setup.tuning.settings()) {
            const std::string& file = setting.location.file;
            if (isSourceCode(file)) {
                std::string& real = realPaths[file];
                real = real.empty() ? realPathOf(file) : real;
                plan.literals.push_back({setting.about.key, real, dotted(setting.path)});
            } else if (setting.about.key != displayRateKey) {
                (m_outline->usesClient ? plan.clientKeys : setup.unusedTunables).push_back(setting.about.key);
            }
        }
        for (const ProbeStep& step : setup.scene.probe)
            std::ranges::copy_if(step.actions, std::back_inserter(plan.clicks),
                                 [](const std::string& action) { return action.starts_with(clickPrefix); });
        return plan;
    }

    PageName m_page;
    std::shared_ptr<const PageOutline> m_outline;
    SourceLocation m_location;
    std::vector<NamedFile> m_namedFiles;
    Message m_site;
    Message m_options;
    int m_rate = 0;
    std::shared_ptr<BrowserCache> m_cache;
    std::shared_ptr<PageBrowsers> m_browsers;
    PageSimulation::Plan m_plan;
};

} // namespace

const Texts& browserKeys() {
    static const Texts keys{displayRateKey, "watch", "player", "size", "pixel_ratio", "storage", "files", "root"};
    return keys;
}

std::shared_ptr<Source> browserSourceFor(const SourceContext& context) {
    const FieldReader& fields = context.fields;
    const YamlNode* entry = context.entry("page");
    const PageName page = entry ? pageNamedBy(fields, *entry) : PageName();
    if (context.replaced || (page.file.empty() && !isWebAddress(page.address)))
        return nullptr;
    const YamlNode* clock = context.entry("clock");
    const auto ownKey = std::ranges::find_if(browserKeys(), [&](const std::string& key) { return context.entry(key); });
    if (clock && clock->text != "virtual" && ownKey != browserKeys().end())
        fields.refuse(*context.entry(*ownKey), "`" + *ownKey + "` needs the virtual clock; remove `clock`");
    const bool isAsked = clock ? clock->text == "virtual" : ownKey != browserKeys().end();
    if (!isAsked && (clock || context.entry("port") || context.entry("origins")))
        return nullptr;

    const Opening& opening = context.setup.opening;
    const SourceLocation location = reportedLocation(opening, fields.locationOf(*entry));
    const YamlNode* root = context.entry("root");
    std::shared_ptr<const PageOutline> outline;
    const auto problem = attempt([&] {
        outline =
            outlineOf(page, root ? resolvedFrom(opening.sceneFile, fields.text(*root)) : "", fields.locationOf(*entry));
    });
    if (problem && (isAsked || opening.kind == FileKind::Page))
        throw InputError(location, problem->message);
    // A page that cannot be read yet may be one that links, once its server has started. A file that needs a bundler
    // cannot link, because a linked file is opened straight from the disk.
    if (!isAsked && (problem || (outline->usesClient && (page.file.empty() || !outline->needsBundler))))
        return nullptr;
    return std::make_shared<BrowserSource>(context, page, outline);
}

} // namespace shakedown::game
