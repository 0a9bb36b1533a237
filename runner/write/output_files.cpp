#include "runner/write/output_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/system.h"
#include "runner/write/authorship.h"
#include <algorithm>

namespace shakedown {
namespace {

Diagnostic foreignFilesProblem(const Texts& files) {
    if (files.size() == 1)
        return {{files.front()},
                "Shakedown did not write this file, so it was left as it is; choose another name, or add --force to "
                "replace it"};
    return {{files.front()},
            "Shakedown wrote neither this file nor " + joined({files.begin() + 1, files.end()}, " nor ") +
                ", so they were left as they are; choose other names, or add --force to replace them"};
}

bool isAmong(const std::string& file, const Texts& files) {
    return std::ranges::any_of(files, [&](const std::string& other) { return isSameFile(file, other); });
}

void refuseInput(const std::string& file, const WriteRules& rules) {
    if (isAmong(file, rules.inputs))
        throw InputError({file}, "this job reads this file, and never overwrites its input; choose another name");
}

/// Refuses an input, a file that is named twice, and one that is read-only.
void requireWritableOutputs(const Texts& files, const WriteRules& rules) {
    Texts earlier;
    for (const std::string& file : files) {
        if (file.empty())
            continue;
        refuseInput(file, rules);
        if (isAmong(file, earlier))
            throw InputError({file}, "two outputs of this job would go to this file; give each a name of its own");
        requireWritable(file);
        earlier.push_back(file);
    }
}

void refuseForeign(Texts files, const WriteRules& rules) {
    std::erase_if(files, [&](const std::string& file) {
        return file.empty() || rules.isFreeToReplace(file) || bearsOurMark(realPathOf(file));
    });
    if (!files.empty())
        throw ForeignFilesError(std::move(files));
}

} // namespace

ForeignFilesError::ForeignFilesError(Texts files) : InputError(foreignFilesProblem(files)), m_files(std::move(files)) {}

bool WriteRules::isFreeToReplace(const std::string& file) const {
    return force || isAmong(file, allowed) || platform::statusOf(realPathOf(file)).size == 0;
}

void WriteRules::require(const Texts& files) const {
    requireWritableOutputs(files, *this);
    Texts marked;
    std::ranges::copy_if(files, std::back_inserter(marked), isAlwaysMarked);
    refuseForeign(marked, *this);
}

void WriteRules::require(const std::string& file, const Texts& endings) const {
    if (!file.empty() && std::ranges::count(endings, extensionOf(file)) == 0)
        throw InputError({file}, "end this name in " + joined(endings, " or "));
    require(Texts{file});
}

void WriteRules::requireMarked(const Texts& files) const {
    requireWritableOutputs(files, *this);
    refuseForeign(files, *this);
}

void OutputFiles::add(const std::string& file, const ByteProducer& produce) {
    m_names.push_back(file);
    requireWritableOutputs(m_names, m_rules);
    m_staged.emplace_back(file, produce);
}

void OutputFiles::add(const std::string& file, std::string_view bytes) {
    add(file, [&](const ByteWriter& write) { write(bytes); });
}

void OutputFiles::noteUpToDate(const std::string& file) const {
    refuseInput(file, m_rules);
    rememberOutput(realPathOf(file));
}

Texts OutputFiles::commit() {
    Texts names = handOver();
    for (const std::string& file : names)
        rememberOutput(realPathOf(file));
    return names;
}

Texts OutputFiles::handOver() {
    Texts unlike;
    for (const StagedFile& staged : m_staged) {
        const std::string old = realPathOf(staged.file());
        if (!m_rules.isFreeToReplace(old) && !bearsOurMark(old) && !isEarlierOutput(old, staged.draft()))
            unlike.push_back(staged.file());
    }
    if (!unlike.empty())
        throw ForeignFilesError(std::move(unlike));
    commitTogether(m_staged);
    m_staged.clear();
    return std::exchange(m_names, {});
}

} // namespace shakedown
