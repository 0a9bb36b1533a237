#pragma once

#include "core/base/encoding.h"
#include "core/yaml/patch.h"

#include <map>
#include <memory>

namespace shakedown {

/// A scene or tuning file as it was last read, with the edits that have not been saved. The editor and `shakedown set`
/// both change files through this. Copying it is how a change is tried before it is kept.
class EditedFile {
public:
    /// An unsaved edit to a key that the file on disk has changed too.
    struct Clash {
        KeyPath path;
        std::optional<Value> mine;
        std::optional<Value> theirs;
    };

    static EditedFile read(const std::string& file, const Encodings* encodings = nullptr);
    /// One that is not on disk yet.
    static EditedFile made(std::string file, std::string text);

    [[nodiscard]] const std::string& file() const { return m_file; }
    /// As UTF-8, with the edits.
    [[nodiscard]] const std::string& text() const { return m_edited->text; }
    [[nodiscard]] const ParsedYaml& parsed() const { return *m_edited; }
    [[nodiscard]] const std::string& savedText() const { return m_saved->text; }
    [[nodiscard]] const std::vector<Edit>& edits() const { return m_edits; }
    [[nodiscard]] const std::vector<Clash>& clashes() const { return m_clashes; }
    [[nodiscard]] bool onDisk() const { return m_onDisk; }
    /// With the edits; none if the key is absent.
    [[nodiscard]] std::optional<Value> valueAt(const KeyPath& path) const;
    [[nodiscard]] std::optional<Value> savedValueAt(const KeyPath& path) const;
    /// The edits that would take back `edits`, which have not been applied yet.
    [[nodiscard]] std::vector<Edit> inverseOf(const std::vector<Edit>& edits) const;

    /// An edit back to the saved value is no edit. One to a clashing key settles the clash.
    void apply(const std::vector<Edit>& edits);
    /// Decodes the file again, if `encodings` give it another one.
    void useEncodings(const Encodings& encodings);
    [[nodiscard]] bool differsFromDisk() const;
    /// Takes in what is on disk now, keeping the edits on top of it. False if nothing changed.
    bool reload();
    /// With the edits, in the file's own encoding.
    [[nodiscard]] std::string bytes() const;
    /// Call it once `bytes` are on disk.
    void markSaved();

private:
    std::string m_file;
    std::string m_encoding; ///< As the scene names it.
    std::shared_ptr<const std::string> m_savedBytes;
    std::shared_ptr<const ParsedYaml> m_saved;
    std::shared_ptr<const ParsedYaml> m_edited;
    std::vector<Edit> m_edits;
    std::vector<Clash> m_clashes;
    bool m_onDisk = true;
};

/// By name.
using EditedFiles = std::map<std::string, EditedFile>;

/// The file of that name, which is read if it is not among them. With no `encodings`, it stays decoded as it is.
EditedFile& fileIn(EditedFiles& files, const std::string& file, const Encodings* encodings = nullptr);
/// Saves those on disk that have edits. If any is refused, none is written. Hold their `FileLocks` since reading them.
void saveTogether(EditedFiles& files);

} // namespace shakedown
