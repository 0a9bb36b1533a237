#include "runner/sources/browser/page_outline.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/code/constants.h"
#include "core/platform/child.h"
#include "core/platform/installation.h"
#include "runner/protocol/message.h"

#include <filesystem>
#include <mutex>

namespace shakedown::game {
namespace {

std::string stampsOfAll(const Texts& files) {
    std::string stamps;
    for (const std::string& file : files)
        stamps += stampOf(file);
    return stamps;
}

/// `file` as messages should name it: relative, if it is under the working directory.
std::string shortNameOf(const std::string& file) {
    std::error_code ignored;
    const std::string near = std::filesystem::proximate(file, ignored);
    return near.empty() || near.starts_with("../") ? file : near;
}

PageOutline readOutline(const std::string& order, const SourceLocation& location) {
    constexpr double patience = 120; // Seconds. A development server compiles each file when it is first asked for.
    Child reader({nodeCommand("outline", location, "opening a page"), "", location});
    reader.send(order);
    const Message answer = Message::parse(reader.receive(patience).value_or(""), nullptr, false);
    if (answer.is_discarded())
        throw InputError(location, "the page could not be read, because its reader " + reader.exitDescription());
    if (answer.contains("error"))
        throw InputError(location, answer["error"].get<std::string>());
    PageOutline outline{
        .json = lineOf(answer), .usesClient = answer["usesClient"], .needsBundler = answer["needsBundler"]};
    std::ranges::transform(answer["sources"].get<Texts>(), std::back_inserter(outline.sources), shortNameOf);
    std::ranges::transform(answer["files"].get<Texts>(), std::back_inserter(outline.files), shortNameOf);
    outline.stamps = stampsOfAll(outline.files);
    if (const Message* obstacle = fieldOf(answer, "obstacle"))
        outline.obstacle = Diagnostic{SourceLocation{shortNameOf(obstacle->at("file")), obstacle->at("line")},
                                      obstacle->at("message")};
    else if (outline.sources.size() > limits::pageSources)
        outline.obstacle = Diagnostic{location, "a page has at most " + counted(limits::pageSources, "source file")};
    return outline;
}

} // namespace

bool isWebAddress(const std::string& text) {
    return text.starts_with("http://") || text.starts_with("https://");
}

std::string pageFileOf(const std::string& path, const SourceLocation& location) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (!fs::is_directory(path, ignored))
        return path;
    for (const char* name : {"index.html", "index.htm", "src/index.html", "public/index.html", "dist/index.html"})
        if (const fs::path file = fs::path(path) / name; fs::is_regular_file(file, ignored))
            return file.lexically_normal();
    Texts pages;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored))
        if (isHtml(entry.path()))
            pages.push_back(entry.path());
    std::ranges::sort(pages);
    if (pages.size() != 1)
        throw InputError(location, pages.empty()
                                       ? "this is a folder with no index.html; name a game's folder, or a file"
                                       : "this folder has several pages; name one, such as " + pages.front());
    return pages.front();
}

PageName pageNamedBy(const FieldReader& fields, const YamlNode& entry) {
    const std::string text = entry.kind == YamlNode::Kind::Null ? "" : fields.text(entry);
    if (text.empty() || isWebAddress(text) || text.starts_with("file://"))
        return {.address = text};
    const std::size_t query = std::min(text.find('?'), text.size());
    const SourceLocation location = fields.locationOf(entry);
    const std::string file = pageFileOf(resolvedFrom(location.file, text.substr(0, query)), location);
    if (!isHtml(file))
        fields.refuse(entry,
                      "a page is a game's folder, an .html file, or an address that starts with http:// or https://");
    return {file, text.substr(query)};
}

std::shared_ptr<const PageOutline> outlineOf(const PageName& page, const std::string& root,
                                             const SourceLocation& location) {
    struct Known {
        std::shared_ptr<const PageOutline> outline;
        std::optional<Diagnostic> failure;
        Stopwatch age;
    };
    constexpr double retryAfter = 3; // Seconds. The scene is loaded again at every move of a slider.
    static std::mutex mutex;
    static std::map<std::string, Known> all;

    const auto absolute = [](const std::string& path) { return path.empty() ? path : realPathOf(path); };
    const std::string sceneFolder = std::filesystem::absolute(location.file).parent_path();
    const std::string order = lineOf({{"file", absolute(page.file)},
                                      {"query", page.query},
                                      {"address", page.address},
                                      {"root", absolute(root)},
                                      {"near", Texts{sceneFolder, absolute(".")}}});
    const std::scoped_lock lock(mutex);
    Known& known = all[order];
    const bool isGood =
        known.outline && !known.outline->obstacle && known.outline->stamps == stampsOfAll(known.outline->files);
    if (!isGood && !(known.failure && page.file.empty() && known.age.seconds() < retryAfter)) {
        known = {};
        known.failure =
            attempt([&] { known.outline = std::make_shared<const PageOutline>(readOutline(order, location)); });
    }
    if (known.failure)
        throw InputError(location, known.failure->message);
    return known.outline;
}

} // namespace shakedown::game
