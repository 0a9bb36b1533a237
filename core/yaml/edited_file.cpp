#include "core/yaml/edited_file.h"

#include "core/base/diagnostic.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/code/constants.h"
#include "core/platform/installation.h"
#include "core/platform/staged_file.h"

#include <algorithm>

namespace shakedown {
namespace {

std::optional<Value> valueIn(const YamlNode& root, const KeyPath& path) {
    const YamlNode* node = root.find(path);
    return node ? node->value() : std::nullopt;
}

bool alreadyHolds(const YamlNode& root, const Edit& edit) {
    const YamlNode* node = root.find(edit.path);
    return edit.value ? node && sameValue(node->value(), edit.value) : !node || node->origin == YamlNode::Origin::Merge;
}

bool isInside(const KeyPath& inner, const KeyPath& outer) {
    return inner.size() > outer.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

} // namespace

EditedFile EditedFile::read(const std::string& file) {
    DecodedText decoded = decodeText(readBytes(file, limits::yamlBytes), file);
    EditedFile result = made(file, std::move(decoded.text));
    result.m_encoding = decoded.encoding;
    result.m_onDisk = true;
    return result;
}

EditedFile EditedFile::made(std::string file, std::string text) {
    EditedFile result;
    result.m_file = std::move(file);
    result.m_saved = result.m_edited = parseConstants(std::move(text), result.m_file);
    result.m_onDisk = false;
    return result;
}

std::optional<Value> EditedFile::valueAt(const KeyPath& path) const {
    return valueIn(m_edited->root, path);
}

std::optional<Value> EditedFile::savedValueAt(const KeyPath& path) const {
    return valueIn(m_saved->root, path);
}

std::vector<Edit> EditedFile::inverseOf(const std::vector<Edit>& edits) const {
    const YamlNode& root = m_edited->root;
    std::vector<Edit> inverse;
    for (const Edit& edit : edits) {
        KeyPath path = edit.path;
        // The maps that the edit has to make go again with it, and a value that made way for one comes back.
        while (path.size() > 1) {
            const YamlNode* parent = root.find(KeyPath(path.begin(), path.end() - 1));
            if (parent && parent->kind != YamlNode::Kind::Scalar)
                break;
            path.pop_back();
        }
        const YamlNode* node = root.find(path);
        if (!node || node->value()) {
            const bool inherited = node && node->origin == YamlNode::Origin::Merge;
            inverse.push_back({path, node && !inherited ? node->value() : std::nullopt});
            continue;
        }
        for (const YamlLeaf& leaf : leavesOf(*node)) {
            inverse.push_back({path, leaf.node->value()});
            std::ranges::copy(leaf.path, std::back_inserter(inverse.back().path));
        }
    }
    return inverse;
}

void EditedFile::apply(const std::vector<Edit>& edits) {

    for (const Edit& edit : edits) {
        // Removing a map withdraws the edits inside it, and an edit inside a map withdraws its removal.
        std::erase_if(m_edits, [&](const Edit& other) {
            return isInside(other.path, edit.path) || isInside(edit.path, other.path);
        });
        const auto earlier = std::ranges::find(m_edits, edit.path, &Edit::path);
        if (earlier == m_edits.end())
            m_edits.push_back(edit);
        else
            *earlier = edit;
        std::erase_if(m_clashes, [&](const Clash& clash) { return clash.path == edit.path; });
    }
    std::erase_if(m_edits, [&](const Edit& edit) { return alreadyHolds(m_saved->root, edit); });
    m_edited = patchConstants(m_saved, m_file, m_edits);
}

bool EditedFile::reload() {
    DecodedText latest = decodeText(readBytes(m_file, limits::yamlBytes), m_file);
    m_encoding = latest.encoding;
    if (latest.text == m_saved->text)
        return false;
    const auto onDisk = parseConstants(std::move(latest.text), m_file);
    const YamlNode& before = m_saved->root;
    const YamlNode& after = onDisk->root;
    if ((after.kind == YamlNode::Kind::Null && before.kind != YamlNode::Kind::Null) ||
        (onDisk->text.empty() && !before.children.empty()))
        throw InputError({m_file, 1}, "the file is empty; it may be half written");
    std::vector<Clash> clashes;
    for (const Edit& edit : m_edits) {
        const std::optional<Value> theirs = valueIn(after, edit.path);
        const bool unsettled = std::ranges::count(m_clashes, edit.path, &Clash::path) > 0;
        if (!alreadyHolds(after, edit) && (unsettled || !sameValue(theirs, valueIn(before, edit.path))))
            clashes.push_back({edit.path, edit.value, theirs});
    }
    m_saved = onDisk;
    m_clashes = std::move(clashes);
    apply({});
    return true;
}

std::string EditedFile::bytes() const {
    return encodeText(m_edited->text, m_encoding, m_file);
}

void EditedFile::markSaved() {
    m_saved = m_edited;
    m_edits.clear();
    m_onDisk = true;
}

void saveTogether(EditedFiles& files) {
    for (const auto& [name, file] : files)
        if (!file.edits().empty()) {
            if (isInstalledFile(name))
                throw InputError({name}, "this came with Shakedown, and an upgrade would replace it; change a copy");
            requireWritable(name);
            requirePatchSound(file.parsed(), name);
        }
    std::list<StagedFile> staged;
    for (const auto& [name, file] : files)
        if (!file.edits().empty() && file.onDisk())
            staged.emplace_back(name, [bytes = file.bytes()](const ByteWriter& write) { write(bytes); });
    commitTogether(staged);
    for (const StagedFile& file : staged)
        files.at(file.file()).markSaved();
}

} // namespace shakedown
