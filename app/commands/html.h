// The parts of a report in HTML. Every text is escaped.
#pragma once

#include "core/base/value.h"

class QImage;

namespace shakedown {

/// Everything up to and including the heading.
std::string pageStart(const std::string& title);
std::string element(const std::string& tag, const std::string& text, const std::string& style = "");
std::string figureOf(const QImage& image, const std::string& title, const std::string& captionHtml = "");
/// The first row has the headings.
std::string tableOf(const std::vector<Texts>& rows);

} // namespace shakedown
