#include "workbench/trust.h"

#include "core/base/text.h"

#include <QCryptographicHash>
#include <QSettings>

#include <filesystem>

namespace shakedown {
namespace {

QString trustKeyOf(const Scene& scene) {
    std::string named = std::filesystem::absolute(scene.file).lexically_normal().string() + '\0';
    named += scene.game.command.empty() ? scene.game.codeText() : joined(scene.game.command, {"\0", 1});
    return "trusted/" + QCryptographicHash::hash(QByteArray::fromStdString(named), QCryptographicHash::Sha256).toHex();
}

} // namespace

bool isTrusted(const Scene& scene) {
    return QSettings().value(trustKeyOf(scene)).toBool();
}

void trust(const Scene& scene) {
    QSettings().setValue(trustKeyOf(scene), true);
}

} // namespace shakedown
