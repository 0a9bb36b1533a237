#include "runner/write/web_page.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/platform/installation.h"
#include "runner/setup/setup.h"
#include "runner/write/authorship.h"

#include <QString>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace shakedown {
namespace {

constexpr std::string_view fingerprintTag = R"(<meta name="shakedown-inputs" content=")";

/// Base64 of a zlib stream. Qt puts the length before the stream.
std::string embedded(const std::string& bytes) {
    constexpr int level = 4; // Twice as fast as the default, and 3% larger.
    return qCompress(QByteArray::fromStdString(bytes), level).mid(4).toBase64().toStdString();
}

} // namespace

void WebPage::describe(const nlohmann::json& about) {
    files["about"] = about.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void WebPage::addScenery(const Drawing& scenery, play::DrawingStream::Pictures pictures) {
    constexpr double mostPoints = 900'000;
    double points = 0;
    for (const Shape& shape : scenery.shapes)
        points += shape.finish == Shape::Finish::Points ? static_cast<double>(shape.mesh->vertices.size()) : 0;
    files["scenery"] =
        play::DrawingStream(std::move(pictures)).encode(scenery, mostPoints / std::max(points, mostPoints));
}

std::string WebPage::html() const {
    std::string html = "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n";
    html += R"(<meta name="generator" content=")" + std::string(authorMark) + "\">\n";
    html += std::string(fingerprintTag) + fingerprint + "\">\n";
    html += "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1, viewport-fit=cover\">\n";
    html += "<title>" + QString::fromStdString(title).toHtmlEscaped().toStdString() + "</title>\n";
    html += "<link rel=\"icon\" href=\"data:,\">\n";
    html += "<!-- Includes three.js (MIT), and may include Rapier (Apache-2.0), uPlot (MIT), GLM (MIT) and LLVM's "
            "libc++ (Apache-2.0). A `program` is one of Shakedown's simulations (GPL-3.0). -->\n";
    html += "<style>" + playFile(script + ".css") + "</style>\n<body>\n";
    for (const auto& [name, bytes] : files)
        html += R"(<script type="application/octet-stream" id=")" + name + "\">" + embedded(bytes) + "</script>\n";
    return html + "<script type=\"module\">" + playFile(script + ".js") + "</script>\n";
}

std::string pageTitleOf(const Setup& setup) {
    if (!setup.scene.title.empty())
        return setup.scene.title;
    const std::filesystem::path file = setup.opening.file;
    return fileNameOf(file.filename().string().starts_with("index.") ? realPathOf(file.parent_path() / ".")
                                                                     : file.string());
}

std::string fingerprintIn(std::string_view html) {
    const std::size_t tag = html.find(fingerprintTag);
    if (tag == std::string_view::npos)
        return "";
    html.remove_prefix(tag + fingerprintTag.size());
    return std::string(html.substr(0, html.find('"')));
}

std::string playFile(const std::string& name) {
    const std::string file = sharedFile("play/" + name);
    if (file.empty())
        throw InputError({"shakedown"}, "this copy was built without " + name + "; build it with `./dev build`");
    return readBytes(file, limits::exportBytes);
}

} // namespace shakedown
