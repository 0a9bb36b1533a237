#include "core/base/random.h"
#include "core/base/text.h"
#include "core/tuning/edited_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class EncodingTest : public QObject {
    Q_OBJECT

private slots:
    void anyBytesComeBackAsTheyWereHoweverTheyAreCut() {
        Random random(3);
        for (const char* encoding : {"", "windows-1251", "utf-16le"}) {
            for (int trial = 0; trial < 200; ++trial) {
                std::string bytes = "ab";
                while (bytes.size() < (trial == 0 ? 60'000U : 40U))
                    bytes += random.next() < 0.5 ? std::string(1, static_cast<char>(random.between(0, 256))) : "é😀";
                TextDecoder whole(bytes, encoding, "f");
                const std::string text(whole.decode(bytes, true));
                QCOMPARE(QString::fromStdString(text).toStdString(), text);
                QCOMPARE(whole.encode(text), bytes);

                TextDecoder pieces(bytes, encoding, "f");
                const auto cut = static_cast<std::size_t>(random.between(1, 39));
                std::string joined(pieces.decode(bytes.substr(0, cut), false));
                joined += pieces.decode(bytes.substr(cut), true);
                QCOMPARE(joined, text);
            }
        }
    }

    void aSaveChangesOnlyTheValueWhetherOrNotTheEncodingIsNamed() {
        Scratch scratch;
        for (const auto& [encoding, word] : std::vector<std::pair<std::string, std::string>>{{"utf-8", "é€"},
                                                                                             {"utf-16le", "é€"},
                                                                                             {"utf-16be", "é€"},
                                                                                             {"windows-1252", "é€²"},
                                                                                             {"windows-1251", "трение"},
                                                                                             {"shift_jis", "摩擦"}}) {
            const auto bytesWith = [&, &name = encoding, &letters = word](const std::string& value) {
                return encoded(joined({"# ", letters, "\rv: ", value, " # ", letters, "\r"}, ""), name);
            };
            for (const Encodings& encodings : {Encodings(), Encodings{encoding}}) {
                EditedFile edited = EditedFile::read(scratch.write("t.yaml", bytesWith("1.0")), &encodings);
                edited.apply({{{"v"}, 2.0}});
                QCOMPARE(edited.bytes(), bytesWith("2.0"));
            }
        }
        QCOMPARE(encoded("é€", "windows-1252"), "\xE9\x80");
    }

    void newLettersNeedACodePageThatHoldsThem() {
        Scratch scratch;
        EditedFile edited = EditedFile::read(scratch.write("t.yaml", "name: x # \xE9\n"));
        edited.apply({{{"name"}, std::string("ü")}});
        VERIFY_CONTAINS(errorOf([&] { std::ignore = edited.bytes(); }),
                        "until `encoding` or --encoding names its code page");
        edited.useEncodings({"windows-1252"});
        QCOMPARE(edited.bytes(), "name: \xFC # \xE9\n");
        edited.apply({{{"name"}, std::string("я")}});
        VERIFY_CONTAINS(errorOf([&] { std::ignore = edited.bytes(); }), "cannot hold the new text");
    }

    void aLogKeepsItsNumbersAndItsStatesApart() {
        std::string rows = csvOf("v,gait", 40'000, 0.01, [](double) { return "1,idle"; });
        const std::string bytes = encoded(rows + "400,2,бег\n400.01,3,шаг\n", "windows-1251");
        for (const std::string& stored : {bytes, gzipped(bytes)}) {
            const Log log = logOf(stored);
            QCOMPARE(log.table.axis.size(), 40'002U);
            QCOMPARE(log.table.channels.back().info.states.size(), 3U);
            VERIFY_CONTAINS(noticesText(log.notices), "40002: line 40002 is in another encoding");
        }
        const Log named = logOf(bytes, choosing({{"encoding", "windows-1251"}}));
        COMPARE_TEXT(named.table.channels.back().info.states.back(), "шаг");
        QVERIFY(std::ranges::none_of(named.notices, isEncodingNotice));
    }

    void utf16WithNoMarkIsRefusedUntilItIsNamed() {
        const std::string bytes = encoded("t,Öl\n0,1\n1,2\n", "utf-16le").substr(2);
        VERIFY_CONTAINS(errorOf([&] { logOf(bytes); }), "encoding: utf-16le");
        COMPARE_TEXT(columnText(logOf(bytes, choosing({{"encoding", "utf-16le"}})).table, "Öl"), "1 2");
    }
};

SHAKEDOWN_SUITE(EncodingTest)

} // namespace shakedown::testing

#include "encoding_test.moc"
