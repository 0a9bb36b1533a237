#include "analysis/places/view.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace shakedown::places {

View bindView(Binder& b) {
    View view;
    b.integer(view.place, shownPlaceKey, 1, {{1, limits::places}, {1, 10}, 1},
              "Number of the place that is drawn, plotted and exported");
    b.numbers(view.section, sectionKey, {}, {},
              "Ends of the cross-section, as two horizontal points; if empty, it passes through the spawn");
    b.number(view.sectionWidth, "view.section_width", 0.4, {{0.01, 50}, {0.1, 4}, 0.1, "m"},
             "Width of the strip of scan points in the cross-section; a sparse scan gets a wider strip");
    return view;
}

View viewIn(const Tuning& tuning) {
    Binder binder(tuning);
    return bindView(binder);
}

void requireValidView(const RunRequest& request) {
    const View view = viewIn(request.tuning);
    if (std::cmp_greater(view.place, request.places.size()))
        throw InputError(request.tuning.at(shownPlaceKey).location, "there is no place " + std::to_string(view.place) +
                                                                        ", as the scene has " +
                                                                        counted(request.places.size(), "place"));
    if (!view.section.empty() && view.section.size() != 4)
        throw InputError(request.tuning.at(sectionKey).location,
                         "'view.section' is four numbers: the two horizontal coordinates of each end");
}

const SiteSettings& shownPlaceOf(const RunRequest& request) {
    return request.places.at(viewIn(request.tuning).place - 1);
}

} // namespace shakedown::places
