#include "core/base/spelling.h"

#include "core/base/text.h"

#include <algorithm>
#include <numeric>

namespace shakedown {
namespace {

constexpr std::size_t comparedLetters = 120;

std::size_t slipsBetween(const std::string& a, const std::string& b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(above.begin(), above.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(above);
        above.swap(row);
    }
    return above[b.size()];
}

} // namespace

Spelling nearestSpelling(std::string_view word, const std::vector<std::string>& known) {
    const std::string wanted = lowered(word.substr(0, comparedLetters));
    Spelling best{"", std::string::npos};
    for (const std::string& candidate : known) {
        const std::size_t slips = slipsBetween(wanted, lowered(candidate.substr(0, comparedLetters)));
        if (slips < best.slips)
            best = {candidate, slips};
    }
    return best;
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& known) {
    Spelling best = nearestSpelling(word, known);
    if (best.slips > 2) { // A key that lacks its group prefix is more likely than a very bad spelling.
        const std::string tail = "." + std::string(word);
        const auto whole = std::ranges::find_if(known, [&](const std::string& key) { return key.ends_with(tail); });
        if (whole != known.end())
            best = {*whole, 0};
    }
    if (best.word.empty() || best.slips > std::max<std::size_t>(2, word.size() / 2))
        return "";
    return "; did you mean " + inQuotes(best.word) + "?";
}

} // namespace shakedown
