#include "runner/sources/source_kind.h"

namespace shakedown {

bool looksLikePath(const YamlNode& entry, const char* marks) {
    return entry.kind == YamlNode::Kind::Scalar && std::holds_alternative<std::string>(*entry.value()) &&
           entry.text.find_first_of(marks) != std::string::npos;
}

} // namespace shakedown
