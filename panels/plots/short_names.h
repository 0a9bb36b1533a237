#pragma once

#include <QStringList>

namespace shakedown {

/// Ways to write a plot's channels that still tell them apart, the fullest first: `tip.height` and `grip.height` may
/// be `tip` and `grip`.
QList<QStringList> shorterFormsOf(const QStringList& names);
/// `gap.front_left` is `FL`. They stay as they are where that would not tell them apart.
QStringList initialsOf(const QStringList& names);

} // namespace shakedown
