#pragma once

#include "panels/common/lazy_panel.h"
#include "panels/common/pictures.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace shakedown {

/// Base of the XY plot, the histogram and the spectrum: a choice of channels, the range between the cursors, and work
/// in the background.
class ChannelView : public LazyPanel {
    Q_OBJECT

protected:
    /// The chosen channels of one run, over the range.
    struct Slice {
        Axis axis;
        std::vector<Channel> channels; ///< One for each picker, all on `axis`.
        Rows rows;
        std::size_t reference = 0; ///< Counts the compared runs from 1; 0 is the open run.
        std::string runName;
    };

    /// Makes a channel picker for each of `labels`. The last picker follows the channel chosen in the Channels panel.
    /// `key` is this view's name in a scene's `views`.
    ChannelView(Workbench& workbench, std::string key, const QStringList& labels);

    /// The channels to start with, one for each picker.
    [[nodiscard]] virtual Texts defaultChannels(const Outcome& outcome) const;
    /// Returns the background work that computes and shows the view. `slices` has the open run first, and then each
    /// compared run that has the channels. With no slices, the view shows nothing.
    [[nodiscard]] virtual LatestJob::Work workFor(std::vector<Slice> slices) = 0;

    /// Puts `plot` under the controls, with a menu that saves it.
    void setPlot(QWidget* plot, PictureMaker picture);
    void addControl(QWidget* control) { m_controls->addWidget(control); }
    /// Sets the line of text under the plot.
    void setSummary(const std::string& text);
    [[nodiscard]] Workbench& workbench() const { return m_workbench; }
    /// A counter that rises when the channel, range or document changes. A view resets its zoom when it does.
    [[nodiscard]] int subject() const { return m_subject; }

    void refresh() override;
    void changeEvent(QEvent* event) override;

private:
    void listChannels(const Outcome& outcome);

    Workbench& m_workbench;
    std::string m_key;
    QHBoxLayout* m_controls;
    std::vector<QComboBox*> m_pickers;
    QLabel* m_summary;
    Texts m_listed;
    Texts m_chosen; ///< The channel chosen in each picker; empty until the user chooses.
    Texts m_shown;
    std::optional<Range> m_range; ///< None for the whole run.
    int m_subject = 0;
};

/// An axis title with the unit, such as `speed, m/s`.
QString axisTitle(const ChannelInfo& info);

} // namespace shakedown
