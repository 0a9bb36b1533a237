#include "runner/write/authorship.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/png_mark.h"
#include "core/base/text.h"
#include "core/capture/height_field.h"
#include "core/export/export_tree.h"
#include "core/platform/staged_file.h"
#include "core/recording/recording_reader.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QStandardPaths>
#include <nlohmann/json.hpp>

#include <cstring>
#include <set>

namespace shakedown {
namespace {

/// The start of a text file, without a byte-order mark, and without the carriage returns that git may have added.
std::string textStartOf(const std::string& file, std::size_t most) {
    std::string text = startOfFile(file, most);
    std::erase(text, '\r');
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

bool startsAsOurText(const std::string& start) {
    const QStringList openings{
        QRegularExpression::escape(QString::fromStdString(std::string(trimmed(exportHeading)))),
        R"re(\{(\s*|"file":.*,)"format":\s*"shakedown-(net|part)")re",
        R"(\{"file":".*","passed":\w+,"complete":\w+,"runs":\[)",
        QString(R"(<\?xml [^>]*>\s*<!-- %1 -->)").arg(authorMark),
        QString(R"(<!DOCTYPE html>\n.*\n<meta name="generator" content="%1">)").arg(authorMark),
        // Version 0.1 marked neither of its reports, but no other tool lays them out in just this way.
        QString(
            R"re(<\?xml version="1.0" encoding="UTF-8"\?>\n<testsuites>\n {4}<testsuite name=(?<file>"[^"]*") tests="\d+" )re"
            R"(failures="\d+" errors="[01]"(/>|>\n {8}<testcase classname=\k<file> name="[^"]*"/?>))"),
        QString(
            R"(<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8">\n<meta [^>]*>\n<title>Audit of .*</title>\n<style>\n)"
            R"(body \{ margin: 0 auto; padding: 24px; max-width: 1500px;)")};
    return QRegularExpression("\\A(" + openings.join('|') + ")").match(QString::fromStdString(start)).hasMatch();
}

bool isOurGlb(const std::string& file, std::string_view start) {
    constexpr std::size_t jsonAt = 20;
    std::uint32_t jsonBytes = 0;
    if (!start.starts_with("glTF") || start.size() < jsonAt)
        return false;
    std::memcpy(&jsonBytes, start.data() + 12, sizeof jsonBytes);
    const std::string head = startOfFile(file, jsonAt + std::min<std::size_t>(jsonBytes, limits::roadBytes));
    const auto json = nlohmann::json::parse(head.substr(jsonAt), nullptr, false);
    const nlohmann::json::json_pointer generator("/asset/generator");
    return json.contains(nlohmann::json::json_pointer("/asset/extras/shakedown")) ||
           (json.contains(generator) && json[generator] == "Shakedown");
}

/// Qt writes the creator in UTF-16, so zero bytes are removed before the search.
bool isOurPdf(std::string start) {
    std::erase(start, '\0');
    return start.starts_with("%PDF") && start.find(authorMark) != std::string::npos;
}

std::string contentDigestOf(const std::string& file) {
    return QByteArray::fromStdString(digestOfFile(file)).toHex().toStdString();
}

std::filesystem::path ledgerFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() + "/shakedown/written";
}

/// The ledger has a file for each path, which holds the hash of what was written there.
std::string ledgerEntryOf(const std::string& file) {
    const QByteArray path = QByteArray::fromStdString(realPathOf(file));
    return ledgerFolder() / QCryptographicHash::hash(path, QCryptographicHash::Sha256).toHex().toStdString();
}

std::string firstLineOf(const std::string& file) {
    const std::string start = textStartOf(file, limits::logLineBytes / 4);
    return start.substr(0, start.find('\n'));
}

/// A CSV's header without its units, which version 0.1 did not write.
QString columnNamesOf(const std::string& file) {
    return QString::fromStdString(firstLineOf(file)).remove(QRegularExpression(R"( \([^()]*\))"));
}

void collectKeys(const nlohmann::json& node, const std::string& path, std::size_t depth, std::set<std::string>& keys) {
    // A list of numbers is one value, and its length may change.
    const bool isGroup = !node.empty() && (node.is_object() || (node.is_array() && node.front().is_structured()));
    if (!isGroup || depth > limits::yamlDepth) {
        keys.insert(path);
        return;
    }
    for (const auto& [key, child] : node.items())
        collectKeys(child, joined({path, key}, "/"), depth + 1, keys);
}

/// The paths to the values of a JSON text; none if it is not JSON.
std::set<std::string> jsonKeysIn(const std::string& text) {
    std::set<std::string> keys;
    if (const auto json = nlohmann::json::parse(text, nullptr, false); json.is_structured())
        collectKeys(json, "", 0, keys);
    return keys;
}

/// Whether `file` has the same layout as `replacement`, for the formats in which that can be detected.
bool hasSameShape(const std::string& file, const std::string& replacement) {
    const std::string extension = extensionOf(file);
    if (extension == ".csv")
        return columnNamesOf(file) == columnNamesOf(replacement);
    if (extension == ".jsonl") {
        const std::set<std::string> keys = jsonKeysIn(firstLineOf(file));
        return !keys.empty() && keys == jsonKeysIn(firstLineOf(replacement));
    }
    if (extension == ".json")
        return sharesMostKeys(file, startOfFile(replacement, limits::exportBytes));
    // Version 0.1 did not mark its PNGs, so add the mark before comparing.
    return extension == ".png" &&
           withPngMark(startOfFile(file, limits::exportBytes)) == startOfFile(replacement, limits::exportBytes);
}

} // namespace

bool bearsOurMark(const std::string& file) {
    constexpr std::size_t startBytes = 16'384;
    const std::string start = startOfFile(file, startBytes);
    return hasPngMark(start) || isOurGlb(file, start) || isOurPdf(start) || hasRecordingHeader(file) ||
           startsAsOurText(textStartOf(file, startBytes)) || belongsToBakedHeightField(file);
}

bool isAlwaysMarked(const std::string& file) {
    const Texts marked{".ts", ".mts", ".js", ".mjs", ".h", ".hpp", ".xml", ".html", ".glb", ".pdf", ".shake", ".part"};
    return std::ranges::count(marked, extensionOf(file)) > 0;
}

bool sharesMostKeys(const std::string& file, const std::string& other) {
    const std::set<std::string> ours = jsonKeysIn(other);
    const std::set<std::string> theirs = jsonKeysIn(textStartOf(file, limits::exportBytes));
    // Never match a height field's header: they all have the same keys, and users write their own.
    if (theirs.contains("/columns") && theirs.contains("/rows") && theirs.contains("/origin") &&
        theirs.contains("/cell"))
        return false;
    const std::size_t shared =
        std::ranges::count_if(ours, [&](const std::string& key) { return theirs.contains(key); });
    return 2 * shared > std::max(ours.size(), theirs.size());
}

bool isEarlierOutput(const std::string& file, const std::string& replacement) {
    if (hasSameShape(file, replacement))
        return true;
    const std::string digest = contentDigestOf(file);
    return digest == startOfFile(ledgerEntryOf(file), digest.size()) || digest == contentDigestOf(replacement);
}

void rememberOutput(const std::string& file) {
    if (bearsOurMark(file))
        return;
    removeOlderThan(ledgerFolder(), std::chrono::days(365));
    std::ignore = attempt([&] { replaceFile(ledgerEntryOf(file), contentDigestOf(file)); });
}

} // namespace shakedown
