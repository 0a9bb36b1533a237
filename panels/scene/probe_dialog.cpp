#include "panels/scene/probe_dialog.h"

#include "core/tuning/units.h"
#include "panels/common/edit_dialog.h"
#include "panels/common/widgets.h"
#include "workbench/changes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QPushButton>

namespace shakedown {

namespace {

enum Verb { GiveInput, SetTunable, ForceVariable, HoldVariable, CallAction };

std::vector<Assignment>& assignmentsOf(ProbeStep& step, int verb) {
    return *std::array{&step.input, &step.set, &step.force, &step.hold}.at(verb);
}

/// What `verb` can be applied to.
std::vector<Tunable> objectsOf(const Setup& setup, int verb) {
    const Simulation& simulation = *setup.simulation();
    std::vector<Tunable> objects =
        verb == ForceVariable || verb == HoldVariable ? simulation.variables() : std::vector<Tunable>();
    for (const InputInfo& input : verb == GiveInput ? simulation.inputs() : std::vector<InputInfo>())
        objects.push_back({.key = input.name, .defaultValue = std::min(input.most, 1.0), .meaning = input.meaning});
    for (const std::string& action : verb == CallAction ? simulation.actions() : Texts())
        objects.push_back({.key = action});
    for (const Setting& setting : setup.tuning.settings())
        if (verb == SetTunable && !simulation.isFixedAtStart(setting.about.key))
            objects.emplace_back(setting.about).defaultValue = setting.value;
    return objects;
}

/// One thing that a step does: a verb, a name and a value.
class DeedRow final : public QWidget {
public:
    DeedRow(std::shared_ptr<const Setup> setup, int verb, const Assignment& given) : m_setup(std::move(setup)) {
        m_verb->addItems({"Give the input", "Set the tunable", "Force, once", "Hold", "Do the action"});
        m_verb->setCurrentIndex(verb);
        m_verb->setObjectName("verb");
        m_name->setObjectName("name");
        m_value->setObjectName("value");
        m_name->setEditable(true);
        m_name->setMinimumWidth(190);
        m_name->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_name->completer()->setFilterMode(Qt::MatchContains);
        m_name->completer()->setCompletionMode(QCompleter::PopupCompletion);
        QToolButton* remove = glyphButton(Glyph::Close, "Remove");
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        for (QWidget* part : std::initializer_list<QWidget*>{m_verb, m_name, m_value, m_unit, remove})
            row->addWidget(part);
        connect(m_verb, &QComboBox::currentIndexChanged, this, &DeedRow::listNames);
        connect(m_name, &QComboBox::currentTextChanged, this, &DeedRow::describe);
        connect(remove, &QToolButton::clicked, this, &QWidget::hide);
        listNames();
        if (!given.key.empty()) {
            m_name->setCurrentText(qt(given.key));
            m_value->setText(qt(valueText(given.value.value_or(Value()))));
        }
    }

    void addTo(ProbeStep& step) const {
        const Tunable about = chosen();
        if (isHidden())
            return;
        if (m_verb->currentIndex() == CallAction)
            step.actions.push_back(about.key);
        else
            assignmentsOf(step, m_verb->currentIndex())
                .push_back({about.key, typedValue(about, m_value->text().toStdString())});
    }

private:
    [[nodiscard]] Tunable chosen() const {
        const std::string name = m_name->currentText().trimmed().toStdString();
        const auto found = std::ranges::find(m_objects, name, &Tunable::key);
        return found == m_objects.end() ? Tunable{.key = name} : *found;
    }

    void listNames() {
        m_objects = objectsOf(*m_setup, m_verb->currentIndex());
        m_name->clear();
        for (const Tunable& object : m_objects)
            m_name->addItem(qt(object.key));
        m_value->setEnabled(m_verb->currentIndex() != CallAction);
    }

    void describe() {
        const Tunable about = chosen();
        m_value->setText(std::holds_alternative<std::monostate>(about.defaultValue)
                             ? qt(about.choices.empty() ? "" : about.choices.front())
                             : qt(valueText(about.defaultValue)));
        m_unit->setText(qt(about.unit));
        setToolTip(plainTip(qt(about.meaning)));
    }

