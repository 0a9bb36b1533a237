#pragma once

#include "runner/write/output_files.h"
#include "workbench/document.h"
#include "workbench/launches.h"
#include "workbench/links.h"
#include "workbench/runs.h"
#include "workbench/studies.h"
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
    [[nodiscard]] bool hasFrames() const { return outcome() && outcome()->run.hasFrames(); }

    [[nodiscard]] bool hasOnlyProfiles() const {
        return outcome() && outcome()->setup->isGame() && !hasFrames() && !outcome()->run.profiles.empty();
    }
    [[nodiscard]] Runs& runs() { return m_runs; }
    [[nodiscard]] TimeCursor& cursor() { return m_cursor; }
    /// The files that are being written.
    [[nodiscard]] LatestJob& writing() { return m_writing; }

    /// Null closes the open one.
    void setDocument(std::unique_ptr<Document> document);
    /// Makes the change, or says through `refused` why not.
    bool change(const Change& change);
    /// Pauses, and takes every view to the finding's time and place.
    void focusOn(const Finding& finding);
    /// The one of the run's maps that the views show; null if it has none.
    [[nodiscard]] std::shared_ptr<const Map> map() const;
    void chooseMap(std::string name);
    /// The place of the finding in focus.
    [[nodiscard]] const std::optional<Spot>& spot() const { return m_spot; }

    /// Lays values over the document's tunables to choose what is shown, which is no edit. Each holds until the
    /// document's own changes. The cursor then goes to `time`.
    void show(const std::map<std::string, Value>& choices, std::optional<double> time = std::nullopt);
    /// The document's setup with those choices in it, which the runs answer.
    [[nodiscard]] const std::shared_ptr<const Setup>& requested() const { return m_requested; }

    [[nodiscard]] Launches& launches() { return m_launches; }
    /// The map that is showing is not the sealed one.
    [[nodiscard]] bool showsAsDrawn() const;
    /// At that map.
    void launch(bool quick);
    [[nodiscard]] bool isStale(const Launches::Entry& entry) const;
    /// Runs that launch in place of the lap, and is no edit; 0 brings the lap back.
    void replay(int number, bool asDrawn);
    [[nodiscard]] int replayed() const { return m_requested ? replayOf(*m_requested) : 0; }
    [[nodiscard]] bool replaysAsDrawn() const;

    /// Gives the user the controls, in place of any launch.
    void play(const std::string& recording = {});
    /// Whether the source takes a player's inputs.
    [[nodiscard]] bool canPlay() const;
    [[nodiscard]] Studies& studies() { return m_studies; }
    /// Shows a run of the last sweep in place of the document's own, until the next edit. Null goes back.
    void openRun(std::shared_ptr<const study::Row> row);
    [[nodiscard]] const std::shared_ptr<const study::Row>& openedRun() const { return m_openedRun; }
    /// Makes those values the document's, as one edit.
    void adopt(const study::Case& chosen, const QString& label);

    [[nodiscard]] Links& links() { return m_links; }
    /// For a game, in place of the scene's own source.
    void listen(bool listens);
    [[nodiscard]] bool canReplayLinkedDrive() const;
    /// Stops listening, and makes the linked game's inputs and seed the scene's.
    void replayLinkedDrive();

    /// Its log, or its linked game, has grown in the last few seconds.
    [[nodiscard]] bool isGrowing() const { return m_growth.isActive(); }

    /// The cursor is at the end of such a run, and goes on with it.
    [[nodiscard]] bool isKeepingUp() const { return isGrowing() && m_cursor.time() >= m_cursor.whole().high; }

    /// The channels in the plots, top to bottom, which the other views start from.
    [[nodiscard]] const Texts& plotted() const { return m_plotted; }
    void setPlotted(Texts channels);
    /// What may be replaced once the user has chosen `file` in a dialog, which asks about one that is there.
    [[nodiscard]] WriteRules writeRulesFor(const std::string& file) const;
    /// Runs `work` in the background under those rules, and then says that `file` was written, or why not.
    void write(const std::string& file, std::function<void(const WriteRules&, const Job&)> work);
    /// The same, for work that has rules of its own, and returns a few sentences about what it wrote.
    void writeAndReport(const std::string& file, std::function<std::string(const Job&)> work);

signals:
    void documentReplaced();
    /// Also follows `documentReplaced`.
    void documentChanged();
    void outcomeChanged();
    void mapChanged();
    void replayChanged();
    void openRunChanged();
    /// A click in the 3D view, on a run that has a map.
    void pointedAt(const glm::vec3& point);
    void growingChanged();
    void focused(const shakedown::Finding& finding);
    void plottedChanged();
    /// For a plot of their own.
    void plotWanted(const shakedown::Texts& channels);
    void channelChosen(const std::string& channel);
    void written(const std::string& file, const std::string& report = {});
    void refused(const shakedown::Diagnostic& reason);
    void clashed();
    /// Before saving, exporting or closing: whatever is half typed should become an edit now.
    void draftsWanted();

private:
    void followDocument();
    void followLinks();
    void followOutcome();

    std::unique_ptr<Document> m_document;
    Runs m_runs;
    Launches m_launches;
    Studies m_studies;
    std::shared_ptr<const study::Row> m_openedRun;
    std::shared_ptr<const Setup> m_openedSetup;
    Links m_links;
    std::shared_ptr<const game::Manifest> m_offeredGame;    ///< The last that the document was given.
    std::map<std::string, std::pair<Value, Value>> m_shown; ///< By key: the choice, and the document's value then.
    std::shared_ptr<const Setup> m_requested;
    std::optional<double> m_awaitedTime;
    TimeCursor m_cursor;
    Texts m_plotted;
    std::string m_mapName;
    std::string m_placeName; ///< The last whose best time the cursor was taken to.
    std::optional<Spot> m_spot;
    std::shared_ptr<const Outcome> m_followed;
    QTimer m_growth;
    bool m_hasGrown = false;
    std::weak_ptr<game::Link> m_followedLink;
    LatestJob m_writing;
};

} // namespace shakedown
