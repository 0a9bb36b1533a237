#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/tuning/edited_file.h"
#include "core/yaml/parse.h"
#include "core/yaml/patch.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <filesystem>
#include <tuple>

namespace shakedown::testing {

class YamlTest : public QObject {
    Q_OBJECT

    static std::string patched(const std::string& text, const std::string& key, std::optional<Value> value) {
        return patchYaml(text, "t.yaml", std::vector<Edit>{{split(key, '.'), std::move(value)}});
    }
    static std::string parseError(const std::string& text) {
        return errorOf([&] { parseYaml(text, "t.yaml"); });
    }

private slots:
    void numbersKeepTheirManner() {
        const std::vector<std::tuple<std::string, double, std::string>> cases{{"15.0", 16, "16.0"},
                                                                              {"-11", -10.5, "-10.5"},
                                                                              {"9", 10, "10"},
                                                                              {"7.", 8, "8.0"},
                                                                              {".04712", 0.05, "0.05"},
                                                                              {"1e-3", 0.002, "2e-3"},
                                                                              {"1.0e-3", 0.002, "2.0e-3"},
                                                                              {"1e-3", 2, "2.0"},
                                                                              {"0.5", 1e-7, "0.0000001"},
                                                                              {"0.5", 1e-20, "1.0e-20"},
                                                                              {"0x0F", 255, "0xFF"},
                                                                              {"0.10", 0.1, "0.10"},
                                                                              {"&a 9.8", 10, "&a 10.0"},
                                                                              {"!!float 9.8", 1, "!!float 1.0"},
                                                                              {"1_000", 2000, "2000"},
                                                                              {".inf", 3, "3.0"}};
        for (const auto& [before, value, after] : cases)
            COMPARE_TEXT(patched("é: \"ü\"\nv: " + before + " # c\nw: 1", "v", value),
                         "é: \"ü\"\nv: " + after + " # c\nw: 1");
    }

    void textAndSwitchesKeepTheirManner() {
        const std::vector<std::tuple<std::string, Value, std::string>> cases{{"True", false, "False"},
                                                                             {"yes", false, "no"},
                                                                             {"'a'", "it's", "'it''s'"},
                                                                             {"\"a\"", "b", "\"b\""},
                                                                             {"a", "b c", "b c"},
                                                                             {"a", "12", "\"12\""},
                                                                             {"a", "no", "\"no\""},
                                                                             {"a", "x: y # z", "\"x: y # z\""},
                                                                             {"a", "", "\"\""},
                                                                             {"'a'", "1\n2", R"("1\n2")"},
                                                                             {"~", 2.0, "2"},
                                                                             {"two\n  lines", "one", "one"},
                                                                             {"|\n  a\n  b", "c", "c"}};
        for (const auto& [before, value, after] : cases)
            COMPARE_TEXT(patched("v: " + before + "\nw: 1\n", "v", value), "v: " + after + "\nw: 1\n");
        COMPARE_TEXT(patched("v: # none\nnull: 1\n", "v", 3.0), "v: 3 # none\nnull: 1\n");
    }

    void listsChangeOnlyWhereTheyDiffer() {
        COMPARE_TEXT(patched("v: [1.0,  2.50, 3] # c", "v", Numbers{1, 2.5, 4}), "v: [1.0,  2.50, 4] # c");
        COMPARE_TEXT(patched("v: [1.0, 2.0]", "v", Numbers{1, 2, 3}), "v: [1.0, 2.0, 3.0]");
        COMPARE_TEXT(patched("v: [1, 2, 3]", "v", Numbers{5}), "v: [5]");
        COMPARE_TEXT(patched("v:\r\n- 1 # a\r\n- 2 # b\r\nw: 1", "v", Numbers{1, 2, 3}),
                     "v:\r\n- 1 # a\r\n- 2 # b\r\n- 3\r\nw: 1");
        COMPARE_TEXT(patched("v:\n  - 1 # a\n  - 2 # b\n", "v", Numbers{7}), "v:\n  - 7 # a\n");
        COMPARE_TEXT(patched("v:\n- 1\nw: 1", "v", Numbers{}), "v: []\nw: 1");
        COMPARE_TEXT(patched("v:\n- {a: 1}\n- {a: 2}\n", "v.1.a", 3.0), "v:\n- {a: 1}\n- {a: 3}\n");
    }

    void keysAreAddedAndRemoved() {
        COMPARE_TEXT(patched("a:\r\n    b: 1 # c\r\nd: 2", "a.e.f", 3.0),
                     "a:\r\n    b: 1 # c\r\n    e:\r\n      f: 3\r\nd: 2");
        COMPARE_TEXT(patched("a: {b: 1}\n", "a.c", "x, y"), "a: {b: 1, c: \"x, y\"}\n");
        COMPARE_TEXT(patched("a:\nb: 1\n", "a.c", true), "a:\n  c: true\nb: 1\n");
        COMPARE_TEXT(patched("a: x + 1 # c\nb: 1\n", "a.formula", "x"), "a: # c\n  formula: x\nb: 1\n");
        COMPARE_TEXT(patched("# nothing\n", "a", 1.0), "# nothing\na: 1\n");
        COMPARE_TEXT(patched("a: 1\nb:\n  c: 2\nd: 3\n", "b", std::nullopt), "a: 1\nd: 3\n");
        COMPARE_TEXT(patched("a: {b: 1, c: 2}", "a.c", std::nullopt), "a: {b: 1}");
    }

