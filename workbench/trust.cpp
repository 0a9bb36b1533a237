#include "workbench/trust.h"

#include "core/base/text.h"

#include <QCryptographicHash>
#include <QSettings>

#include <filesystem>

namespace shakedown {
namespace {

QString trustKeyOf(const SceneCode& code) {
    std::string named = std::filesystem::absolute(code.location.file).lexically_normal().string() + '\0';
    named += code.command.empty() ? code.text : joined(code.command, {"\0", 1});
    return "trusted/" + QCryptographicHash::hash(QByteArray::fromStdString(named), QCryptographicHash::Sha256).toHex();
}

} // namespace

bool isTrusted(const SceneCode& code) {
    return QSettings().value(trustKeyOf(code)).toBool();
}

void trust(const SceneCode& code) {
    QSettings().setValue(trustKeyOf(code), true);
}

} // namespace shakedown
