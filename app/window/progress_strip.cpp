#include "app/window/progress_strip.h"

#include "core/base/text.h"
#include "panels/common/widgets.h"

#include <QTimer>

namespace shakedown {

ProgressStrip::ProgressStrip(Workbench& workbench)
    : m_workbench(workbench), m_label(plainLabel()), m_bar(new QProgressBar), m_button(new QPushButton) {
    setObjectName("progress");
    setProperty("role", "notice");
    m_bar->setTextVisible(false);
    m_button->setObjectName("cancel");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 6, 4);
    row->addWidget(m_label);
    row->addWidget(m_bar, 1);
    row->addWidget(m_button, 0, Qt::AlignRight);
    for (LatestJob* job : {&workbench.runs().job(), &workbench.writing()})
        connect(job, &LatestJob::progressed, this, &ProgressStrip::follow);
    connect(&workbench.opening(), &LatestJob::progressed, this, [this] {
        follow();
        QTimer::singleShot(300, this, &ProgressStrip::follow);
    });
    connect(&workbench, &Workbench::outcomeChanged, this, &ProgressStrip::follow);
    connect(&workbench, &Workbench::documentChanged, this, [this] {
        QTimer::singleShot(700, this, [this, asked = m_workbench.runs().current()] {
            if (asked == m_workbench.runs().current())
                showAuditing();
        });
    });
    connect(m_button, &QPushButton::clicked, this, [this] {
        if (m_workbench.opening().busy())
            m_workbench.opening().abandon();
        else
            jobInProgress() ? jobInProgress()->cancel() : m_workbench.runs().refresh();
    });
    hide();
}

LatestJob* ProgressStrip::jobInProgress() const {
    for (LatestJob* job : {&m_workbench.opening(), &m_workbench.writing(), &m_workbench.runs().job()})
        if (job->progress())
            return job;
    return nullptr;
}

/// Shows a busy bar with no percentage, because a flood fill does not know how much work remains.
void ProgressStrip::showAuditing() {
    if (!m_workbench.runs().busy() || !m_workbench.setup() || !m_workbench.setup()->hasMap())
        return;
    m_label->setText(m_workbench.setup()->hasTrack() ? "Auditing" : "Baking");
    m_bar->setRange(0, 0);
    m_bar->show();
    m_button->hide();
    show();
}

void ProgressStrip::follow() {
    m_bar->setRange(0, 100);
    m_button->show();
    constexpr int aMoment = 250; // ms
    const LatestJob* job = jobInProgress();
    const Outcome* outcome = m_workbench.outcome();
    const bool cancelled = outcome && !outcome->run.complete && outcome->setup->traits().isStored;
    if (!job)
        m_sinceStart.invalidate();
    else if (!m_sinceStart.isValid())
        m_sinceStart.start();
    m_bar->setVisible(job != nullptr);
    m_button->setText(job ? "Cancel" : "Read the Rest");
    if (job == &m_workbench.opening()) {
        m_label->setText("Opening");
        m_bar->setRange(0, 0);
    } else if (job) {
        m_label->setText(job == &m_workbench.writing() ? "Writing" : "Reading");
        m_bar->setValue(static_cast<int>(*job->progress() * 100));
    } else if (cancelled) {
        m_label->setText(qt("Cancelled after " +
                            counted(outcome->run.hasFrames() ? outcome->run.tables.front().axis.size() : 0, "row") +
                            "."));
    }
    setVisible(cancelled || (job && ((!outcome && job != &m_workbench.opening()) || m_sinceStart.elapsed() > aMoment)));
}

} // namespace shakedown
