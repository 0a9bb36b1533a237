#include "core/scene/study_settings.h"

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tuning/field_reader.h"

namespace shakedown {
namespace {

Texts textsIn(const FieldReader& reader, const YamlNode& node) {
    Texts texts;
    for (const YamlNode* item : reader.items(node))
        texts.push_back(reader.text(*item));
    return texts;
}

/// `a: {b: 1}` and `a.b: 1` give the same key, as they do in a preset.
void readVariations(const FieldReader& reader, const YamlNode& section, const std::string& prefix,
                    std::vector<Variation>& vary) {
    for (const YamlNode& entry : reader.entries(section)) {
        if (entry.kind == YamlNode::Kind::Map) {
            readVariations(reader, entry, prefix + entry.key + ".", vary);
            continue;
        }
        Variation& variation =
            vary.emplace_back(Variation{.key = prefix + entry.key, .location = reader.locationOf(entry)});
        if (entry.kind == YamlNode::Kind::Scalar)
            variation.text = reader.text(entry);
        else if (variation.listed = textsIn(reader, entry);
                 entry.kind == YamlNode::Kind::List && entry.children.empty())
            reader.refuse(entry, inQuotes(entry.key) + " lists no values; give it some, or remove it");
    }
}

std::size_t countIn(const FieldReader& reader, const YamlNode& node, std::size_t most) {
    return static_cast<std::size_t>(reader.integer(node, {1, static_cast<double>(most)}));
}

} // namespace

Variation Variation::from(const std::string& word, const SourceLocation& location) {
    const std::size_t equals = word.find('=');
    return {.key = std::string(trimmed(word.substr(0, equals))),
            .text = equals == std::string::npos ? "" : std::string(trimmed(word.substr(equals + 1))),
            .location = location};
}

std::vector<SweepSettings> readSweeps(const FieldReader& reader, const YamlNode& section) {
    std::vector<SweepSettings> sweeps;
    for (const YamlNode& entry : reader.entries(section)) {
        SweepSettings& sweep =
            sweeps.emplace_back(SweepSettings{.name = entry.key, .location = reader.locationOf(entry)});
        for (const YamlNode& field : reader.entries(entry, {"vary", "seeds", "sample", "metric"})) {
            if (field.key == "vary")
                readVariations(reader, field, "", sweep.vary);
            else if (field.key == "seeds")
                sweep.seeds = countIn(reader, field, limits::seeds);
            else if (field.key == "sample")
                sweep.sample = countIn(reader, field, limits::sweepRuns);
            else
                sweep.metric = reader.text(field);
        }
    }
    return sweeps;
}

std::vector<FitSettings> readFits(const FieldReader& reader, const YamlNode& section) {
    std::vector<FitSettings> fits;
    for (const YamlNode& entry : reader.entries(section)) {
        FitSettings& fit = fits.emplace_back(FitSettings{.name = entry.key, .location = reader.locationOf(entry)});
        for (const YamlNode& field : reader.entries(entry, {"vary", "target", "match", "log", "seeds", "tries"})) {
            if (field.key == "vary")
                readVariations(reader, field, "", fit.vary);
            else if (field.key == "match")
                fit.match = textsIn(reader, field);
            else if (field.key == "log")
                fit.log = resolvedFrom(fit.location.file, reader.text(field));
            else if (field.key == "seeds")
                fit.seeds = countIn(reader, field, limits::seeds);
            else if (field.key == "tries")
                fit.tries = countIn(reader, field, limits::sweepRuns);
            else
                for (const YamlNode& target : reader.entries(field))
                    fit.targets.push_back({target.key, reader.text(target), reader.locationOf(target)});
        }
    }
    return fits;
}

} // namespace shakedown
