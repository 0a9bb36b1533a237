#include "core/scene/file_settings.h"

#include "core/base/files.h"

namespace shakedown {

Encodings readEncodings(const FieldReader& reader, const YamlNode& entry) {
    const auto nameIn = [&](const YamlNode& node) {
        requireKnownEncoding(reader.text(node), reader.locationOf(node));
        return reader.text(node);
    };
    Encodings encodings{.sceneFile = reader.locationOf(entry).file};
    if (entry.kind == YamlNode::Kind::Scalar)
        return {.forAll = nameIn(entry), .sceneFile = encodings.sceneFile};
    for (const YamlNode& file : reader.entries(entry))
        (file.key == "others" ? encodings.forAll : encodings.byFile[resolvedFrom(encodings.sceneFile, file.key)]) =
            nameIn(file);
    return encodings;
}

HeightMapSettings readHeightMapSettings(const FieldReader& reader, const YamlNode& section) {
    HeightMapSettings settings;
    for (const YamlNode& entry : reader.entries(section, {"size", "heights", "origin"})) {
        const auto* field = std::ranges::find(HeightMapSettings::fields, entry.key, &HeightMapSettings::Field::key);
        settings.*field->numbers = entry.isCollection() ? reader.numbers(entry) : Numbers{reader.number(entry)};
        settings.requireValid(reader.locationOf(entry));
    }
    return settings;
}

std::vector<Edit> heightMapEdits(const HeightMapSettings& settings, const KeyPath& path) {
    std::vector<Edit> edits;
    for (const HeightMapSettings::Field& field : HeightMapSettings::fields)
        if (!(settings.*field.numbers).empty())
            edits.emplace_back(Edit{path, settings.*field.numbers}).path.emplace_back(field.key);
    return edits;
}

} // namespace shakedown
