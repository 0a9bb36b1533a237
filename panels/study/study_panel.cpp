#include "panels/study/study_panel.h"

#include "panels/study/fit_page.h"
#include "panels/study/rank_page.h"
#include "panels/study/sweep_page.h"

namespace shakedown {

StudyPanel::StudyPanel(Workbench& workbench) {
    setDocumentMode(true);
    addTab(scrolling(new SweepPage(workbench)), "Sweep");
    addTab(scrolling(new RankPage(workbench)), "What Matters");
    addTab(scrolling(new FitPage(workbench)), "Fit");
    connect(&workbench.studies(), &Studies::sweepStarted, this, [this] { turnTo(Studies::Kind::Sweep); });
}

} // namespace shakedown
