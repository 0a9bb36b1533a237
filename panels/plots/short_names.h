#pragma once

#include <QStringList>

namespace shakedown {

/// The forms of a plot's channel names that still tell them apart, longest first: `tip.height` and `grip.height` can be
/// shortened to `tip` and `grip`.
QList<QStringList> shorterFormsOf(const QStringList& names);
/// Shortens names to initials: `gap.front_left` becomes `FL`. Returns them unchanged if the initials would clash.
QStringList initialsOf(const QStringList& names);

} // namespace shakedown
