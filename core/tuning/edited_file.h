#pragma once

#include "core/base/encoding.h"
#include "core/yaml/patch.h"

#include <map>
#include <memory>

namespace shakedown {

/// A scene or tuning file as it was last read, with its unsaved edits. The editor and `shakedown set` both change files
/// through this class. To try a change before keeping it, apply the change to a copy.
class EditedFile {
public:
    /// An unsaved edit to a key that the file on disk has changed too.
    struct Conflict {
        KeyPath path;
        std::optional<Value> mine;
        std::optional<Value> theirs;
        bool isYaml = false; ///< As in `Edit`.
    };

    static EditedFile read(const std::string& file, const Encodings* encodings = nullptr);
    /// Creates a file in memory that is not on disk yet.
    static EditedFile made(std::string file, std::string text);

    [[nodiscard]] const std::string& file() const { return m_file; }
    /// The text as UTF-8, with the edits applied.
    [[nodiscard]] const std::string& text() const { return m_edited->text; }
    [[nodiscard]] const ParsedYaml& parsed() const { return *m_edited; }
    [[nodiscard]] const std::string& savedText() const { return m_saved->text; }
    [[nodiscard]] const std::vector<Edit>& edits() const { return m_edits; }
    [[nodiscard]] const std::vector<Conflict>& conflicts() const { return m_conflicts; }
    [[nodiscard]] bool onDisk() const { return m_onDisk; }
    /// The value with the edits applied; nothing if the key is absent.
    [[nodiscard]] std::optional<Value> valueAt(const KeyPath& path) const;
    [[nodiscard]] std::optional<Value> savedValueAt(const KeyPath& path) const;
    /// The edits that would undo `edits`. Call this before applying them.
    [[nodiscard]] std::vector<Edit> inverseOf(const std::vector<Edit>& edits) const;

    /// An edit that restores the saved value is dropped. An edit to a clashing key resolves the clash.
    void apply(const std::vector<Edit>& edits);
    /// Decodes the file again, if `encodings` gives it a different encoding.
    void useEncodings(const Encodings& encodings);
    [[nodiscard]] bool differsFromDisk() const;
    /// Reads the file again, and applies the unsaved edits on top. Returns false if the text has not changed.
    bool reload();
    /// The bytes to save: the edited text, in the file's own encoding.
    [[nodiscard]] std::string bytes() const;
    /// Call this after `bytes()` has been written to disk.
    void markSaved();

private:
    std::string m_file;
    std::string m_encoding; ///< The encoding that the scene names for this file.
    std::shared_ptr<const std::string> m_savedBytes;
    std::shared_ptr<const ParsedYaml> m_saved;
    std::shared_ptr<const ParsedYaml> m_edited;
    std::vector<Edit> m_edits;
    std::vector<Conflict> m_conflicts;
    bool m_onDisk = true;
};

/// Keyed by file name.
using EditedFiles = std::map<std::string, EditedFile>;

/// Returns `file` from `files`, reading it first if it is absent. With no `encodings`, its decoding is not changed.
EditedFile& fileIn(EditedFiles& files, const std::string& file, const Encodings* encodings = nullptr);
/// Saves every edited file that is already on disk. If any is refused, none is written. The caller must have held their
/// `FileLocks` since reading them.
void saveTogether(EditedFiles& files);

} // namespace shakedown