    std::shared_ptr<const Setup> m_setup;
    std::vector<Tunable> m_objects;
    QComboBox* m_verb = new QComboBox;
    QComboBox* m_name = new QComboBox;
    QLineEdit* m_value = new QLineEdit;
    QLabel* m_unit = plainLabel({}, "muted");
};

std::optional<double> secondsIn(const QLineEdit& field) {
    const std::string text = field.text().trimmed().toStdString();
    const std::optional<double> seconds = quantityIn(text, "s");
    if (!seconds && !text.empty())
        throw InputError({}, inQuotes(text) + " is not a time; type seconds, as in 2.5");
    return seconds;
}

} // namespace

void editProbeStep(QWidget* parent, Workbench& workbench, std::size_t index, double time) {
    const std::shared_ptr<const Setup> setup = workbench.document()->setup();
    const bool isNew = index >= setup->scene.probe.size();
    ProbeStep old = isNew ? ProbeStep{.at = snapped(time, 0.01), .lasts = 1} : setup->scene.probe[index];
    EditDialog dialog(parent, workbench, "A Step of the Probe");
    const QLineEdit* at = dialog.addField("At, s", "at", exactText(old.at));
    const QLineEdit* when = dialog.addField("When", "when", old.when, "optional: a formula such as speed < 1");
    auto* repeats = new QCheckBox("Each time that it becomes true");
    repeats->setChecked(old.repeats);
    dialog.form().addRow("", repeats);
    const QLineEdit* lasts = dialog.addField("For, s", "for", old.lasts ? exactText(*old.lasts) : "", "to the end");
    const QLineEdit* until = dialog.addField("Or until", "until", old.until, "optional: a formula");
    auto* preset = new QComboBox;
    preset->addItem("Any preset", QString());
    for (const Preset& each : setup->scene.presets)
        preset->addItem(qt(each.name), qt(each.name));
    preset->setCurrentIndex(std::max(preset->findData(qt(old.preset)), 0));
    dialog.form().addRow(plainLabel("Under", "muted"), preset);

    const bool isDriven = !setup->scene.drive.tracks.empty();
    if (isDriven)
        dialog.form().addRow("", plainLabel("A step after the drive has begun replaces the drive.", "muted"));

    auto* more = new QPushButton("Do More in This Step");
    more->setAutoDefault(false);
    dialog.form().addRow("", more);
    std::vector<DeedRow*> rows;
    const auto addRow = [&](int verb, const Assignment& given) {
        dialog.form().insertRow(dialog.form().rowCount() - 1, rows.emplace_back(new DeedRow(setup, verb, given)));
    };
    const auto addBlankRow = [&] { addRow(setup->simulation()->inputs().empty() ? SetTunable : GiveInput, {}); };
    for (int verb = GiveInput; verb < CallAction; ++verb)
        for (const Assignment& given : assignmentsOf(old, verb))
            addRow(verb, given);
    for (const std::string& action : old.actions)
        addRow(CallAction, {action});
    if (isNew)
        addBlankRow();
    else
        dialog.addAlternative("Remove the Step", [&] { return probeChange(*workbench.document(), index, nullptr); });
    QObject::connect(more, &QPushButton::clicked, &dialog, addBlankRow);

    dialog.run([&] {
        ProbeStep step{.preset = preset->currentData().toString().toStdString(),
                       .at = secondsIn(*at).value_or(0),
                       .when = when->text().trimmed().toStdString(),
                       .repeats = repeats->isChecked(),
                       .lasts = secondsIn(*lasts),
                       .until = until->text().trimmed().toStdString()};
        for (const DeedRow* row : rows)
            row->addTo(step);
        // The length that the form starts with must not stand in the way.
        if (!lasts->isModified() &&
            (!step.until.empty() || (step.set.empty() && step.input.empty() && step.hold.empty())))
            step.lasts.reset();
        Change change = probeChange(*workbench.document(), index, &step);
        if (isDriven && step.at >= setup->scene.drive.start())
            for (auto& [file, edits] : driveChange(*setup, {}).edits)
                std::ranges::move(edits, std::back_inserter(change.edits[file]));
        return change;
    });
}

} // namespace shakedown
