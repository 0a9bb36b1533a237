#pragma once

#include "core/tuning/field_reader.h"

#include <memory>

namespace shakedown::game {

bool isWebAddress(const std::string& text);

/// The HTML file that a path means: the file itself, or a folder's page. Throws `InputError` at `location`.
std::string pageFileOf(const std::string& path, const SourceLocation& location);

/// What a scene's `page` names: a file or an address, or neither.
struct PageName {
    std::string file;
    std::string query; ///< What follows the file's name, from its `?`.
    std::string address;
};
PageName pageNamedBy(const FieldReader& fields, const YamlNode& entry);

/// What reading a page's files shows, without running any of them.
struct PageOutline {
    std::string json;   ///< All of it, for the page host.
    Texts sources;      ///< The game's own scripts, in which constants are looked for.
    Texts files;        ///< The local files that the page is known to load.
    std::string stamps; ///< The stamps that `files` had.
    bool usesClient = false;
    bool needsBundler = false;
    std::optional<Diagnostic> obstacle; ///< Why it cannot run yet, such as a package that is not installed.
};

/// Reads the page again only if one of its files has changed. `root` is the folder that the scene allows it to read,
/// or empty. Throws `InputError` at `location` if the page itself cannot be read.
std::shared_ptr<const PageOutline> outlineOf(const PageName& page, const std::string& root,
                                             const SourceLocation& location);

} // namespace shakedown::game
