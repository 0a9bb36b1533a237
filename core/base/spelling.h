#pragma once

#include "core/base/diagnostic.h"
#include "core/base/text.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace shakedown {

struct Spelling {
    std::string word;
    std::size_t slips = 0; ///< Edit distance: letters added, dropped, changed or swapped, ignoring case.
};

/// The entry of `known` that is closest to `word`. The result's word is empty if `known` is empty.
Spelling nearestSpelling(std::string_view word, const std::vector<std::string>& known);

/// "; did you mean 'x'?" to end a message with, or nothing when no known word is alike.
std::string didYouMean(std::string_view word, const std::vector<std::string>& known);

/// Throws `InputError` for an unknown `name`. The message suggests the closest of `items`, or else lists them all.
template <class Items, class Name>
[[noreturn]] void refuseUnknownName(const SourceLocation& location, const std::string& what, const std::string& name,
                                    const Items& items, Name nameOf) {
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), nameOf);
    const std::string hint = didYouMean(name, names);
    const std::string list = names.empty() ? "; there are none" : "; there are: " + joined(names, ", ");
    throw InputError(location, "there is no " + what + " " + inQuotes(name) + (hint.empty() ? list : hint));
}

} // namespace shakedown
