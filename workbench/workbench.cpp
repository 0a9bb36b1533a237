#include "workbench/workbench.h"

#include "workbench/changes.h"

#include <cmath>

namespace shakedown {

Workbench::Workbench() {
    connect(&m_runs, &Runs::changed, this, &Workbench::followOutcome);
    connect(&m_runs, &Runs::playingChanged, this, [this] { m_cursor.setRunning(false); });
    connect(&m_runs, &Runs::played, this, [this](const Drive& drive) { change(driveChange(*setup(), drive)); });
}

void Workbench::setDocument(std::unique_ptr<Document> document) {
    m_runs.clear();
    m_cursor.reset();
    m_document = std::move(document);
    if (m_document) {
        connect(m_document.get(), &Document::changed, this, [this] {
            m_runs.request(m_document->setup());
            emit documentChanged();
        });
        connect(m_document.get(), &Document::refused, this, &Workbench::refused);
        connect(m_document.get(), &Document::clashed, this, &Workbench::clashed);
        m_runs.request(m_document->setup());
    }
    emit documentReplaced();
    emit documentChanged();
}

bool Workbench::change(const Change& change) {
    const auto reason = m_document->change(change);
    if (reason)
        emit refused(*reason);
    return !reason;
}

void Workbench::focusOn(const Finding& finding) {
    m_cursor.setRunning(false);
    if (finding.time)
        m_cursor.seek(*finding.time);
    Finding placed = finding;
    if (finding.distance && std::isfinite(*finding.distance))
        placed.stretch = Band{*finding.distance, *finding.distance};
    emit focused(placed);
}

bool Workbench::canPlay() const {
    return setup() && setup()->simulation && !setup()->simulation->source->inputs().empty();
}

void Workbench::followOutcome() {
    if (const Outcome* latest = outcome()) {
        m_cursor.setRun(latest->run.duration(), latest->setup->scene.rate);
        if (!latest->run.complete)
            m_cursor.seek(latest->run.duration());
    }
    emit outcomeChanged();
}

} // namespace shakedown
