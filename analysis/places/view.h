#pragma once

#include "core/run/simulation.h"
#include "core/tuning/binder.h"

namespace shakedown::places {

constexpr auto shownPlaceKey = "view.place";
constexpr auto sectionKey = "view.section";

/// Which of a scene's places is shown, and where it is cut for the cross-section.
struct View {
    int place = 1; ///< Counts from 1.
    Numbers section;
    double sectionWidth = 0;
};

View bindView(Binder& binder);
View viewIn(const Tuning& tuning);

/// Refuses a place that the request does not have, and a section that is not two points.
void requireValidView(const RunRequest& request);

const SiteSettings& shownPlaceOf(const RunRequest& request);

} // namespace shakedown::places
