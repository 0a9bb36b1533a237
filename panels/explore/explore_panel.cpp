#include "panels/explore/explore_panel.h"

#include "panels/explore/explore_page.h"
#include "panels/explore/repair_page.h"

namespace shakedown {

ExplorePanel::ExplorePanel(Workbench& workbench) {
    setDocumentMode(true);
    addTab(scrolling(new ExplorePage(workbench)), "Find Faults");
    addTab(scrolling(new RepairPage(workbench)), "Repair");
    connect(&workbench.studies(), &Studies::searchStarted, this,
            [this](Studies::Kind kind) { setCurrentIndex(kind == Studies::Kind::Repair ? 1 : 0); });
}

} // namespace shakedown
