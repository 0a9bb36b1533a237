#include "core/yaml/explain.h"

#include "core/base/text.h"

#include <yaml-cpp/exceptions.h>

#include <algorithm>

namespace shakedown {

Diagnostic explained(const YAML::Exception& error, const std::string& text, const std::string& file, int bracketLine) {
    const std::vector<std::string> lines = split(text, '\n');
    const int count = static_cast<int>(lines.size()) - (text.ends_with('\n') ? 1 : 0);
    const int line = std::clamp(error.mark.line + 1, 1, std::max(count, 1));
    for (int number = 1; number <= count; ++number) {
        const std::string& content = lines[number - 1];
        const std::size_t indent = content.find_first_not_of(" \t\r");
        if (content.starts_with("<<<<<<<"))
            return {{file, number}, "a merge conflict is marked here; resolve it"};
        if (number <= line && number + 1 >= line &&
            (content.find(":\u00A0") != std::string::npos || content.starts_with("\u00A0")))
            return {{file, number},
                    "this line has a no-break space, as pasted text often does; type an ordinary space"};
        if (number <= line && indent != std::string::npos && content[indent] != '#' && content.find('\t') < indent)
            return {{file, number}, "this line is indented with a tab; YAML needs spaces"};
    }
    if (error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW || error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW)
        return {{file, bracketLine > 0 ? bracketLine : line},
                "a bracket opened here is not closed, or a comma is missing inside it"};
    if (error.msg == YAML::ErrorMsg::MAP_VALUE)
        return {{file, line},
                "unexpected colon; check the indentation and the line above, and quote text that holds ': '"};
    if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::END_OF_SEQ)
        return {{file, line}, "this line does not fit with those above; check its indentation and its quotes"};
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
        return {{file, line}, "a quote is never closed; add the closing quote"};
    if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN)
        return {{file, line}, "YAML does not allow a value to start with this character; put the value in quotes"};
    return {{file, line}, "broken YAML: " + error.msg};
}

} // namespace shakedown
