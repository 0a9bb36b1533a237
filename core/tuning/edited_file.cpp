#include "core/tuning/edited_file.h"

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
    return edit.value ? sameValue(valueLike(edit, node), edit.value) : !node || node->origin == YamlNode::Origin::Merge;
}

bool addsLettersBeyondAscii(const Edit& edit, const YamlNode& saved) {
    const std::string added =
        (saved.find(edit.path) ? "" : dotted(edit.path)) + valueText(edit.value.value_or(Value{}));
    return !std::ranges::all_of(added, isAscii) && findUndecodedByte(added) == std::string_view::npos;
}

} // namespace

EditedFile EditedFile::read(const std::string& file, const Encodings* encodings) {
    auto bytes = std::make_shared<const std::string>(readBytes(file, limits::yamlBytes));
    const std::string encoding = encodings ? encodings->of(file, *bytes) : "";
    EditedFile result = made(file, decodeText(*bytes, file, encoding));
    result.m_savedBytes = std::move(bytes);
    result.m_encoding = encoding;
    result.m_onDisk = true;
    return result;
}

void EditedFile::useEncodings(const Encodings& encodings) {
    const std::string encoding = m_onDisk ? encodings.of(m_file, *m_savedBytes) : m_encoding;
    if (encoding == m_encoding)
        return;
    const auto saved = parseConstants(decodeText(*m_savedBytes, m_file, encoding), m_file);
    for (const Edit& edit : m_edits)
        if (m_saved->root.find(edit.path) && !saved->root.find(edit.path))
            throw InputError({m_file}, "another encoding would rename " + inQuotes(dotted(edit.path)) +
                                           ", which has an unsaved edit; save or undo that first");
    m_saved = saved;
    m_encoding = encoding;
    apply({});
}

EditedFile EditedFile::made(std::string file, std::string text) {
    EditedFile result;
    result.m_file = std::move(file);
    result.m_savedBytes = std::make_shared<const std::string>(text);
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
        // Undo removes the maps that the edit creates, and restores a value that a new map replaces.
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
        if (node->kind == YamlNode::Kind::List) {
            inverse.push_back({path, valueLike({.isYaml = true}, node), true});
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
    std::vector<Edit> all = m_edits;
    all.insert(all.end(), edits.begin(), edits.end());
    std::map<KeyPath, std::size_t> standing; // The index in `all` of each edit that still counts.
    for (std::size_t i = 0; i < all.size(); ++i) {
        // Removing a map withdraws the edits inside it, and an edit inside a map withdraws its removal.
        for (const auto& other : onBranchOf(standing, all[i].path))
            if (other->first != all[i].path)
                standing.erase(other);
        all[standing.try_emplace(all[i].path, i).first->second] = Edit(all[i]);
    }
    m_edits.clear();
    for (std::size_t i = 0; i < all.size(); ++i)
        if (const auto entry = standing.find(all[i].path);
            entry != standing.end() && entry->second == i && !alreadyHolds(m_saved->root, all[i]))
            m_edits.push_back(std::move(all[i]));
    std::erase_if(m_conflicts,
                  [&](const Conflict& conflict) { return std::ranges::count(edits, conflict.path, &Edit::path) > 0; });
    m_edited = patchConstants(m_saved, m_file, m_edits);
}

bool EditedFile::reload() {
    auto bytes = std::make_shared<const std::string>(readBytes(m_file, limits::yamlBytes));
    std::string latest = decodeText(*bytes, m_file, m_encoding);
    if (latest == m_saved->text) {
        m_savedBytes = std::move(bytes);
        return false;
    }
    const auto onDisk = parseConstants(std::move(latest), m_file);
    const YamlNode& before = m_saved->root;
    const YamlNode& after = onDisk->root;
    if ((after.kind == YamlNode::Kind::Null && before.kind != YamlNode::Kind::Null) ||
        (onDisk->text.empty() && !before.children.empty()))
        throw InputError({m_file, 1}, "the file is empty; it may be half written");
    std::vector<Conflict> conflicts;
    for (const Edit& edit : m_edits) {
        const std::optional<Value> theirs = valueLike(edit, after.find(edit.path));
        const bool unsettled = std::ranges::count(m_conflicts, edit.path, &Conflict::path) > 0;
        if (!alreadyHolds(after, edit) && (unsettled || !sameValue(theirs, valueLike(edit, before.find(edit.path)))))
            conflicts.push_back({edit.path, edit.value, theirs, edit.isYaml});
    }
    m_saved = onDisk;
    m_savedBytes = std::move(bytes);
    m_conflicts = std::move(conflicts);
    apply({});
    return true;
}

bool EditedFile::differsFromDisk() const {
    return readBytes(m_file, limits::yamlBytes) != *m_savedBytes;
}

std::string EditedFile::bytes() const {
    const TextDecoder codec(*m_savedBytes, m_encoding, m_file);
    if (m_onDisk && codec.encode(m_saved->text) != *m_savedBytes) // Some code pages have two codes for one letter.
        throw InputError({m_file}, "saving it as " + codec.encoding() + " would change other bytes; save it as UTF-8");
    if (m_onDisk && m_encoding.empty() && findUndecodedByte(m_saved->text) != std::string_view::npos)
        for (const Edit& edit : m_edits)
            if (addsLettersBeyondAscii(edit, m_saved->root))
                throw InputError({m_file}, "the file is not UTF-8, so the new text of " + inQuotes(dotted(edit.path)) +
                                               " cannot be written until `encoding` or --encoding names its code page");
    return codec.encode(m_edited->text);
}

void EditedFile::markSaved() {
    m_savedBytes = std::make_shared<const std::string>(bytes());
    m_saved = m_edited;
    m_edits.clear();
    m_onDisk = true;
}

EditedFile& fileIn(EditedFiles& files, const std::string& file, const Encodings* encodings) {
    const auto known = files.find(file);
    if (known == files.end())
        return files.emplace(file, EditedFile::read(file, encodings)).first->second;
    if (encodings)
        known->second.useEncodings(*encodings);
    return known->second;
}

void saveTogether(EditedFiles& files) {
    for (const auto& [name, file] : files)
        if (!file.edits().empty()) {
            if (isInstalledFile(name))
                throw InputError({name}, "this file came with Shakedown, and an upgrade would replace it; edit a copy");
            requireWritable(name);
            requireValidPatch(file.parsed(), name);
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
