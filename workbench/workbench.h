#pragma once

#include "core/run/map.h"
#include "runner/write/output_files.h"
#include "workbench/document.h"
#include "workbench/launches.h"
#include "workbench/links.h"
#include "workbench/runs.h"
#include "workbench/selection.h"
#include "workbench/studies.h"
#include "workbench/time_cursor.h"
#include "workbench/view_choices.h"

namespace shakedown {

/// Lines that are drawn over a map, and that the user can point at and choose.
struct MapOverlay {
    Traces traces;
    std::vector<glm::vec3> chosenPath; ///< Empty if no line is chosen.
    std::function<std::string(int id)> describe;
    std::function<void(int id)> choose;
};

/// All that the panels observe: the open document, its runs, the time cursor and what is in focus.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();

    /// These three are null while nothing is open. The outcome is also null until the first run ends.
    [[nodiscard]] Document* document() const { return m_document.get(); }
    [[nodiscard]] const Setup* setup() const { return m_document ? m_document->setup().get() : nullptr; }
    [[nodiscard]] const Outcome* outcome() const { return m_runs.current().get(); }
    [[nodiscard]] bool hasFrames() const { return outcome() && outcome()->run.hasFrames(); }

    [[nodiscard]] bool hasOnlyProfiles() const {
        return outcome() && outcome()->setup->traits().isUserCode && !hasFrames() && !outcome()->run.profiles.empty();
    }
    [[nodiscard]] Runs& runs() { return m_runs; }
    [[nodiscard]] TimeCursor& cursor() { return m_cursor; }
    [[nodiscard]] Selection& selection() { return m_selection; }
    /// The background job that writes files.
    [[nodiscard]] LatestJob& writing() { return m_writing; }

    /// The background job that loads a file which is about to be opened.
    [[nodiscard]] LatestJob& opening() { return m_opening; }

    /// Replaces the open document. Null closes it.
    void setDocument(std::unique_ptr<Document> document);
    /// Applies the change. If it is refused, emits `refused` and returns false.
    bool change(const Change& change);
    /// Pauses, and takes every view to the finding's time and place.
    void focusOn(const Finding& finding);
    /// The map that the views show, or null if the run has no maps.
    [[nodiscard]] std::shared_ptr<const Map> map() const;
    void chooseMap(std::string name);
    [[nodiscard]] MapOverlay overlayOf(const Map& map);

    /// Cuts the shown place between two horizontal points, without editing the document.
    void showSection(Numbers ends);
    /// The setup that `runs()` was asked to run, with the user's `ViewChoices`.
    [[nodiscard]] const std::shared_ptr<const Setup>& requested() const { return m_requested; }

    [[nodiscard]] Launches& launches() { return m_launches; }
    /// True if the shown map is the track as drawn, not the sealed track.
    [[nodiscard]] bool showsAsDrawn() const;
    /// Starts a launch audit on the shown map.
    void launch(bool quick);
    [[nodiscard]] bool isStale(const Launches::Entry& entry) const;
    /// Runs launch `number` in place of the lap, without editing the document. 0 goes back to the lap.
    void replay(int number, bool asDrawn);
    [[nodiscard]] int replayed() const { return m_requested ? replayOf(*m_requested) : 0; }
    [[nodiscard]] bool replaysAsDrawn() const;

    /// Starts a drive with the user at the controls, and ends the replay of any launch.
    void drive(const std::string& recording = {});
    /// Replays the shown run up to `time`, and gives the user the controls there.
    void driveFrom(double time);
    /// False if what is shown could not be replayed from the scene afterwards, such as a launch or a sweep's run.
    [[nodiscard]] bool canDriveFromHere() const;
    /// Whether the source takes a player's inputs.
    [[nodiscard]] bool canDrive() const;
    [[nodiscard]] Studies& studies() { return m_studies; }
    /// Shows a run of the last sweep until the next edit. Null goes back to the document's own run.
    void openRun(std::shared_ptr<const study::Row> row);
    [[nodiscard]] const std::shared_ptr<const study::Row>& openedRun() const { return m_openedRun; }
    /// Copies the values of `chosen` into the document, as one edit.
    void adopt(const study::Case& chosen, const QString& label);

