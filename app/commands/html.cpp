#include "app/commands/html.h"

#include "core/base/text.h"
#include "panels/common/pictures.h"
#include "panels/common/widgets.h"
#include "runner/write/authorship.h"

namespace shakedown {
namespace {

constexpr auto pageStyle = R"(
body { margin: 0 auto; padding: 24px; max-width: 1500px; font: 15px/1.45 Inter, system-ui, sans-serif; background: #14171c; color: #e3e7ee }
h1 { font-size: 24px; margin: 0; overflow-wrap: anywhere } h2 { font-size: 18px; margin: 32px 0 10px }
p { margin: 6px 0 } .muted { color: #98a1b0 } .good { color: #4fc98a } .bad { color: #ff7066 }
.row { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(min(480px, 100%), 1fr)) }
.cards { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr)) }
figure { margin: 0; background: #1d2128; border-radius: 8px; overflow: hidden } img { display: block; width: 100% }
figcaption { padding: 10px 12px; overflow-wrap: anywhere } code { font-size: 12.5px; color: #9fcaf5; overflow-wrap: anywhere }
table { border-collapse: collapse; font-variant-numeric: tabular-nums } li { margin: 4px 0 }
td, th { padding: 4px 14px; text-align: right; border-bottom: 1px solid #2c323c } td:first-child { text-align: left }
)";

std::string escapedHtml(const std::string& text) {
    return qt(onOneLine(text)).toHtmlEscaped().toStdString();
}

} // namespace

std::string pageStart(const std::string& title) {
    return "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"" +
           std::string(authorMark) + "\">\n<meta name=\"viewport\" content=\"width=device-width\">\n" +
           element("title", title) + "<style>" + pageStyle + "</style>\n" + element("h1", title);
}

std::string element(const std::string& tag, const std::string& text, const std::string& style) {
    return "<" + tag + (style.empty() ? "" : " class=\"" + style + "\"") + ">" + escapedHtml(text) + "</" + tag + ">\n";
}

std::string figureOf(const QImage& image, const std::string& title, const std::string& captionHtml) {
    return "<figure><img alt=\"" + escapedHtml(title) + "\" src=\"data:image/png;base64," +
           QByteArray::fromStdString(pngOf(image)).toBase64().toStdString() + "\"><figcaption>" + element("b", title) +
           captionHtml + "</figcaption></figure>\n";
}

std::string tableOf(const std::vector<Texts>& rows) {
    std::string html = "<table>";
    for (const Texts& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row)
            html += element(&row == rows.data() ? "th" : "td", cell);
        html += "</tr>";
    }
    return html + "</table>\n";
}

} // namespace shakedown
