#include "core/base/random.h"
#include "core/tuning/edited_file.h"
#include "core/yaml/parse.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

/// Edits of lists whose items are maps or lists, such as a probe.
class ListEditTest : public QObject {
    Q_OBJECT

    static std::string relisted(const std::string& text, const Texts& items, const std::string& file = "a.yaml") {
        return patchYaml(text, file, std::array{Edit{{"steps"}, items, true}});
    }

private slots:
    void untouchedItemsKeepTheirBytes() {
        const std::string text =
            "steps:\n  - {a:  1}  # One\n  # Two\n  - b: 2\n    c: [3]\n  - {d: 4}  # Three\nend: 1\n";
        COMPARE_TEXT(relisted(text, {"{a: 1}", "{d: 4}"}), "steps:\n  - {a:  1}  # One\n  - {d: 4}  # Three\nend: 1\n");
        COMPARE_TEXT(relisted(text, {"{a: 1}", "{b: 5}", "{d: 4}"}), replaced(text, "b: 2\n    c: [3]", "{b: 5}"));
        COMPARE_TEXT(relisted(text, {"[z]", "{a: 1}", "{b: 2, c: [3]}", "{d: 4}"}),
                     replaced(text, "  - {a", "  - [z]\n  - {a"));
        COMPARE_TEXT(relisted("end: 1\n", {"{a: 1}", "[b]"}), "end: 1\nsteps:\n  - {a: 1}\n  - [b]\n");
        COMPARE_TEXT(relisted(R"({"steps": []})", {"{a: b}"}, "a.json"), R"({"steps": [{"a": "b"}]})");
    }

    void anyListBecomesAnyOtherAndUndoRestoresTheFile() {
        const Texts items{"{a: 1}", "[x, \"y, z\"]", "{when: speed > 1, set: {b.c: true}}", "7"};
        Random random(1, 0);
        for (const char* start :
             {"steps:\r\n- {a: 1}\r\n- 7\r\nend: 1", "steps: [{a: 1}, [b]] # Note\n", "steps:\nend: 1\n", "end: 1\n",
              "steps:\n    -   a: 1\n        b: 2\n    -   c: 3\n", "{steps: [[1]], end: 1}\n", "steps: word\n"}) {
            for (int round = 0; round < 40; ++round) {
                Texts wanted(static_cast<std::size_t>(random.between(0, 4)));
                for (std::string& item : wanted)
                    item = items.at(static_cast<std::size_t>(random.between(0, 4)));
                EditedFile file = EditedFile::made("a.yaml", start);
                const std::vector<Edit> edits{{{"steps"}, wanted, true}};
                const std::vector<Edit> undo = file.inverseOf(edits);
                file.apply(edits);
                QCOMPARE(valueLike(edits.front(), file.parsed().root.child("steps")), std::optional<Value>(wanted));
                file.apply(undo);
                COMPARE_TEXT(file.text(), start);
            }
        }
    }
};

SHAKEDOWN_SUITE(ListEditTest)

} // namespace shakedown::testing

#include "list_edit_test.moc"
