#include "core/scene/game_settings.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/code/constants.h"

#include <QUrl>

namespace shakedown {
namespace {

void readGame(const FieldReader& fields, const YamlNode& entry, GameSettings& game) {
    if (entry.kind != YamlNode::Kind::Map) {
        game.module = resolvedFrom(game.place.file, fields.text(entry));
        if (!isSourceCode(game.module))
            fields.refuse(entry, "a game is a .js, .mjs, .ts or .tsx module; start any other program with "
                                 "`game: {command: [PROGRAM, ARGUMENT]}`");
        return;
    }
    for (const YamlNode& field : fields.entries(entry, {"command"}))
        for (const YamlNode& word : field.kind == YamlNode::Kind::List ? field.children : std::vector<YamlNode>())
            game.command.push_back(word.kind == YamlNode::Kind::Scalar ? word.text : fields.text(word));
    if (game.command.empty() || game.command.front().empty())
        fields.refuse(entry, "a command is a list of words, as in `command: [./game, --headless]`");
}

std::string addressIn(const FieldReader& fields, const YamlNode& entry) {
    std::string text = entry.kind == YamlNode::Kind::Null ? "" : fields.text(entry);
    if (text.empty() || text.starts_with("http://") || text.starts_with("https://") || text.starts_with("file://"))
        return text;
    const std::size_t query = std::min(text.find('?'), text.size());
    const std::string file = resolvedFrom(fields.placeOf(entry).file, text.substr(0, query));
    if (!extensionOf(file).starts_with(".htm") || text.find(':') < query)
        fields.refuse(entry, "a page is an address that starts with http:// or https://, or an .html file");
    return QUrl::fromLocalFile(QString::fromStdString(std::filesystem::absolute(file))).toEncoded().toStdString() +
           text.substr(query);
}

} // namespace

std::string GameSettings::codeText() const {
    return module.empty() ? joined(command, " ") : std::filesystem::absolute(module).lexically_normal().string();
}

bool readGameSetting(const FieldReader& fields, const YamlNode& entry, GameSettings& game) {
    const std::string& key = entry.key;
    if (key == "game" || key == "page") {
        if (!game.place.file.empty())
            fields.refuse(entry, "a scene has one source; keep `game:`, and link the page with --listen");
        game.place = fields.placeOf(entry);
    }
    if (key == "game")
        readGame(fields, entry, game);
    else if (key == "page")
        game.page = addressIn(fields, entry);
    else if (key == "port") {
        game.port = fields.integer(entry, {1, 65'535});
        game.portPlace = fields.placeOf(entry);
    } else if (key == "origins")
        for (const YamlNode* origin : fields.items(entry))
            game.origins.push_back(fields.text(*origin));
    else if (key == "clock")
        game.manualClock = fields.choice(entry, {"real", "manual"}) == 1;
    else if (key == "patience")
        game.patience = fields.number(entry, {0.1, 3600});
    else if (key == "drive") {
        game.driveFile = resolvedFrom(fields.placeOf(entry).file, fields.text(entry));
        game.drivePlace = fields.placeOf(entry);
    } else
        return false;
    return true;
}

} // namespace shakedown
