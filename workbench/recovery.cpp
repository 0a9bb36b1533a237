#include "workbench/recovery.h"

#include "core/base/files.h"
#include "core/platform/staged_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace shakedown {
namespace {

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/shakedown/unsaved", "*.json"};
}

QString absolutePathOf(const std::string& file) {
    return QDir::cleanPath(QFileInfo(QString::fromStdString(file)).absoluteFilePath());
}

/// Converts a `Value` to JSON. JSON has no NaN or infinity, so a number is stored as text inside an object.
struct Stored {
    QJsonValue operator()(std::monostate /*none*/) const { return {}; }
    QJsonValue operator()(bool on) const { return on; }
    QJsonValue operator()(double number) const { return QJsonObject{{"number", QString::number(number, 'g', 17)}}; }
    QJsonValue operator()(const std::string& text) const { return QString::fromStdString(text); }

    template <class Item>
    QJsonValue operator()(const std::vector<Item>& items) const {
        QJsonArray list;
        for (const Item& item : items)
            list.append((*this)(item));
        return list;
    }
};

Texts storedTexts(const QJsonValue& json) {
    Texts texts;
    for (const QJsonValue item : json.toArray())
        texts.push_back(item.toString().toStdString());
    return texts;
}

Value storedValue(const QJsonValue& json) {
    const auto numberOf = [](const QJsonValue& each) { return each["number"].toString().toDouble(); };
    if (json.isObject())
        return numberOf(json);
    if (json.isBool())
        return json.toBool();
    if (!json.isArray())
        return json.isString() ? Value(json.toString().toStdString()) : Value();
    if (json[0].isString())
        return storedTexts(json);
    Numbers numbers;
    for (const QJsonValue item : json.toArray())
        numbers.push_back(numberOf(item));
    return numbers;
}

Recovery::Leftover leftoverIn(const QString& store) {
    QFile file(store);
    const QJsonDocument json = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    const auto kind = std::ranges::find(kindNames(), json["kind"].toString().toStdString());
    Recovery::Leftover leftover{store, json["file"].toString().toStdString(),
                                static_cast<FileKind>(kind == kindNames().end() ? 0 : kind - kindNames().begin()),
                                json["preset"].toString().toStdString()};
    for (const QJsonValue edit : json["edits"].toArray())
        if (const KeyPath path = storedTexts(edit["path"]); !path.empty())
            leftover.edits[edit["file"].toString().toStdString()].push_back(
                {path, edit["value"].isUndefined() ? std::nullopt : std::optional(storedValue(edit["value"])),
                 edit["yaml"].toBool()});
    return leftover;
}

} // namespace

Change Recovery::Leftover::changeFor(const Document& document) const {
    Change change{"restore the unsaved edits", {}, preset};
    for (const auto& [name, edited] : document.files()) {
        const auto found = edits.find(name == document.setup()->scene.file ? "" : absolutePathOf(name).toStdString());
        if (found != edits.end())
            change.edits[name] = found->second;
    }
    return change;
}

Recovery::Recovery(Workbench& workbench)
    : m_workbench(workbench), m_store(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_store + ".lock") {
    m_lock.setStaleLockTime(0);
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &Recovery::keep);
    connect(&workbench, &Workbench::documentChanged, this, [this] {
        if (!m_workbench.document() || !m_workbench.document()->hasUnsavedEdits())
            keep(); // Update at once, or edits that were just saved or discarded could be restored later.
        else if (!m_pause.isActive())
            m_pause.start();
    });
}

Recovery::~Recovery() {
    QFile::remove(m_store);
}

void Recovery::keep() {
    const Document* document = m_workbench.document();
    if (!document || !document->hasUnsavedEdits()) {
        QFile::remove(m_store);
        return m_lock.unlock();
    }
    const Setup& setup = *document->setup();
    QJsonArray edits;
    for (const auto& [name, file] : document->files()) {
        for (const Edit& edit : file.edits()) {
            QJsonObject stored{{"file", name == setup.scene.file ? "" : absolutePathOf(name)},
                               {"path", Stored()(edit.path)}};
            stored["yaml"] = edit.isYaml;
            if (edit.value)
                stored["value"] = std::visit(Stored(), *edit.value);
            edits.append(stored);
        }
    }
    const QJsonObject whole{{"file", absolutePathOf(setup.opening.file)},
                            {"kind", Stored()(kindName(setup.opening.kind))},
                            {"preset", Stored()(setup.preset)},
                            {"edits", edits}};
    recoveryFolder().mkpath(".");
    if (m_lock.isLocked() || m_lock.tryLock()) // If the folder is not writable, editing continues without recovery.
        std::ignore = attempt([&] { replaceFile(m_store.toStdString(), QJsonDocument(whole).toJson().toStdString()); });
}

std::vector<Recovery::Leftover> Recovery::leftovers() {
    std::vector<Leftover> found;
    for (const QFileInfo& store : recoveryFolder().entryInfoList(QDir::Files, QDir::Time)) {
        QLockFile lock(store.filePath() + ".lock");
        lock.setStaleLockTime(0); // The lock is stale only when its process has ended.
        if (!lock.tryLock())
            continue;
        if (Leftover leftover = leftoverIn(store.filePath());
            !leftover.edits.empty() && QFileInfo::exists(QString::fromStdString(leftover.file)))
            found.push_back(std::move(leftover));
    }
    return found;
}

} // namespace shakedown
