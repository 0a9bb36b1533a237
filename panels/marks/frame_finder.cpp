#include "panels/marks/frame_finder.h"

#include "core/base/text.h"
#include "panels/common/widgets.h"
#include "runner/formulas/run_scope.h"

namespace shakedown {
namespace {

/// The spans in which the formula is true. Throws `FormulaError`.
std::vector<Span> spansHolding(const std::string& formula, const Outcome& outcome) {
    RunScope scope = outcome.scopeFor(*outcome.setup);
    const Expression expression = parseFormula(formula);
    Operand value = evaluateFormula(expression, scope);
    if (!value.axis)
        throw FormulaError(expression.span,
                           "this formula has the same value in every frame; compare a channel, as in speed > 10");
    if (scope.recordsOf(*value.axis))
        throw FormulaError(expression.span,
                           "this formula uses a table's rows, not frames; sort the rows in the Tables panel");
    if (scope.riderOf(*value.axis))
        value = resampled(std::move(value), outcome.simulated->tables.front().axis, scope);
    return spansWhere(*value.axis, [&](std::size_t row) { return isTrue(value[row]); });
}

} // namespace

FrameFinder::FrameFinder(Workbench& workbench)
    : m_workbench(workbench), m_field(new FormulaField(workbench, 2)), m_result(wrappingLabel()) {
    m_field->setObjectName("find");
    m_field->setPlaceholderText("speed < 1 and not airborne");
    m_result->setObjectName("found");
    QToolButton* back = glyphButton(Glyph::StepBack, "To the previous span (Shift+F3)");
    QToolButton* on = glyphButton(Glyph::StepOn, "To the next span (F3, or Return)");
    auto* row = new QHBoxLayout;
    row->addWidget(m_result, 1);
    row->addWidget(back);
    row->addWidget(on);
    QVBoxLayout* layout = panelLayout(this, 0);
    layout->addWidget(m_field);
    layout->addLayout(row);

    connect(back, &QToolButton::clicked, this, [this] { jump(-1); });
    connect(on, &QToolButton::clicked, this, [this] { jump(1); });
    connect(m_field, &FormulaField::entered, this, [this] { jump(1); });
    connect(m_field, &QPlainTextEdit::textChanged, this, &FrameFinder::search);
    connect(&workbench, &Workbench::outcomeChanged, this, &FrameFinder::search);
    connect(&workbench, &Workbench::documentReplaced, m_field, &QPlainTextEdit::clear);
    search();
}

void FrameFinder::say(const std::string& text, const char* role) {
    m_result->setText(qt(text));
    setRole(m_result, role);
}

void FrameFinder::search() {
    const std::string formula = m_field->formula();
    if (trimmed(formula).empty() || !m_workbench.hasFrames()) {
        m_job.abandon();
        m_starts.clear();
        m_field->underline(std::nullopt);
        return say("Type a condition, and press Return.", "muted");
    }
    m_job.start([this, formula, outcome = m_workbench.runs().current()](const Job&) -> LatestJob::Then {
        Numbers starts;
        double total = 0;
        try {
            for (const Span& span : spansHolding(formula, *outcome)) {
                starts.push_back(span.from);
                total += span.length();
            }
        } catch (const FormulaError& error) {
            return [this, formula, error] {
                m_starts.clear();
                m_field->underline(formula == m_field->formula() ? std::optional(error.span()) : std::nullopt);
                say(error.what(), "error");
            };
        }
        return [this, starts, total] {
            m_starts = starts;
            m_total = total;
            m_field->underline(std::nullopt);
            say(starts.empty()
                    ? "No frame matches."
                    : "True in " + counted(starts.size(), "span") + ", " + quantityText(total, "s") + " in all.",
                "muted");
        };
    });
}

void FrameFinder::jump(int direction) {
    m_job.finish();
    if (m_starts.empty())
        return;
    const double now = m_workbench.cursor().time();
    const auto place = direction > 0 ? std::ranges::upper_bound(m_starts, now) - m_starts.begin()
                                     : std::ranges::lower_bound(m_starts, now) - m_starts.begin() - 1;
    const auto number = static_cast<std::size_t>((place + std::ssize(m_starts)) % std::ssize(m_starts));
    m_workbench.focusOn({.time = m_starts[number]});
    say("Span " + std::to_string(number + 1) + " of " + std::to_string(m_starts.size()) + ", " +
            quantityText(m_total, "s") + " in all.",
        "muted");
}

} // namespace shakedown
