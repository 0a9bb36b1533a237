#include "panels/tunables/safe_button.h"

#include <QMenu>

namespace shakedown {

void findSafeRanges(Workbench& workbench, const std::vector<Tunable>& tunables, std::size_t seeds) {
    emit workbench.draftsWanted();
    std::vector<Variation> vary;
    for (const Tunable& tunable : tunables)
        if ((tunable.type == Tunable::Type::Number || tunable.type == Tunable::Type::Integer) &&
            tunable.slider.width() > 0)
            vary.push_back({tunable.key, exactText(tunable.slider.low) + ":" + exactText(tunable.slider.high)});
    workbench.studies().startRanges(vary, seeds);
}

SafeButton::SafeButton(Workbench& workbench, std::function<std::vector<Tunable>()> listed) : m_workbench(workbench) {
    setObjectName("safe");
    connect(this, &QToolButton::clicked, this, [this, listed = std::move(listed)] {
        Studies& studies = m_workbench.studies();
        if (studies.isRunning(Studies::Kind::Ranges))
            return studies.cancel();
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const auto& [text, seeds] :
             {std::pair("Find the Safe Ranges on This Seed", 1), {"On 10 Seeds", 10}, {"On 100 Seeds", 100}})
            menu->addAction(text, this,
                            [this, listed, count = seeds] { findSafeRanges(m_workbench, listed(), count); });
        menu->addSeparator();
        menu->addAction("Clear the Safe Ranges", &studies, &Studies::forgetRanges)
            ->setEnabled(!studies.ranges().empty());
        menu->popup(mapToGlobal(rect().bottomLeft()));
    });
    connect(&workbench.studies(), &Studies::changed, this, &SafeButton::follow);
    hide();
}

void SafeButton::follow() {
    const Studies& studies = m_workbench.studies();
    const bool isRunning = studies.isRunning(Studies::Kind::Ranges);
    const auto [found, asked] = studies.rangeProgress();
    setText(isRunning ? QString("Stop %1/%2").arg(found).arg(asked) : "Safe");
    setToolTip(isRunning ? "Keep the ranges that have been found, and look for no more"
                         : "Colour the part of each listed slider where every check passes, while the other tunables "
                           "keep their values");
    setVisible(isRunning || (m_workbench.setup() && m_workbench.setup()->simulation()));
}

} // namespace shakedown
