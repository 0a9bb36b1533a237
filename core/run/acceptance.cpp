#include "core/run/acceptance.h"

#include "core/base/text.h"

namespace shakedown {
namespace {

constexpr std::string_view placeWord = " at ";

/// The distance between two places, where 1 is the limit for a match. Infinite if they are different kinds of place.
double separationOf(const std::string& a, const std::string& b) {
    if (a == b)
        return 0;
    Texts first = split(a, ' ');
    Texts second = split(b, ' ');
    for (Texts* words : {&first, &second})
        std::erase(*words, "");
    const bool hasUnit = first.size() == 2 && (first.back() == "s" || first.back() == "m");
    if (first.size() != second.size() || (hasUnit ? first.back() != second.back() : first.size() != 3))
        return unbounded;
    double squares = 0;
    for (std::size_t i = 0; i < (hasUnit ? 1 : first.size()); ++i) {
        const double difference = parseNumber(first[i]).value_or(missing) - parseNumber(second[i]).value_or(missing);
        squares += difference * difference;
    }
    return std::isnan(squares) ? unbounded : std::sqrt(squares) / (first.back() == "s" ? 0.25 : 3);
}

} // namespace

std::string whereOf(const Finding& finding) {
    if (!finding.where.empty())
        return finding.where;
    if (finding.spot) {
        Texts coordinates;
        for (const double coordinate : finding.spot->inFile)
            coordinates.push_back(exactText(snapped(coordinate, 0.1)));
        return joined(coordinates, " ");
    }
    if (finding.stretch)
        return exactText(snapped(finding.stretch->from, 1)) + " m";
    return finding.time ? exactText(snapped(*finding.time, 0.01)) + " s" : "";
}

std::string findingName(const Finding& finding) {
    const std::string where = whereOf(finding);
    return where.empty() ? finding.kind : finding.kind + std::string(placeWord) + where;
}

bool acceptFindings(const std::string& name, std::vector<Finding>& findings) {
    const std::size_t kindEnd = name.find(placeWord);
    std::vector<std::size_t> accepted;
    double nearest = 1;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        if (findings[i].kind != name.substr(0, kindEnd))
            continue;
        if (kindEnd == std::string::npos) {
            accepted.push_back(i);
        } else if (const double apart = separationOf(name.substr(kindEnd + placeWord.size()), whereOf(findings[i]));
                   apart < nearest && findings[i].acceptedAs.empty()) {
            nearest = apart;
            accepted = {i};
        }
    }
    for (const std::size_t i : accepted)
        findings[i].acceptedAs = name;
    return !accepted.empty();
}

} // namespace shakedown