    /// Runs `play` in place of the scene's own input, without editing the document, and then goes to `finding`. It
    /// stays in force while constants are changed.
    void showPlay(explore::Play play, const Finding& finding);
    /// Runs the offer's values until the next edit, with the run before it as a ghost.
    void preview(const explore::Repair& repair, const explore::Offer& offer);
    /// Goes back to the scene's own input and values.
    void closePlay();
    [[nodiscard]] const std::optional<explore::Play>& shownPlay() const { return m_shownPlay; }
    [[nodiscard]] bool previews() const { return !m_previewed.empty(); }

    [[nodiscard]] Links& links() { return m_links; }
    /// Starts or stops listening for a game, which takes the place of the scene's own source.
    void listen(bool listens);
    [[nodiscard]] bool canReplayLinkedDrive() const;
    /// Stops listening, and makes the linked game's inputs and seed the scene's.
    void replayLinkedDrive();

    /// True if the log or the linked game's run has grown in the last few seconds.
    [[nodiscard]] bool isGrowing() const { return m_growth.isActive(); }

    /// True if the cursor is at the end of a growing run, and so follows the new frames.
    [[nodiscard]] bool isKeepingUp() const { return isGrowing() && m_cursor.time() >= m_cursor.whole().high; }

    /// Write rules for a `file` chosen in a save dialog. It may be replaced, because the dialog has already asked.
    [[nodiscard]] WriteRules writeRulesFor(const std::string& file) const;
    /// Runs `work` in the background with `writeRulesFor(file)`, and then emits `written` or `refused`.
    void write(const std::string& file, std::function<void(const WriteRules&, const Job&)> work);
    /// Like `write`, but `work` applies its own write rules, and returns a short report of what it wrote.
    void writeAndReport(const std::string& file, std::function<std::string(const Job&)> work);

signals:
    void documentReplaced();
    /// Also emitted after `documentReplaced`.
    void documentChanged();
    void outcomeChanged();
    void mapChanged();
    void overlayChanged();
    void replayChanged();
    void openRunChanged();
    void growingChanged();
    void written(const std::string& file, const std::string& report = {});
    void refused(const shakedown::Diagnostic& reason);
    void conflicted();
    /// Files changed on disk. `summary` says which, and how.
    void reloaded(const std::string& summary);
    /// The user wants a change that may make the scene run other code, which they must first allow.
    void sourceChangeWanted(const shakedown::Change& change);
    /// Emitted before the scene's file is saved, so that panels put their arrangement into it.
    void arrangementWanted();
    /// Emitted before saving, exporting or closing, so that panels commit any half-typed text as an edit.
    void draftsWanted();

private:
    void followDocument();
    /// Runs the view that was just chosen. The cursor moves to `time` once the run arrives.
    void followView(std::optional<double> time);
    void endPreview();
    void followLinks();
    void followOutcome();

    std::unique_ptr<Document> m_document;
    Runs m_runs;
    Launches m_launches;
    Studies m_studies;
    std::shared_ptr<const study::Row> m_openedRun;
    std::shared_ptr<const Setup> m_openedSetup;
    std::optional<explore::Play> m_shownPlay;
    explore::Values m_previewed;
    std::optional<Finding> m_awaitedFinding;
    Links m_links;
    std::shared_ptr<const game::Manifest> m_offeredGame; ///< The last manifest passed to the document.
    ViewChoices m_view;
    std::shared_ptr<const Setup> m_requested;
    std::optional<double> m_awaitedTime;
    TimeCursor m_cursor;
    Selection m_selection;
    std::string m_mapName;
    std::string m_placeName; ///< The last place for which the cursor was moved to the run's `bestTime`.

    std::shared_ptr<const Outcome> m_followed;
    QTimer m_growth;
    bool m_hasGrown = false;
    std::weak_ptr<game::Link> m_followedLink;
    LatestJob m_writing;
    LatestJob m_opening;
};

} // namespace shakedown
