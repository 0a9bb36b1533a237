#include "core/base/random.h"
#include "core/tuning/tuning_file.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class JsonTuningTest : public QObject {
    Q_OBJECT

    static std::string patched(const std::string& text, const std::vector<Edit>& edits) {
        return patchYaml(text, "t.json", edits);
    }

    /// Between that key and its value; they go with it.
    static std::ptrdiff_t commentsInside(const std::string& text, const std::string& key) {
        const std::size_t at = text.find(key);
        return at == std::string::npos ? 0 : std::ranges::count(text.substr(at, text.find('1', at + 2) - at), 'c');
    }

private slots:
    void commentsAreMeaningsAndNoPartOfAValue() {
        std::vector<Diagnostic> notices;
        const Tuning tuning =
            readTuning("// car\r\n{\r\n\t// Pull [m/s2]\r\n\t\"gravity\"\n: 9.81,\r\n  // \"drag\": 0.5,\r\n"
                       "  \"drag\": 0.3 /* air */,\n \"url\": \"a//b 1e999\", \"top\": [1e999, -Infinity,],}",
                       "t.json", {}, {}, notices);
        QCOMPARE(tuning.keys(), (Texts{"gravity", "drag", "url", "top"}));
        COMPARE_TEXT(tuning.at("gravity").about.unit, "m/s2");
        COMPARE_TEXT(tuning.at("drag").about.meaning, "air");
        QCOMPARE(std::get<double>(tuning.at("drag").value), 0.3);
        COMPARE_TEXT(std::get<std::string>(tuning.at("url").value), "a//b 1e999");
        QCOMPARE(std::get<Numbers>(tuning.at("top").value), (Numbers{unbounded, -unbounded}));
    }

    void anEditChangesNoOtherByteAndWritesJson() {
        const std::string text = "{\n  \"a\": 1.0, // one\n  \"b\": null,\n  \"c\": 0.3 // air\n}\n";
        COMPARE_TEXT(patched(text, {{{"c"}, 0.5}}), replaced(text, "0.3", "0.5"));
        COMPARE_TEXT(patched(text, {{{"a"}, std::string("x")}}), replaced(text, "1.0", "\"x\""));
        COMPARE_TEXT(patched(text, {{{"b"}, Texts{"x"}}}), replaced(text, "null", "[\"x\"]"));
        COMPARE_TEXT(patched(text, {{{"d", "e"}, true}}),
                     replaced(text, "0.3 // air", "0.3, // air\n  \"d\": {\"e\": true}"));
        COMPARE_TEXT(patched(text, {{{"b"}, std::nullopt}}), replaced(text, "\n  \"b\": null,", ""));
        VERIFY_CONTAINS(errorOf([&] { patched(text, {{{"a"}, unbounded}}); }), "t.json:2: 'a' must be a finite number");
    }

    void keysComeAndGoInAnyLayout() {
        Random random(7);
        const Texts gaps{"", " ", "\n  ", " // c,\n", " /* } */ ", "\r\n\t"};
        const auto gap = [&] { return gaps[static_cast<std::size_t>(random.between(0, 6))]; };
        for (int trial = 0; trial < 500; ++trial) {
            std::string text = gap() + "{";
            const int count = trial % 4;
            for (int key = 0; key < count; ++key)
                text += gap() + "\"k" + std::to_string(key) + "\"" + gap() + ":" + gap() + "1" + gap() +
                        (key + 1 < count || trial % 3 == 0 ? "," : "");
            text += gap() + "}" + gap();
            const std::string gone = "k" + std::to_string(trial / 4 % 3);
            std::string result;
            COMPARE_TEXT(errorOf([&] {
                             result = patched(text, {{{gone}, std::nullopt}, {{"x"}, 2.0}, {{"y"}, 3.0}});
                         }) + text,
                         "(no error)" + text);
            QCOMPARE(std::ranges::count(result, 'c'), std::ranges::count(text, 'c') - commentsInside(text, gone));
        }
    }

    void whatIsNotJsonIsRefusedAtItsLineWithTheCause() {
        for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"{\n a: 1}", ":2: a key in JSON is in double quotes"},
                 {"{\n'a': 1}", ":2: JSON takes only straight"},
                 {"{\"a\": 1, # no\n}", ":1: a comment in JSON starts with //"},
                 {"{\"a\": 0,5}", "write decimals with a point"},
                 {"{\"a\": 1,\n\"a\": 2}", ":2: duplicate key"},
                 {"{\"a\": [1,\n\n", ":1: the JSON ends too early"},
                 {"{\"a\": 1\n\"b\": 2}", ":2: broken JSON"},
                 {std::string(100'000, '['), "nested more than 64"}})
            VERIFY_CONTAINS(errorOf([&, &json = text] { parseYaml(json, "t.json"); }), cause);
    }
};

SHAKEDOWN_SUITE(JsonTuningTest)

} // namespace shakedown::testing

#include "json_tuning_test.moc"