    void aliasesAreEditedWhereTheUserMeans() {
        const std::string text = "base: &b {x: &n 1.0, y: 2}\nsame: *n\nmore:\n  <<: *b\n  z: 3\ncopy: *b\n";
        COMPARE_TEXT(patched(text, "same", 5.0), replaced(text, "*n", "5.0"));
        COMPARE_TEXT(patched(text, "base.x", 5.0), replaced(text, "1.0", "5.0"));
        COMPARE_TEXT(patched(text, "more.y", 5.0), replaced(text, "z: 3", "z: 3\n  y: 5"));
        VERIFY_CONTAINS(errorOf([&] { patched(text, "copy.y", 5.0); }),
                        "t.yaml:6: 'copy.y' is shared through an alias");
    }

    void jsonsEscapedEmojiAreRead() {
        const std::string text = "{\"\\ud83d\\ude00\": \"a \\uD83D\\uDE00 \\u00e9\", \"v\": 1}";
        COMPARE_TEXT(parseYaml(text, "t.json").find({"😀"})->text, "a 😀 é");
        COMPARE_TEXT(patched(text, "v", 2.0), replaced(text, "1}", "2}"));
    }

    void severalDocumentsAreAList() {
        COMPARE_TEXT(patched("---\na: 1\n---\na: 2\n...\n", "1.a", 3.0), "---\na: 1\n---\na: 3\n...\n");
    }

    void brokenFilesNameLineAndCause() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"a: 1\nb: 2\na: 3\n", "t.yaml:3: duplicate key 'a', first given on line 1"},
            {"a: 1\nb: \"open\nc: 2\n", "t.yaml:2: this quote is never closed"},
            {"a:\n\tb: 1\n", "t.yaml:2: this line is indented with a tab"},
            {"a: 1\nb: [1, 2\nc: 3\n", "t.yaml:2: a bracket opened here is not closed"},
            {"a: 1\n  b: 2\n", "t.yaml:2: unexpected colon"},
            {"a: 1\nb 2\n", "t.yaml:2: 'b 2' is not followed by a colon"},
            {"a: 1\nx: &x [*x]\n", "t.yaml:2: this alias is inside its own anchor, which makes a cycle"},
            {"a:\n  b: 1\n  c:\u00A02\n  d: 3\n", "t.yaml:3: this line has a no-break space"},
            {"a: *nowhere\n", "t.yaml:1: broken YAML: the referenced anchor is not defined"},
            {"a: {v: 1,5}\n", "t.yaml:1: a comma inside { } starts a new key"},
            {",\n", "t.yaml:1: this text belongs to no key"},
            {"a: 1\n<<<<<<< HEAD\nb: 2\n=======\nb: 3\n>>>>>>> x\n", "t.yaml:2: a merge conflict"},
            {"a: " + std::string(1000, '['), "t.yaml:1: nested more than 64 deep"}};
        for (const auto& [text, message] : cases)
            VERIFY_CONTAINS(parseError(text), message);
    }

    void anAliasBombIsRefused() {
        std::string bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
        for (int level = 1; level < 12; ++level)
            bomb += QString("a%1: &a%1 [%2]\n")
                        .arg(level)
                        .arg(QStringList(9, QString("*a%1").arg(level - 1)).join(", "))
                        .toStdString();
        VERIFY_CONTAINS(parseError(bomb), "over the limit of 200000 nodes");
    }

    void validYamlThatTheParserStumblesOnIsRead() {
        const auto valueOf = [](const std::string& text, const KeyPath& path) {
            return valueText(*parseYaml(text, "t.yaml").find(path)->value());
        };
        for (const auto& [written, meant] :
             std::vector<std::pair<std::string, std::string>>{{R"("caf\u00e9\x21")", "café!"},
                                                              {"\"caf\\u00e9 one\n  two\"", "café one two"},
                                                              {R"("\U0001F600\ud83d\ude00")", "😀😀"},
                                                              {R"("a\_b\\_")", "a\u00A0b\\_"},
                                                              {R"('C:\New\_x\ud83d')", R"(C:\New\_x\ud83d)"},
                                                              {"what? # why?", "what?"}})
            COMPARE_TEXT(valueOf("a: " + written + "\n", {"a"}), meant);
        COMPARE_TEXT(valueOf("a: 1\n\t\n  \t\n\t# note\nq: {text: what?, b: [why?]}\n", {"q", "text"}), "what?");
        COMPARE_TEXT(valueOf("a: 1\n...\nb: 2\n", {"1", "b"}), "2");
        COMPARE_TEXT(patchYaml("q: [what?, b] # c\n", "t.yaml", std::vector<Edit>{{{"q"}, Texts{"x", "b"}}}),
                     "q: [x, b] # c\n");
    }
};

SHAKEDOWN_SUITE(YamlTest)

} // namespace shakedown::testing

#include "yaml_test.moc"
