#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shakedown {

struct Spelling {
    std::string word;
    std::size_t slips = 0; ///< Letters added, dropped, changed or swapped; case is free.
};

/// The closest of `known`. Its word is empty when `known` is.
Spelling nearestSpelling(std::string_view word, const std::vector<std::string>& known);

/// "; did you mean 'x'?" to end a message with, or nothing when no known word is alike.
std::string didYouMean(std::string_view word, const std::vector<std::string>& known);

} // namespace shakedown
