#pragma once

#include "core/output/outputs.h"

#include <QColor>

#include <array>

namespace shakedown {

/// The colours of widgets, plots and overlays.
struct Theme {
    bool dark = true;
    QColor window, panel, field, border, text, muted, accent;
    QColor failure, warning, success;
    /// Channel colours, based on Okabe and Ito's palette for colour-blind readers. None is red, which means failure.
    std::array<QColor, 8> channels;
    std::array<QColor, 4> runs; ///< Of compared runs. None is a channel's.

    [[nodiscard]] QColor of(const ChannelInfo& channel) const {
        return channels.at(static_cast<std::size_t>(channel.colour) % channels.size());
    }
    [[nodiscard]] QColor ofRun(std::size_t index) const { return runs.at(index % runs.size()); }
    [[nodiscard]] QColor of(Severity severity) const { return severity == Severity::Failure ? failure : warning; }
};

const Theme& darkTheme();
const Theme& lightTheme();
/// The theme that matches the application's current palette.
const Theme& currentTheme();
void applyTheme(const Theme& theme);

QColor withAlpha(QColor colour, int alpha);

} // namespace shakedown
