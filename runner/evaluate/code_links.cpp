#include "runner/evaluate/code_links.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr std::size_t mostLinkedConstants = 4;

/// A pattern for the names of the constants that usually bear on that kind of fault. Empty if there are none.
QString usualNamesFor(const std::string& kind) {
    static const std::map<std::string, const char*> patterns{
        {"tunnelling", "speed|max.?vel|wall|thick|sub.?step|ccd|bullet|continuous"},
        {"creep", "sleep|iteration"},
        {"jitter", "sleep|iteration|stiffness|relaxation"},
        {"flicker", "snap|stick|skin|coyote|ground.?(dist|check|ray)"},
        {"snag", "chamfer|bevel|round|skin"},
        {"explosion", "stiffness|iteration|spacing|gap"},
        {"joint_stretch", "iteration|mass|weight|density|stiffness"},
        {"stuck", "jump|(pit|hole|well).?(depth|deep)"},
        {"fell_out", "(wall|fence).?h|kill|respawn"}};
    return patterns.contains(kind) ? patterns.at(kind) : "";
}

Texts constantsFor(const Tuning& tuning, const Numbers& figures, const std::string& kind) {
    const QRegularExpression usual(usualNamesFor(kind), QRegularExpression::CaseInsensitiveOption);
    std::multimap<std::tuple<int, bool, int>, std::string, std::greater<>> ranked;
    for (const Setting& setting : tuning.settings()) {
        const std::string& key = setting.about.key;
        const double* value = std::get_if<double>(&setting.value);
        const auto isFigureWithin = [&](double share) {
            return value && *value != 0 &&
                   std::ranges::any_of(figures, [&](double figure) { return std::abs(figure / *value - 1) < share; });
        };
        const bool isNamed = !usual.pattern().isEmpty() && QString::fromStdString(key).section('.', -1).contains(usual);
        const bool isFigure = isFigureWithin(0.002) && (isNamed || (*value != 1 && !setting.isInline));
        if (isFigure || isNamed)
            ranked.emplace(std::tuple((isNamed ? 1 : 0) + (isFigure ? 2 : 0), isFigureWithin(0.2), setting.relevance),
                           key);
    }
    Texts keys;
    for (auto entry = ranked.begin(); entry != ranked.end() && keys.size() < mostLinkedConstants; ++entry)
        keys.push_back(entry->second);
    return keys;
}

/// The first line of the game's source that matches the earliest of the patterns. `NAME` stands for `name`.
SourceLocation firstMatchOf(const Setup& setup, const std::string& name, const QStringList& patterns) {
    for (QString pattern : name.empty() || !setup.tuningTexts ? QStringList() : patterns) {
        const QRegularExpression expression(
            pattern.replace("NAME", QRegularExpression::escape(QString::fromStdString(name))));
        for (const auto& [file, text] : *setup.tuningTexts) {
            const QString source =
                isSourceCode(file) && text.find(name) != std::string::npos ? QString::fromStdString(text) : "";
            if (const QRegularExpressionMatch match = expression.match(source); match.hasMatch())
                return {file, static_cast<int>(QStringView(source).first(match.capturedStart()).count('\n')) + 1};
        }
    }
    return {};
}

/// The line that changes a channel's variable from its own value, or else that of its velocity, or else any that sets
/// it.
SourceLocation updateOf(const Setup& setup, const std::string& channel) {
    const Texts keys = split(channel, '.');
    const QStringList updates{R"(\bNAME\s*([-+*/]=|\+\+|--))", R"(\bNAME\s*=(?!=).*\bNAME\b)"};
    for (std::size_t first = 0; first < keys.size(); ++first) // The longest path that the code spells out.
        if (SourceLocation line = firstMatchOf(
                setup, joined({keys.begin() + static_cast<std::ptrdiff_t>(first), keys.end()}, "."), updates);
            line.line > 0)
            return line;
    return firstMatchOf(setup, keys.back(), {R"((?m)^\s+[\w.]*\bNAME\s*=(?!=))"});
}

SourceLocation declarationOf(const Setup& setup, const std::string& body) {
    Texts keys = split(body, '.');
    std::erase_if(keys, [](const std::string& key) { return key.empty() || isDigit(key.front()); });
    return keys.empty() ? SourceLocation()
                        : firstMatchOf(setup, keys.back(), {R"(\bNAME\s*[=:](?!=).*\()", R"(\bNAME\s*=(?!=))"});
}

} // namespace

void linkToCode(const Setup& setup, const Numbers& figures, Finding& finding) {
    for (const LocatedText& file : setup.scene.tuning) // The same path, as the user gave it.
        if (!finding.source.file.empty() && isSameFile(file.text, finding.source.file))
            finding.source.file = file.text;
    if (!finding.source.file.empty() || !finding.constants.empty())
        return;
    finding.constants = constantsFor(setup.tuning, figures, finding.kind);
    if (!finding.constants.empty() && finding.kind != "collider_mismatch")
        finding.source = setup.tuning.at(finding.constants.front()).location;
    if (finding.source.line == 0 && (finding.kind == "frame_rate" || finding.kind == "flicker") &&
        !finding.channels.empty() && finding.kind != "check")
        finding.source = updateOf(setup, finding.channels.back());
    if (finding.source.line == 0)
        finding.source = declarationOf(setup, finding.body);
}

} // namespace shakedown
