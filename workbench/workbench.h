#pragma once

#include "workbench/document.h"
#include "workbench/runs.h"
#include "workbench/time_cursor.h"

namespace shakedown {

/// All that the panels observe: the open document, its runs, the time cursor and what is in focus.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();

    /// Each is null while nothing is open; the outcome also until the first run ends.
    [[nodiscard]] Document* document() const { return m_document.get(); }
    [[nodiscard]] const Setup* setup() const { return m_document ? m_document->setup().get() : nullptr; }
    [[nodiscard]] const Outcome* outcome() const { return m_runs.current().get(); }

    [[nodiscard]] Runs& runs() { return m_runs; }
    [[nodiscard]] TimeCursor& cursor() { return m_cursor; }

    /// Null closes the open one.
    void setDocument(std::unique_ptr<Document> document);
    /// Makes the change, or says through `refused` why not.
    bool change(const Change& change);
    /// Pauses, and takes every view to the finding's time and place.
    void focusOn(const Finding& finding);
    /// Whether the source takes a player's inputs.
    [[nodiscard]] bool canPlay() const;

signals:
    void documentReplaced();
    /// Also follows `documentReplaced`.
    void documentChanged();
    void outcomeChanged();
    void focused(const shakedown::Finding& finding);
    void refused(const shakedown::Diagnostic& reason);
    void clashed();
    /// Before saving, exporting or closing: whatever is half typed should become an edit now.
    void draftsWanted();

private:
    void followOutcome();

    std::unique_ptr<Document> m_document;
    Runs m_runs;
    TimeCursor m_cursor;
};

} // namespace shakedown
