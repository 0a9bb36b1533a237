#include "panels/study/study_panel.h"

#include "panels/study/fit_page.h"
#include "panels/study/rank_page.h"
#include "panels/study/sweep_page.h"

#include <QScrollArea>

namespace shakedown {

StudyPanel::StudyPanel(Workbench& workbench) {
    setDocumentMode(true);
    for (const auto& [page, title] : {std::pair<QWidget*, QString>(new SweepPage(workbench), "Sweep"),
                                      {new RankPage(workbench), "What Matters"},
                                      {new FitPage(workbench), "Fit"}}) {
        auto* scroll = new QScrollArea; // A long form must not push the window past the screen.
        scroll->setWidgetResizable(true);
        scroll->setWidget(page);
        addTab(scroll, title);
    }
    connect(&workbench.studies(), &Studies::sweepStarted, this, [this] { turnTo(Studies::Kind::Sweep); });
}

} // namespace shakedown
