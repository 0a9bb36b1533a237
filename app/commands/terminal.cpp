#include "app/commands/terminal.h"

#include "core/base/text.h"
#include "core/platform/system.h"

#include <algorithm>
#include <iostream>

namespace shakedown {
namespace {

std::string printable(const std::string& text) {
    Texts lines = split(text, '\n');
    std::ranges::transform(lines, lines.begin(), onOneLine);
    return joined(lines, "\n");
}

} // namespace

void say(const std::string& text) {
    showProgress(1, 1);
    std::cout << printable(text) << (text.ends_with('\n') ? "" : "\n") << std::flush;
}

void complain(const Diagnostic& diagnostic) {
    showProgress(1, 1);
    std::cerr << printable(diagnostic.text()) << '\n';
}

std::string alignedRows(const std::vector<Texts>& rows) {
    constexpr std::size_t widestColumn = 60; // One long cell must not push every row apart.
    std::vector<std::size_t> widths;
    for (const Texts& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            if (const std::size_t width = characterCount(row[column]); width <= widestColumn)
                widths[column] = std::max(widths[column], width);
    }
    std::string text;
    for (const Texts& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line.append("  ")
                .append(onOneLine(row[column]))
                .append(widths[column] - std::min(widths[column], characterCount(row[column])), ' ');
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

void showProgress(std::size_t done, std::size_t total) {
    showCaptionedProgress(done, total, std::to_string(done) + " of " + std::to_string(total));
}

void showCaptionedProgress(std::size_t done, std::size_t total, const std::string& caption) {
    constexpr std::size_t width = 30;
    if (!platform::errorsGoToTerminal())
        return;
    std::cerr << "\r\033[K";
    if (done >= total)
        return;
    const std::size_t filled = done * width / total;
    std::cerr << '[' << std::string(filled, '#') << std::string(width - filled, '.') << "] " << caption;
}

} // namespace shakedown
