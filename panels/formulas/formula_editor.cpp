#include "panels/formulas/formula_editor.h"

#include "core/formula/functions.h"
#include "runner/evaluate/checks.h"
#include "workbench/changes.h"

#include <QMenu>

namespace shakedown {
namespace {

std::string resultText(const Definition& definition, const Operand& value, RunScope& scope) {
    if (definition.kind == Definition::Kind::Check) {
        const CheckResult result = judge(definition, scope);
        return (result.passed ? "Passes: " : "Fails: ") + result.detail;
    }
    if (!value.axis)
        return std::isnan(value.number) ? "The value is missing" : "= " + quantityText(value.number, value.unit);
    const Extent<double> extent = value.column.extent();
    return extent.empty()
               ? "Missing in every row"
               : "From " + quantityText(extent.low, value.unit) + " to " + quantityText(extent.high, value.unit);
}

QToolButton* functionsButton(QPlainTextEdit* formula) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    for (const Function& function : formulaFunctions()) {
        if (function.usage.empty())
            continue;
        const auto insert = [formula, name = qt(function.name)] {
            formula->insertPlainText(name + "(" + formula->textCursor().selectedText() + ")");
            formula->moveCursor(QTextCursor::Left);
            formula->setFocus();
        };
        menu->addAction(qt(function.usage), formula, insert)->setToolTip(qt(function.meaning));
    }
    button->setText("Functions");
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

FormulaEditor::FormulaEditor(Workbench& workbench)
    : m_workbench(workbench), m_kind(new QComboBox), m_name(new QLineEdit), m_unit(new QLineEdit),
      m_formula(new FormulaField(workbench, 4)), m_result(wrappingLabel()), m_apply(new QPushButton("Apply")),
      m_remove(new QPushButton("Remove")) {
    m_kind->addItems({"Channel", "Metric", "Check"});
    m_name->setObjectName("name");
    m_name->setPlaceholderText("name");
    m_unit->setObjectName("unit");
    m_unit->setPlaceholderText("unit");
    m_unit->setFixedWidth(52);
    m_formula->setPlaceholderText("mean(speed, airborne == 0)");
    m_result->setObjectName("result");
    m_apply->setObjectName("apply");
    m_apply->setProperty("role", "primary");
    m_remove->setObjectName("remove");

    auto* top = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{m_kind, m_name, m_unit})
        top->addWidget(widget);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(functionsButton(m_formula));
    buttons->addStretch();
    buttons->addWidget(m_remove);
    buttons->addWidget(m_apply);
    QVBoxLayout* layout = panelLayout(this, 0);
    layout->addLayout(top);
    layout->addWidget(m_formula);
    layout->addWidget(m_result);
    layout->addLayout(buttons);

    connect(m_kind, &QComboBox::currentIndexChanged, this, &FormulaEditor::preview);
    connect(m_name, &QLineEdit::textChanged, this, &FormulaEditor::preview);
    connect(m_unit, &QLineEdit::textChanged, this, &FormulaEditor::preview);
    connect(m_formula, &QPlainTextEdit::textChanged, this, &FormulaEditor::preview);
    connect(&workbench, &Workbench::outcomeChanged, this, &FormulaEditor::preview);
    connect(&workbench, &Workbench::draftsWanted, this, [this] {
        const Definition typed = draft();
        if (!isOriginal(typed) || typed.formula != m_original->formula || typed.unit != m_original->unit)
            apply();
    });
    connect(m_formula, &FormulaField::entered, this, &FormulaEditor::apply);
    connect(m_name, &QLineEdit::returnPressed, this, &FormulaEditor::apply);
    connect(m_unit, &QLineEdit::returnPressed, this, &FormulaEditor::apply);
    connect(m_apply, &QPushButton::clicked, this, &FormulaEditor::apply);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        if (const Definition gone = *m_original;
            m_workbench.change(definitionChange(*m_workbench.setup(), &gone, nullptr)))
            edit(std::nullopt);
    });
    edit(std::nullopt);
}

void FormulaEditor::edit(const std::optional<Definition>& definition) {
    m_original = definition;
    const Definition shown = definition.value_or(Definition{.kind = Definition::Kind::Metric});
    m_formula->clear();
    m_kind->setCurrentIndex(static_cast<int>(shown.kind));
    m_name->setText(qt(shown.name));
    m_unit->setText(qt(shown.unit));
    m_formula->setPlainText(qt(shown.formula));
    m_remove->setVisible(definition.has_value());
    if (!definition && isVisible())
        m_name->setFocus();
    preview();
}

Definition FormulaEditor::draft() const {
    Definition definition = m_original.value_or(Definition{});
    definition.kind = static_cast<Definition::Kind>(m_kind->currentIndex());
    definition.name = m_name->text().trimmed().toStdString();
    definition.unit = m_unit->text().trimmed().toStdString();
    definition.formula = m_formula->toPlainText().toStdString();
    return definition;
}

bool FormulaEditor::isOriginal(const Definition& definition) const {
    return m_original && definition.kind == m_original->kind && definition.name == m_original->name;
}

bool FormulaEditor::preview() {
    const auto say = [&](const std::string& text, const char* role, bool usable,
                         std::optional<TextSpan> fault = std::nullopt) {
        m_result->setText(qt(text));
        setRole(m_result, role);
        m_formula->underline(fault);
        m_apply->setEnabled(usable);
        return usable;
    };
    const Definition definition = draft();
    const bool isCheck = definition.kind == Definition::Kind::Check;
    m_unit->setHidden(isCheck);
    if (!m_workbench.outcome() || m_formula->toPlainText().trimmed().isEmpty())
        return say("Use any channel, metric or tunable by name.", "muted", false);

    Setup trial = *m_workbench.setup();
    std::vector<Definition>& definitions = trial.scene.definitions;
    std::erase_if(definitions, [&](const Definition& other) { return isOriginal(other); });
    const auto conflicts = [&](const Definition& other) {
        return other.name == definition.name && (other.kind == Definition::Kind::Check) == isCheck;
    };
    if (std::ranges::any_of(definitions, conflicts))
        return say("The scene already has a formula of this name.", "error", false);
    definitions.push_back(definition);
    RunScope scope = m_workbench.outcome()->scopeFor(trial);
    if (const std::optional<Operand>& value = scope.valueOf(definitions.back()))
        return say(resultText(definitions.back(), *value, scope) + (definition.name.empty() ? ". Give it a name." : ""),
                   "muted", !definition.name.empty());
    return say(scope.problems().front().message, "error", false, scope.problems().back().span);
}

void FormulaEditor::apply() {
    if (!preview())
        return;
    Definition definition = draft();
    definition.formula = m_formula->toPlainText().trimmed().toStdString();
    const std::optional<Definition> original = m_original;
    if (m_workbench.change(definitionChange(*m_workbench.setup(), original ? &*original : nullptr, &definition)))
        emit applied(definition);
}

} // namespace shakedown
