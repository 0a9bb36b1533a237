#include "core/mesh/roles.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/mesh/raw_mesh.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

[[noreturn]] void refuseIdlePattern(const RolePattern& pattern, const std::vector<MeshPart>& parts) {
    Texts materials;
    Texts all;
    for (const MeshPart& part : parts) {
        materials.push_back(part.material);
        std::ranges::move(part.names(), std::back_inserter(all));
    }
    for (Texts* names : {&materials, &all}) {
        std::erase(*names, "");
        std::ranges::sort(*names);
        names->erase(std::ranges::unique(*names).begin(), names->end());
    }
    std::string hint = didYouMean(pattern.text, all);
    if (hint.empty())
        hint = all.empty() ? "; this mesh has no names"
                           : "; `shakedown inspect` lists them, such as " + someOf(materials.empty() ? all : materials);
    throw InputError(pattern.location, "the pattern " + inQuotes(pattern.text) + " for " +
                                           roleNames().at(static_cast<std::size_t>(pattern.role)) +
                                           " matches no material or node" + hint);
}

} // namespace

const Texts& roleNames() {
    static const Texts names{"plain", "outside", "road", "barrier", "fence", "garage", "ignored"};
    return names;
}

std::string exactPattern(const std::string& name) {
    std::string pattern = "^";
    for (const char c : name)
        pattern += std::string(std::string_view("\\^$.|?*+()[]{}").find(c) == std::string_view::npos ? 0 : 1, '\\') + c;
    return pattern + "$";
}

bool isExactPattern(const std::string& pattern) {
    std::string name;
    for (std::size_t i = 1; i + 1 < pattern.size(); ++i)
        name += pattern[pattern[i] == '\\' ? ++i : i];
    return pattern == exactPattern(name);
}

std::vector<Role> rolesOf(const std::vector<MeshPart>& parts, const std::vector<RolePattern>& patterns) {
    std::vector<std::pair<bool, Role>> claims(parts.size()); // The bool is true for a match by exact name.
    for (const RolePattern& pattern : patterns) {
        const QRegularExpression expression(QString::fromStdString(pattern.text));
        if (!expression.isValid() || pattern.text.empty())
            throw InputError(pattern.location,
                             inQuotes(pattern.text) + " is not a regular expression: " +
                                 (pattern.text.empty() ? "it is empty" : expression.errorString().toStdString()));
        bool matched = false;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            for (const std::string& name : parts[i].names()) {
                if (!expression.match(QString::fromStdString(name)).hasMatch())
                    continue;
                matched = true;
                claims[i] = std::max(claims[i], {isExactPattern(pattern.text), pattern.role});
            }
        }
        if (!matched)
            refuseIdlePattern(pattern, parts);
    }
    std::vector<Role> roles;
    for (std::size_t i = 0; i < parts.size(); ++i)
        roles.push_back(std::ranges::count(parts[i].nodes, sealNode) > 0 ? Role::Plain : claims[i].second);
    return roles;
}

} // namespace shakedown
