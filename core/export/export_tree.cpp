#include "core/export/export_tree.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace shakedown {

ExportNode exportTreeOf(const Tuning& tuning) {
    ExportNode root;
    std::unordered_map<std::string, std::size_t> groupIndices; // Keyed by the group's path.
    for (const Setting& setting : tuning.settings()) {
        ExportNode* node = &root;
        std::string path;
        for (std::size_t depth = 0; depth < setting.nesting.size(); ++depth) {
            const std::string& name = setting.nesting[depth];
            path += name + '\0';
            node->isList = depth < setting.inList.size() && setting.inList[depth];
            const auto [entry, isNew] = groupIndices.emplace(path, node->children.size());
            if (isNew)
                node->children.push_back({name});
            node = &node->children[entry->second];
        }
        if (setting.about.type != Tunable::Type::EmptyGroup)
            node->setting = &setting;
    }
    return root;
}

std::string commentOf(const Setting& setting) {
    const Tunable& about = setting.about;
    return std::string(trimmed(onOneLine(about.meaning + (about.unit.empty() ? "" : " [" + about.unit + "]"))));
}

std::optional<std::string> hugeIntegerOf(const Setting& setting) {
    const auto* number = std::get_if<double>(&setting.value);
    const std::string_view digits = std::string_view(setting.written).substr(setting.written.starts_with('-') ? 1 : 0);
    if (!number || std::abs(*number) < 0x1p53 || digits.empty() || digits.front() == '0' ||
        !std::ranges::all_of(digits, isDigit))
        return std::nullopt;
    return setting.written;
}

} // namespace shakedown
